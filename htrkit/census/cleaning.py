"""A cell's own writing, without the rules around it and the strokes of its neighbours."""

from collections.abc import Sequence

import cv2
import numpy as np

from htrkit.imaging.binarize import darkness, rules
from htrkit.imaging.boxes import cut_box

_LOWEST, _HIGHEST = 48, 110  # a cell is scaled to a height between these
_FAINTEST, _SPECK = 24, 14  # darkness, and pixels


def _cell_strokes(ink: np.ndarray, cell: tuple[slice, slice]) -> np.ndarray | None:
    """Those that lie mostly in the cell, and are more than specks or the remains of a rule."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    inside, (_, tops, widths, heights, areas) = (
        np.bincount(labels[cell].ravel(), minlength=count),
        stats.T,
    )
    sliver = (np.minimum(widths, heights) <= 3) & (
        np.maximum(widths, heights) > 0.3 * len(labels[cell])
    )
    inside[0] = 0
    inside[(inside < 0.45 * areas) | sliver] = 0
    if inside.max() < _SPECK:
        return None
    # A small mark counts only if it is level with the writing.
    main = inside > 0.25 * inside.max()
    top, bottom, middles = tops[main].min(), (tops + heights)[main].max(), tops + heights / 2
    level = np.abs(middles - (top + bottom) / 2) < 0.75 * (bottom - top)
    return (level & (inside > 0.025 * inside.max())).view(np.uint8)[labels]


def cleaned(page: np.ndarray, box: Sequence[int]) -> np.ndarray | None:
    """Dark on white and cropped close; None if the cell is blank."""
    height, width = cut_box(page, box).shape
    x, y, margin = max(box[0], 0), max(box[1], 0), height // 3
    left, top = max(x - margin, 0), max(y - margin, 0)
    grey = page[top : y + height + margin, left : x + width + margin]
    zoom = min(max(_LOWEST / height, 1), _HIGHEST / height, 3)
    size = [max(round(side * zoom), 1) for side in grey.shape[::-1]]
    dark = darkness(cv2.resize(grey, size, interpolation=cv2.INTER_AREA) if zoom != 1 else grey, 33)
    ink = dark > np.clip(0.3 * int(dark.max()), _FAINTEST, 60)
    # A rule runs on beyond the cell, as writing does not.
    level = rules(ink, min(0.85 * ink.shape[1], 2 * height * zoom), upright=False)
    ink &= ~(level | rules(dark > _FAINTEST, 1.1 * height * zoom, upright=True))
    a, b, c, d = (round(zoom * v) for v in (y - top, y + height - top, x - left, x + width - left))
    if (strokes := _cell_strokes(ink, np.s_[a:b, c:d])) is None:
        return None
    writing = dark * cv2.dilate(strokes, np.ones((3, 3), np.uint8))
    x, y, width, height = cv2.boundingRect(strokes)
    # A lone thin stroke above or below must not make the rest small.
    rows = writing.sum(axis=1).cumsum()
    first, last = np.searchsorted(rows, rows[-1] * np.array([0.08, 0.92])).tolist()
    reach = (last - first) // 2 + 2
    writing = writing[max(y, first - reach) : min(y + height, last + reach), x : x + width]
    height = len(writing)
    # A dash or a ditto mark is not blown up to the size of a word.
    pad = max(height // 6, ((b - a) // 5 - height) // 2, 3)
    return 255 - cv2.copyMakeBorder(writing, pad, pad, pad, pad, cv2.BORDER_CONSTANT)
