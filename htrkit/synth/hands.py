"""Drawing one word in a handwriting font, with a writer's unsteadiness."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import fontpkg
import numpy as np
from PIL import Image, ImageDraw, ImageFont

FONTS = ("Caveat", "Dancing Script", "Kalam")
X_HEIGHT = 19


def default_fonts() -> list[Path]:
    return [fontpkg.path(name) for name in FONTS]


def sized_font(path: Path, scale: float = 1.0) -> ImageFont.FreeTypeFont:
    """The font with small letters that are `scale` times `X_HEIGHT` high."""
    x_height = -ImageFont.truetype(path, 100).getbbox("x", anchor="ls")[1] or 50
    return ImageFont.truetype(path, round(min(100 * X_HEIGHT / x_height, 4 * X_HEIGHT) * scale))


@dataclass(frozen=True)
class Hand:
    """`reach` lengthens ascenders and descenders."""

    font: ImageFont.FreeTypeFont
    slant: float
    roughness: float
    rng: np.random.Generator
    reach: float = 1.0

    def word(self, text: str) -> tuple[np.ndarray, float]:
        """A word's ink, cropped tight, and the row of its baseline."""
        size, rng = int(self.font.size), self.rng
        width, height, baseline = int(self.font.getlength(text)) + 3 * size, 3 * size, 2 * size
        tile = Image.new("L", (width, height))
        ImageDraw.Draw(tile).text((1.5 * size, baseline), text, 255, self.font, anchor="ls")
        knots = rng.standard_normal((4, width // 16 + 2, 2), np.float32) * np.float32(
            self.roughness
        )
        grid = cv2.resize(knots, (width, height), interpolation=cv2.INTER_CUBIC)
        rows = np.arange(height)[:, None] - baseline
        slant, scale = rng.normal((self.slant, 1), 0.04 * self.roughness)
        body = rows.clip(-X_HEIGHT, 0)
        grid[:, :, 0] += np.arange(width) + slant * rows
        grid[:, :, 1] += baseline + scale * (body + (rows - body) / self.reach)
        ink = cv2.remap(np.asarray(tile), grid[:, :, 0], grid[:, :, 1], cv2.INTER_LINEAR)
        x, y, w, h = cv2.boundingRect((ink > 40).view(np.uint8))
        ink = ink[y : y + max(h, 1), x : x + max(w, 1)] * rng.uniform(0.75, 1)
        return ink.astype(np.uint8), baseline - y
