"""Drawn lines, for the languages and scripts of which there is little real writing.

A few lines are drawn as a small page, close enough to reach into each other, and are then cut
as real ones are.
"""

import re
import zlib
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from fontTools.ttLib import TTFont

from htrkit.core.errors import HtrError
from htrkit.core.page import Line, rectangle
from htrkit.imaging.lines import cut_lines
from htrkit.imaging.scans import Scan
from htrkit.parallel import parallel_map
from htrkit.synth.hands import X_HEIGHT, Hand, sized_font
from htrkit.synth.wear import clouds
from scripts.ready_made.books import line_words, read_books
from scripts.ready_made.distort import NIBS
from scripts.ready_made.shards import STORED, CutLine, write_shard

# The percentage of drawn lines in each language and style. A style is a folder of fonts.
SHARES = {
    ("eng", "round"): 26,
    ("eng", "modern"): 7,
    ("eng", "secretary"): 3,
    ("eng", "print"): 1,
    ("deu", "kurrent"): 20,
    ("deu", "round"): 4,
    ("deu", "modern"): 2,
    ("nld", "round"): 9,
    ("nld", "modern"): 2,
    ("nld", "secretary"): 2,
    ("nld", "kurrent"): 1,
    ("fra", "modern"): 5,
    ("fra", "round"): 2,
    ("lat", "round"): 4,
    ("lat", "secretary"): 1,
    ("ita", "round"): 5,
    ("ita", "modern"): 1,
    ("spa", "round"): 4,
    ("spa", "modern"): 1,
}
_LINES_ON_A_PAGE, _MARGIN = 6, 30
_LARGEST_FONT = 110  # pixels, for those whose small letters are tiny


class Batch(NamedTuple):
    language: str
    style: str
    lines: int


@cache
def _characters(font: Path) -> frozenset[str]:
    return frozenset(map(chr, TTFont(font).getBestCmap()))


def as_written(word: str, style: str, long_s: bool) -> str:
    """Kurrent has a round s only at a word's end; old round hands have a long one in `ss`."""
    if style == "kurrent":
        return re.sub(r"s(?=[^\W\d])", "ſ", word)
    return word.replace("ss", "ſs") if long_s else word


def _with_pen(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A font's thick strokes are pared down to the width of a pen, which may be a broad one."""
    if rng.random() < 0.75:
        depth = cv2.distanceTransform((ink > 50).view(np.uint8), cv2.DIST_L2, 3)
        middle = cv2.dilate(depth, np.ones((3, 3), np.uint8))
        kept = np.clip(depth - middle + rng.uniform(0.8, 1.5), 0, 1)
        ink = (ink * kept).astype(np.uint8)
        if rng.random() < 0.4:
            ink = cv2.dilate(ink, NIBS[rng.integers(len(NIBS))])
    return cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.5, 1.0))


