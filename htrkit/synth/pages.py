"""Drawing a page word by word, in a handwriting font with a writer's unsteadiness."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import fontpkg
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from htrkit.core.page import Line, Page, Region, Word, bounds, rectangle

FONTS = ("Caveat", "Dancing Script", "Kalam")
WIDTH, _MARGIN, _X_HEIGHT = 1400, 110, 19


def default_fonts() -> list[Path]:
    return [fontpkg.path(name) for name in FONTS]


@dataclass(frozen=True)
class _Hand:
    font: ImageFont.FreeTypeFont
    slant: float
    roughness: float
    rng: np.random.Generator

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
        grid[:, :, 0] += np.arange(width) + slant * rows
        grid[:, :, 1] += baseline + scale * rows
        ink = cv2.remap(np.asarray(tile), grid[:, :, 0], grid[:, :, 1], cv2.INTER_LINEAR)
        x, y, w, h = cv2.boundingRect((ink > 40).view(np.uint8))
        ink = ink[y : y + max(h, 1), x : x + max(w, 1)] * rng.uniform(0.75, 1)
        return ink.astype(np.uint8), baseline - y


def _line(
    name: str, canvas: np.ndarray, level: float, slope: float, hand: _Hand, words: Iterator[str]
) -> Line:
    rng = hand.rng
    placed: list[Word] = []
    x = start = _MARGIN + int(rng.integers(25))
    stop = WIDTH - _MARGIN - rng.integers(150, 330)

    def height_at(x: float) -> float:
        return level + slope * (x - WIDTH / 2)

    while x < stop:
        text = next(words)
        ink, baseline = hand.word(text)
        height, width = ink.shape
        if x + width >= WIDTH:
            if placed:
                break
            ink = cv2.resize(ink, (width := WIDTH - x - 1, height), interpolation=cv2.INTER_AREA)
        top = round(height_at(x + width / 2) - baseline + rng.normal(0, hand.roughness))
        top = min(max(top, 0), len(canvas) - height)
        place = canvas[top : top + height, x : x + width]
        np.maximum(place, ink, out=place)
        placed.append(Word(text, rectangle(x, top, x + width, top + height)))
        x += width + int(rng.integers(13, 30))
    ends = start - 8, bounds(placed[-1].polygon)[2] + 8
    rises = [y - height_at(x) for word in placed for x, y in word.polygon]
    above, below = min(*rises, -1.7 * _X_HEIGHT) - 4, max(*rises, 0.6 * _X_HEIGHT) + 4
    outline = tuple((x, height_at(x) + y) for x, y in rectangle(ends[0], above, ends[1], below))
    text = " ".join(word.text for word in placed)
    return Line(name, outline, tuple((x, height_at(x)) for x in ends), text, tuple(placed))


def draw_page(
    name: str,
    font: Path,
    words: Iterator[str],
    lines: int,
    roughness: float,
    rng: np.random.Generator,
) -> tuple[np.ndarray, Page]:
    """A grey image, and its layout with a tight box for each word."""
    x_height = -ImageFont.truetype(font, 100).getbbox("x", anchor="ls")[1] or 50
    size = min(100 * _X_HEIGHT / x_height, 4 * _X_HEIGHT) * rng.uniform(0.9, 1.1)
    hand = _Hand(ImageFont.truetype(font, round(size)), rng.uniform(-0.1, 0.25), roughness, rng)
    spacing, tilt = rng.uniform(72, 82), rng.uniform(-0.02, 0.02)
    height = int(2 * _MARGIN + lines * spacing)
    canvas = np.zeros((height, WIDTH), np.uint8)
    drawn = tuple(
        _line(f"l{n}", canvas, _MARGIN + (n - 0.3) * spacing, rng.normal(tilt, 0.004), hand, words)
        for n in range(1, lines + 1)
    )
    stains = rng.normal(rng.uniform(205, 235), 6, (6, 5)).astype(np.float32)
    paper = cv2.resize(stains, (WIDTH, height), interpolation=cv2.INTER_CUBIC)
    cover = cv2.GaussianBlur(canvas, (3, 3), 0.7) * np.float32(rng.uniform(0.7, 0.9) / 255)
    image = paper * (1 - cover) + 3 * rng.standard_normal(paper.shape, np.float32)
    page = Page(name, f"{name}.jpg", (WIDTH, height), (Region("r1", (), drawn),))
    return image.clip(0, 255).astype(np.uint8), page
