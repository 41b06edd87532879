"""A cell's own writing, without the rules around it and the strokes of its neighbours."""

from collections.abc import Sequence

import cv2
import numpy as np

from htrkit.imaging.binarize import darkness, rules
from htrkit.imaging.boxes import cut_box

_HEIGHT = 64  # a taller cell is scaled down to this
_FAINTEST, _SPECK = 24, 14  # darkness, and pixels at that height


def cleaned(page: np.ndarray, box: Sequence[int]) -> np.ndarray | None:
    """Dark on white and cropped close; None if the cell is blank."""
    height, width = cut_box(page, box).shape
    x, y, margin = max(box[0], 0), max(box[1], 0), height // 2
    left, top = max(x - margin, 0), max(y - margin, 0)
    grey = page[top : y + height + margin, left : x + width + margin]
    zoom = min(_HEIGHT / height, 2)
    size = [max(round(side * zoom), 1) for side in grey.shape[::-1]]
    dark = darkness(
        cv2.resize(grey, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR)
    )
    ink = dark > np.clip(0.3 * int(dark.max()), _FAINTEST, 60)
    # A rule runs on beyond the cell, as writing does not.
    level = rules(ink, min(0.85 * ink.shape[1], 2 * _HEIGHT), upright=False)
    ink &= ~(level | rules(ink, 1.15 * height * zoom, upright=True))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    a, b, c, d = np.rint(
        np.multiply([y - top, y + height - top, x - left, x + width - left], zoom)
    ).astype(int)
    inside = np.bincount(labels[a:b, c:d].ravel(), minlength=count)
    _, _, widths, heights, areas = stats.T
    sliver = (np.minimum(widths, heights) <= 2) & (np.maximum(widths, heights) > 0.4 * _HEIGHT)
    inside[0] = 0
    inside[(inside < 0.45 * areas) | sliver] = 0
    if inside.max() < _SPECK:
        return None
    own = (inside > 0.025 * inside.max())[labels[a:b, c:d]].view(np.uint8)
    x, y, width, height = cv2.boundingRect(own)
    writing = (dark[a:b, c:d] * cv2.dilate(own, np.ones((3, 3), np.uint8)))[
        y : y + height, x : x + width
    ]
    # A dash or a ditto mark is not blown up to the size of a word.
    across = max(height // 6, (_HEIGHT // 4 - height) // 2, 3)
    return 255 - cv2.copyMakeBorder(writing, *[across] * 4, cv2.BORDER_CONSTANT)