def _on_paper(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The pen runs dry and presses unevenly. Grain and ruling are added in training."""
    flow = 1 + rng.uniform(0.05, 0.3) * clouds(ink.shape, rng.uniform(5, 40), rng)
    cover = np.clip(ink * flow * np.float32(rng.uniform(0.8, 1.4) / 255), 0, 1)
    stains = rng.uniform(0, 8) * clouds(ink.shape, rng.uniform(6, 50), rng)
    return np.clip(215 - 180 * cover + stains, 0, 255).astype(np.uint8)


def draw_page(
    texts: list[list[str]], font: Path, style: str, rng: np.random.Generator
) -> tuple[np.ndarray, list[Line]]:
    """A grey image in one writer's hand, and its lines."""
    scale = rng.uniform(0.8, 1.15)
    sized = sized_font(font, scale)
    x_height = X_HEIGHT * scale
    if style == "print":
        hand = Hand(sized, 0, 0.15, rng)
    else:
        slant, roughness, reach = rng.uniform((-0.15, 0.6, 0.8), (0.35, 2.0, 1.5))
        hand = Hand(sized, slant, roughness, rng, reach)
    long_s = "ſ" in _characters(font) and rng.random() < 0.3
    spacing, gap = (x_height * rng.uniform((2.4, -0.1), (4.5, 1.3))).tolist()
    top = 2 * _LARGEST_FONT
    placed, lines = [], []
    for row, words in enumerate(texts):
        x, baseline = _MARGIN, top + row * spacing
        for word in words:
            ink, rise = hand.word(as_written(word, style, long_s))
            placed.append((ink, x, int(baseline - rise + rng.normal(0, hand.roughness))))
            end = x + ink.shape[1]
            x = max(int(end + gap + rng.exponential(0.3 * x_height)), _MARGIN)
        above, below = x_height * rng.uniform((1.8, 0.7), (2.8, 1.5))
        outline = rectangle(_MARGIN - 4, baseline - above, end + 4, baseline + below)
        lines.append(
            Line(f"l{row}", outline, ((_MARGIN, baseline), (end, baseline)), " ".join(words))
        )
    width = max(x + ink.shape[1] for ink, x, _ in placed) + _MARGIN
    page = np.zeros((int(2 * top + len(texts) * spacing), width), np.uint8)
    for ink, x, y in placed:
        part = page[y : y + ink.shape[0], x : x + ink.shape[1]]
        np.maximum(part, ink, out=part)
    rows = slice(top - int(3 * x_height), int(baseline + 2 * x_height))
    image = np.full_like(page, 215)
    image[rows] = _on_paper(_with_pen(page[rows], rng), rng)
    return image, lines


def drawn_lines(words: list[str], fonts: list[Path], batch: Batch) -> Iterator[CutLine]:
    seed = zlib.crc32(f"{batch.language} {batch.style}".encode())
    for number in range(-(-batch.lines // _LINES_ON_A_PAGE)):
        rng, font = np.random.default_rng([seed, number]), fonts[number % len(fonts)]
        texts = [
            [word for word in line_words(words, rng) if _characters(font).issuperset(word)]
            for _ in range(_LINES_ON_A_PAGE)
        ]
        texts = [text for text in texts if text]
        if not texts:
            continue
        image, lines = draw_page(texts, font, batch.style, rng)
        for line, crop in zip(lines, cut_lines(Scan.of(image), lines, STORED), strict=True):
            if not isinstance(crop, HtrError):
                # Each page is a manuscript of its own, so that the mix weighs all lines alike.
                yield CutLine(line.text, str(number), f"{font.stem} {number}", crop.image)


def _index(store: Path, batch: Batch) -> Path:
    return store / "train" / f"drawn-{batch.language}-{batch.style}.json"


def _draw_batch(clones: Path, fonts: Path, store: Path, batch: Batch) -> str:
    files = sorted((fonts / batch.style).glob("*"))
    if not files:
        raise HtrError("holds no font", path=fonts / batch.style, fix="run fonts.sh")
    lines = drawn_lines(read_books(clones, batch.language)[batch.language], files, batch)
    count = write_shard(_index(store, batch), "drawn", STORED, lines)
    return f"{batch.language}, {batch.style}: {count} lines in {len(files)} fonts"


def draw(
    clones: Path, fonts: Path, store: Path, lines: int = 100_000, jobs: int | None = None
) -> None:
    """Draw lines in the languages and styles that are not yet in the store.

    Args:
        clones: Holds a clone of each book in books.tsv.
        fonts: The folder that fonts.sh made.
        store: The folder of cut lines.
        lines: How many in all.
    """
    batches = [Batch(*key, lines * share // 100) for key, share in SHARES.items()]
    batches.sort(key=lambda batch: -batch.lines)
    wanted = [batch for batch in batches if not _index(store, batch).exists()]
    for report in parallel_map(partial(_draw_batch, clones, fonts, store), wanted, jobs, True):
        print(report, flush=True)
