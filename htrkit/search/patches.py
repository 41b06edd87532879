"""Where to cut patches from a page's lines: in steps through a box or an outline, or at random."""

from typing import Literal

import cv2
import numpy as np

from htrkit.core.page import Points, bounds

Method = Literal["box", "outline", "random"]


def _sums(integral: np.ndarray, corners: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    (x, y), (width, height) = corners.T, size
    whole = integral[y + height, x + width] - integral[y, x + width]
    return whole - integral[y + height, x] + integral[y, x]


def patch_corners(
    grey: np.ndarray,
    outline: Points,
    size: tuple[int, int],
    method: Method,
    deviation: float,
    rng: np.random.Generator,
) -> np.ndarray:
    """`[N, 2]`: the top left corners of one line's patches, all of which lie on the page.

    They step by a patch across, and by half of one down. A line that is lower than a patch gets
    one row of them, along its middle.
    """
    edges = np.rint(bounds(outline)).astype(int).reshape(2, 2).clip(0, grey.shape[::-1])
    lack = np.maximum(size - (edges[1] - edges[0]), 0) * (0, 1)
    left, top = np.maximum(np.minimum(edges[0] - lack // 2, np.subtract(grey.shape[::-1], size)), 0)
    part = grey[top : top + edges[1, 1] - edges[0, 1] + lack[1], left : edges[1, 0]]
    room = np.subtract(part.shape[::-1], size) + 1
    if room.min() < 1 or (edges[1] == edges[0]).any():
        return np.zeros((0, 2), int)
    steps = np.arange(0, room[0], size[0]), np.arange(0, room[1], max(size[1] // 2, 1))
    corners = np.stack(np.meshgrid(*steps), axis=-1).reshape(-1, 2)
    if method == "random":
        corners = np.unique(rng.integers(room, size=corners.shape), axis=0)
    area = size[0] * size[1]
    if method == "outline":
        mask = np.zeros(part.shape, np.uint8)
        cv2.fillPoly(mask, [(np.rint(outline) - (left, top)).astype(np.int32)], 1)
        keep = _sums(cv2.integral(mask), corners, size) == area
    else:
        first, second = (
            _sums(each, corners, size) / area for each in cv2.integral2(part, sdepth=6)
        )
        keep = second - first**2 >= deviation**2 - 1e-9
    return corners[keep] + (left, top)
