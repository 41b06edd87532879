"""What differs between archives and is not in `htrkit.imaging.augment`. Ink has 0 for paper."""

import cv2
import numpy as np

from htrkit.core.crop import unsqueeze
from scripts.ready_made.shards import STORED

NIBS = [
    np.array(shape, np.uint8)
    for shape in ([[1, 1], [1, 1]], [[1, 1]], [[1], [1]], [[1, 1, 1]], [[1, 0], [0, 1]])
]


def slanted(ink: np.ndarray, slant: float) -> np.ndarray:
    """As if the page had been sheared by `slant` before the line was cut and squeezed."""
    height, width = ink.shape
    rows = np.arange(height, dtype=np.float32)[:, None]
    down = unsqueeze((2 * rows + 1) / height - 1, STORED.squeeze)
    shifts = slant * down * height / 2 / (1 - STORED.squeeze)
    xs = np.arange(width, dtype=np.float32) + shifts
    return cv2.remap(ink, xs, rows.repeat(width, axis=1), cv2.INTER_LINEAR)


def _with_another_pen(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    pen = NIBS[rng.integers(len(NIBS))]
    if rng.random() < 0.5:
        return cv2.dilate(ink, pen)
    thinner = cv2.addWeighted(ink, 0.4, cv2.erode(ink, pen), 0.6, 0)
    return cv2.convertScaleAbs(thinner, alpha=255 / max(int(thinner.max()), 100))


def _with_neighbours(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The line's own descenders come in from above, or its ascenders from below."""
    rows = int(len(ink) * rng.uniform(0.15, 0.33))
    other, result = np.roll(ink, rng.integers(ink.shape[1]), axis=1), ink.copy()
    if rng.random() < 0.5:
        result[:rows] = np.maximum(ink[:rows], other[-rows:])
    else:
        result[-rows:] = np.maximum(ink[-rows:], other[:rows])
    return result


def _tightly_outlined(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    top, bottom = (len(ink) * rng.uniform(0, 0.17, 2)).astype(int)
    result = ink.copy()
    result[:top] = result[len(ink) - bottom :] = 0
    return result


def _on_worse_paper(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """With grain, and writing that shows through from the back."""
    back = cv2.blur(np.roll(ink[:, ::-1], rng.integers(len(ink)), axis=0), (3, 3))
    grain = rng.integers(0, rng.integers(2, 50), [side // 2 + 1 for side in ink.shape], np.uint8)
    paper = cv2.addWeighted(back, rng.uniform(0, 0.3), cv2.resize(grain, ink.shape[::-1]), 1, 0)
    return cv2.max(ink, paper)


def _ruled(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    rule = np.zeros_like(ink)
    left, right = (len(ink) * (rng.uniform(0.62, 0.85) + rng.normal(0, 0.02, 2))).astype(int)
    shade = int(rng.integers(50, 230))
    cv2.line(rule, (0, left), (ink.shape[1], right), shade, int(rng.integers(1, 3)), cv2.LINE_AA)
    if rng.random() < 0.3:  # dotted
        rule[:, np.arange(ink.shape[1]) % rng.integers(5, 10) > 2] = 0
    return cv2.max(ink, rule)


def _of_another_size(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Long ascenders and loose outlines make the cutter misjudge the size of small letters."""
    scale = rng.uniform(0.7, 1.2)
    matrix = np.array([[1, 0, 0], [0, scale, (1 - scale) * (len(ink) - 1) / 2]])
    return cv2.warpAffine(ink, matrix, ink.shape[::-1])


def _blurred(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.5, 1.0))


def worn(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    changes = (
        (_with_another_pen, 0.6),
        (_with_neighbours, 0.3),
        (_tightly_outlined, 0.3),
        (_ruled, 0.15),
        (_of_another_size, 0.3),
        (_on_worse_paper, 0.4),
        (_blurred, 0.2),
    )
    for change, probability in changes:
        if rng.random() < probability:
            ink = change(ink, rng)
    return ink
