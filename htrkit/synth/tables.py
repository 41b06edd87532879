"""Drawing a ruled table whose cells hold given texts."""

from collections.abc import Sequence

import cv2
import numpy as np

from htrkit.synth.hands import Hand
from htrkit.synth.wear import clouds

_MARGIN, _ROW = 60, 64


def draw_table(
    rows: Sequence[Sequence[str]], widths: Sequence[int], hand: Hand, fading: float = 0.0
) -> tuple[np.ndarray, list[list[tuple[int, int, int, int]]]]:
    """A grey page and each cell's box. `fading` is how much of the strokes is lost, from 0 to 1."""
    rng, xs = hand.rng, (_MARGIN + np.cumsum([0, *widths])).tolist()
    ys = [_MARGIN + _ROW * row for row in range(len(rows) + 1)]
    ink = np.zeros((ys[-1] + _MARGIN, xs[-1] + _MARGIN), np.uint8)
    boxes = [[(x, y, width, _ROW) for x, width in zip(xs, widths, strict=False)] for y in ys[:-1]]
    for texts, row_boxes in zip(rows, boxes, strict=True):
        for text, (x, y, width, _) in zip(texts, row_boxes, strict=True):
            if text:
                word, baseline = hand.word(text)
                squeeze = min(rng.lognormal(0, 0.04 * hand.roughness), (width - 20) / word.shape[1])
                word = cv2.resize(word, (max(round(word.shape[1] * squeeze), 1), len(word)))
                left = x + 8 + int(rng.integers(width - 16 - word.shape[1]))
                top = round(y + 0.7 * _ROW - baseline + rng.normal(0, 2))
                place = ink[top : top + len(word), left : left + word.shape[1]]
                np.maximum(place, word, out=place)
    ink = (ink * (1 - fading * (1 + clouds(ink.shape, 5, rng))).clip(0, 1)).astype(np.uint8)
    for x in xs:
        cv2.line(ink, (x, ys[0]), (x, ys[-1]), 220, 2)
    for y in ys:
        cv2.line(ink, (xs[0], y), (xs[-1], y), 150, 2)
    cover = cv2.GaussianBlur(ink, (3, 3), 0.7) * np.float32(0.8 / 255)
    page = (220 + 5 * clouds(ink.shape, 200, rng)) * (1 - cover) + 3 * clouds(ink.shape, 1, rng)
    return page.clip(0, 255).astype(np.uint8), boxes
