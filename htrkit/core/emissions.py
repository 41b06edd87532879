"""What a network makes of a line, and where on the page each of its frames is."""

from dataclasses import dataclass

import numpy as np

from htrkit.core.crop import Crop


@dataclass(frozen=True)
class Emissions:
    """`log_probs` is `[frames, symbols]`. The frames are evenly spaced along the crop.

    A `vertical` line runs down its crop.
    """

    log_probs: np.ndarray
    crop: Crop
    vertical: bool = False

    def along_crop(self, frames: np.ndarray) -> np.ndarray:
        """How many pixels into the crop these frames start. They may be fractions."""
        length = self.crop.image.shape[0 if self.vertical else 1]
        return frames * (length / len(self.log_probs))

    def to_page(self, frames: np.ndarray) -> np.ndarray:
        """`[N, 2]`: the points in the middle of the line where these frames start."""
        along = self.along_crop(frames)
        middle = np.full_like(along, self.crop.image.shape[1 if self.vertical else 0] / 2)
        return self.crop.to_page(np.c_[middle, along] if self.vertical else np.c_[along, middle])
