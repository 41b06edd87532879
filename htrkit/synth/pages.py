"""Drawing a page word by word, in a handwriting font with a writer's unsteadiness."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from htrkit.core.page import Line, Page, Region, Word, bounds, rectangle
from htrkit.synth.hands import X_HEIGHT, Hand, sized_font

WIDTH, _MARGIN = 1400, 110


def _line(
    name: str, canvas: np.ndarray, level: float, slope: float, hand: Hand, words: Iterator[str]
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
    above, below = min(*rises, -1.7 * X_HEIGHT) - 4, max(*rises, 0.6 * X_HEIGHT) + 4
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
    hand = Hand(sized_font(font, rng.uniform(0.9, 1.1)), rng.uniform(-0.1, 0.25), roughness, rng)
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
