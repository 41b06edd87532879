"""Telling ink from paper, and paper from what lies around it, on a whole page."""

from typing import Literal

import cv2
import numpy as np

from htrkit.imaging.ink import contrast, sauvola

Method = Literal["sauvola", "otsu", "kittler"]
_ROWS_AT_ONCE = 1024


def darkness(grey: np.ndarray, reach: float = 22) -> np.ndarray:
    """How much darker than the paper around it each pixel is, as uint8.

    Anything wider than `reach` counts as paper, so shadows and black borders give no ink.
    """
    step = max(round(reach / 11), 1)
    small = cv2.blur(grey, (step, step))[step // 2 :: step, step // 2 :: step]
    if not small.size:
        return np.zeros_like(grey)
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8)), (3, 3))
    paper = cv2.resize(paper, grey.shape[::-1])
    return cv2.divide(cv2.subtract(paper, grey), np.maximum(paper, 60), scale=255)


def kittler(grey: np.ndarray) -> int:
    """The lightest level of ink by Kittler and Illingworth's minimum error; -1 if all is alike."""
    counts = cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel().astype(float)
    below = np.cumsum(counts * np.arange(256.0) ** np.arange(3)[:, None], axis=1)
    error = np.zeros(256)
    for count, first, second in (below, below[:, -1:] - below):
        some = np.maximum(count, 1)
        # A level stands for a range of one, so even a class of one level has some variance.
        variance = second / some - (first / some) ** 2 + 1 / 12
        error += np.where(count > 0, count * np.log(variance / some**2), np.inf)
    return int(error.argmin()) if np.isfinite(error.min()) else -1


def binarize(grey: np.ndarray, method: Method, size: float) -> np.ndarray:
    """True for ink. `size` is the distance between lines. The lighting is evened out first."""
    even = 255 - darkness(grey, 0.85 * size)
    even = cv2.LUT(even, contrast(even)[1])
    if method == "otsu":
        return even <= min(cv2.threshold(even, 0, 1, cv2.THRESH_OTSU)[0], 190)
    if method == "kittler":  # pure white, which evening out makes so common, is no Gaussian
        return even <= min(kittler(even[even < 255]), 190)
    window, ink = int(size) | 1, np.empty(grey.shape, bool)
    for top in range(0, len(grey), _ROWS_AT_ONCE):
        above = min(top, window)
        soft = sauvola(even[top - above : top + _ROWS_AT_ONCE + window], window, (0.25,))
        ink[top : top + _ROWS_AT_ONCE] = soft[above : above + _ROWS_AT_ONCE] < 128
    return ink


def rules(ink: np.ndarray, length: float, upright: bool) -> np.ndarray:
    """Of boolean ink, the level or upright strokes that are longer than `length`."""
    along, across = np.ones((1, int(length) | 1), np.uint8), np.ones((3, 1), np.uint8)
    along, across = (along.T, across.T) if upright else (along, across)
    # Thickened first, so that a rule that is a little askew still holds a straight stroke.
    straight = cv2.erode(cv2.dilate(ink.view(np.uint8), across[:2, :2]), along, borderValue=0)
    return cv2.dilate(cv2.dilate(straight, along), across).view(bool)


def paper_box(grey: np.ndarray) -> tuple[float, float, float, float]:
    """Left, top, right and bottom of the light part of a scan; all of it if it has no border."""
    height, width = grey.shape
    step = max(max(height, width) // 250, 1)
    small = np.ascontiguousarray(grey[::step, ::step])
    small = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    level = min(cv2.threshold(small, 0, 1, cv2.THRESH_OTSU)[0], 0.75 * np.percentile(small, 80))
    light = cv2.morphologyEx((small > level).view(np.uint8), cv2.MORPH_OPEN, np.ones((7, 7), "u1"))
    _, _, boxes, _ = cv2.connectedComponentsWithStats(light)
    leaves = boxes[1:][boxes[1:, 4] > 0.3 * boxes[1:, 4].max(initial=0)] * step
    if not len(leaves):
        return 0, 0, width, height
    right, bottom = np.minimum((leaves[:, :2] + leaves[:, 2:4]).max(axis=0), (width, height))
    return float(leaves[:, 0].min()), float(leaves[:, 1].min()), float(right), float(bottom)
