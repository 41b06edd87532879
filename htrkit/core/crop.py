"""A line's image, and the way back from it to the page."""

from dataclasses import dataclass

import numpy as np

from htrkit.core.page import Points


def unsqueeze(position: np.ndarray, squeeze: float) -> np.ndarray:
    """From a height in the crop to a height on the page, both from -1 (top) to 1."""
    return (1 - squeeze) * position + squeeze * position**3


@dataclass(frozen=True)
class Crop:
    """`image` is uint8, `[H, W]` or `[H, W, C]`, with dark ink on light paper.

    Each column of it is a straight stroke on the page. `rails`, `[2, K, 2]`, holds the page
    points of the top and bottom ends of K evenly spaced columns, from x = 0 to x = W.
    """

    image: np.ndarray
    rails: np.ndarray
    squeeze: float = 0.0

    @classmethod
    def whole(cls, image: np.ndarray) -> "Crop":
        """A ready-cut line, which is its own page."""
        height, width = image.shape[:2]
        return cls(image, np.array([[[0, 0], [width, 0]], [[0, height], [width, height]]], float))

    def to_page(self, points: Points | np.ndarray) -> np.ndarray:
        """Page coordinates, `[N, 2]`, of points in the crop. Pixel i spans i to i + 1."""
        x, y = np.asarray(points, float).T
        height, width = self.image.shape[:2]
        knots = np.linspace(0, width, self.rails.shape[1])
        top, bottom = (np.stack([np.interp(x, knots, v) for v in rail.T], 1) for rail in self.rails)
        share = (unsqueeze(2 * y / height - 1, self.squeeze) + 1) / 2
        return top + share[:, None] * (bottom - top)
