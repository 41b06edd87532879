"""Upright boxes on a page, as x, y, width and height."""

from collections.abc import Sequence

import numpy as np

from htrkit.core.errors import HtrError


def cut_box(image: np.ndarray, box: Sequence[int]) -> np.ndarray:
    """A box may hang over the page's edge, but by less than half of it."""
    x, y, width, height = box
    crop = image[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]
    if 2 * crop.shape[0] * crop.shape[1] <= width * height:
        size = f"{image.shape[1]} x {image.shape[0]}"
        raise HtrError(f"its box, {width} x {height} at {x}, {y}, is off the page, which is {size}")
    return crop


def overlaps(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """`[N, M]`: the intersection over the union of each pair."""
    a, b = np.asarray(first, float)[:, None], np.asarray(second, float)
    ends = np.minimum(a[..., :2] + a[..., 2:], b[:, :2] + b[:, 2:])
    both = (ends - np.maximum(a[..., :2], b[:, :2])).clip(0).prod(axis=2)
    return both / np.maximum(a[..., 2:].prod(axis=2) + b[:, 2:].prod(axis=1) - both, 1e-9)
