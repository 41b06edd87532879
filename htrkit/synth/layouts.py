"""Small drawn pages of many layouts, to teach the segmenter: prose, columns, notes and tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import cv2
import numpy as np

from htrkit.core.page import Line, Word, rectangle
from htrkit.synth.hands import X_HEIGHT, Hand, sized_font
from htrkit.synth.text import random_words
from htrkit.synth.wear import cluttered, photographed

_WORDS_A_HAND, _NUMBERS_A_HAND, _INITIALS_A_HAND = 90, 10, 8


class DrawnWord(NamedTuple):
    """`left` and `right` bound the body of its letters, without their loops."""

    ink: np.ndarray
    baseline: float
    left: float
    right: float


def draw_stock(font: Path, rng: np.random.Generator) -> list[DrawnWord]:
    """Numbers, words and initials, in a random hand, to be used on many pages."""
    slant, reach = rng.triangular(-0.25, 0.15, 0.9), rng.triangular(0.9, 1.1, 2.2)
    hand = Hand(sized_font(font), slant, rng.uniform(0.3, 2.2), rng, reach)
    numbers = [str(int(10 ** rng.uniform(0, 3.4))) for _ in range(_NUMBERS_A_HAND)]
    weight, spelling = rng.uniform(-1, 0.7), str.upper if rng.random() < 0.05 else str
    initials, stock = rng.choice(list(ascii_uppercase), _INITIALS_A_HAND).tolist(), []
    for text in (*numbers, *islice(random_words(rng), _WORDS_A_HAND), *initials):
        ink, baseline = hand.word(spelling(text))
        other = (cv2.dilate if weight > 0 else cv2.erode)(ink, np.ones((2, 2), np.uint8))
        ink = cv2.addWeighted(ink, 1 - abs(weight), other, abs(weight), 0)
        body = ink[max(int(baseline) - X_HEIGHT, 0) : max(int(baseline), 1)]
        left, _, width, _ = cv2.boundingRect((body > 30).view(np.uint8))
        stock.append(DrawnWord(ink, baseline, left, left + (width or ink.shape[1])))
    return stock


@dataclass
class _Sheet:
    """`x_height`, `pitch` (from one baseline to the next) and `gap` are those of the main text.

    `initials` is the share of lines that open with a large capital.
    """

    canvas: np.ndarray
    stocks: Sequence[Sequence[DrawnWord]]
    rng: np.random.Generator
    x_height: float
    pitch: float
    gap: float
    stretch: float
    initials: float
    lines: list[Line] = field(default_factory=list)

    def _paste(self, drawn: DrawnWord, x: float, y: float, across: float, down: float) -> None:
        height, width = drawn.ink.shape
        size = max(round(width * across), 1), max(round(height * down), 1)
        left, top = round(x - drawn.left * across), round(y - drawn.baseline * down)
        ink = cv2.resize(drawn.ink, size, interpolation=cv2.INTER_AREA)
        ink = ink[max(-top, 0) :, max(-left, 0) :]
        place = self.canvas[max(top, 0) :, max(left, 0) :][: len(ink), : ink.shape[1]]
        np.maximum(place, ink[: len(place), : place.shape[1]], out=place)

    def rule(self, *ends: float) -> None:
        x1, y1, x2, y2 = map(round, ends + self.rng.normal(0, 0.7, 4))
        shade, width = int(self.rng.integers(70, 255)), int(self.rng.choice([1, 1, 1, 2, 3]))
        cv2.line(self.canvas, (x1, y1), (x2, y2), shade, width, cv2.LINE_AA)

    def line(
        self, x: float, stop: float, y: float, size: float, hand: int, numbers: bool = False
    ) -> None:
        rng, unit = self.rng, self.x_height * size
        start, slope, words = x, rng.normal(0, 0.004), list[Word]()
        stock = self.stocks[hand][: _NUMBERS_A_HAND if numbers else None]
        joined, misses, initial = False, 0, not numbers and rng.random() < self.initials
        while misses < 4:
            drawn = stock[-1 - int(rng.integers(_INITIALS_A_HAND if initial else len(stock)))]
            down = unit / X_HEIGHT * (rng.uniform(1, 1.8) if initial else rng.normal(1, 0.05))
            width = (drawn.right - drawn.left) * down * self.stretch
            if x + width > stop:
                misses, initial = misses + 1, False
                continue
            level = y + slope * (x - start)
            self._paste(drawn, x, level + rng.normal(0, 0.07 * unit), down * self.stretch, down)
            left = words.pop().polygon[0][0] if joined else x
            words.append(Word("", rectangle(left, level - unit, x + width, level)))
            if rng.random() < 0.02:  # struck out, or underlined
                stroke = level + rng.choice([-0.5, 0.5]) * unit
                self.rule(x, stroke, x + width, stroke)
                if stroke < level and rng.random() < 0.5:  # and corrected above
                    other = stock[int(rng.integers(len(stock)))]
                    self._paste(other, x, level - 1.5 * unit, 0.7 * down, 0.6 * down)
            # Two drawn words may make one word, as when the pen is lifted in the middle of it.
            joined = rng.random() < (0.8 if initial else 0.2)
            if joined:
                space = rng.uniform(-0.1, 0.7 if initial else 0.4)
            else:
                space = rng.lognormal(0, 0.3)
                if rng.random() < 0.04:
                    space += 1.3
            initial = False
            x += width + unit * self.gap * space
        if words:
            end = words[-1].polygon[1][0]
            outline = rectangle(start, y - 2.3 * unit, end, y + 1.1 * unit)
            baseline = (start, y), (end, y + slope * (end - start))
            self.lines.append(Line("", outline, baseline, words=tuple(words)))

    def block(self, box: Sequence[float], size: float = 1.0, hand: int = 0) -> None:
        """Paragraphs or verse, with headings and rules between them."""
        left, top, right, bottom = box
        rng, pitch, width = self.rng, self.pitch * size, right - left
        ragged, breaks = rng.choice([0, 0.05, 0.3]), rng.choice([0.03, 0.1, 0.4])
        y, opens = top + pitch, True
        while y < bottom:
            closes = rng.random() < breaks
            start = left + abs(rng.normal(0, 0.1 * pitch))
            indent = rng.uniform(0, 0.15) * width
            if opens:
                start += indent
            stop = right - width * rng.uniform(0, 0.85 if closes else ragged)
            if opens and rng.random() < 0.25:
                larger, (a, b) = rng.uniform(0.9, 2.1), np.sort(rng.uniform(left, right, 2))
                y += pitch * (larger - 1) * 0.8
                self.line(a, b, y, size * larger, int(rng.integers(2)), rng.random() < 0.15)
                y += pitch * (larger - 1) * 0.4
            else:
                self.line(start, stop, y, size, hand)
            y += pitch * rng.normal(1, 0.04)
            if opens := closes:
                if rng.random() < 0.25:
                    self.rule(start, y - 0.5 * pitch, right, y - 0.5 * pitch)
                y += pitch * rng.choice([0, 0, 0.5, 2])

    def columns(self, box: Sequence[float], count: int) -> None:
        left, top, right, bottom = box
        rng, gutter = self.rng, self.rng.uniform(1.0, 3) * self.pitch
        ruled, in_step = rng.random() < 0.3, rng.random() < 0.6
        for a, b in pairwise(np.linspace(left, right + gutter, count + 1)):
            shift = 0 if in_step else rng.uniform(0, self.pitch)
            self.block((a, top + shift, b - gutter * (0.6 if ruled else 1), bottom))
            if ruled:
                self.rule(b - 0.3 * gutter, top, b - 0.3 * gutter, bottom)

    def annotated(self, box: Sequence[float]) -> None:
        """A text with notes in one margin."""
        left, top, right, bottom = box
        rng, width = self.rng, (right - left) * self.rng.uniform(0.15, 0.3)
        start, text = (left, left + width) if rng.random() < 0.6 else (right - width, left)
        self.block((text, top, text + right - left - width, bottom))
        away = rng.uniform(0.9, 2) * self.pitch * (1 if start > left else -1)
        for a, b in np.sort(rng.uniform(top, bottom, 2 * rng.integers(1, 5))).reshape(-1, 2):
            note = start + away, a, start + width + away, min(b, a + 7 * self.pitch)
            self.block(note, rng.uniform(0.55, 1), int(rng.integers(2)))

    def table(self, box: Sequence[float]) -> None:
        left, top, right, bottom = box
        rng = self.rng
        widths = rng.choice([2, 2.5, 4, 6, 10], 20) * self.pitch
        edges = left + np.r_[0, widths.cumsum()]
        edges, step = edges[edges < right + self.pitch], self.pitch * rng.uniform(1, 1.7)
        across, filled = rng.random() < 0.7, rng.uniform(0.3, 1)
        for x in edges:
            self.rule(x, top, x, bottom)
        for y in np.arange(top + step, bottom, step):
            if across:
                self.rule(edges[0], y, edges[-1], y)
            for a, b in pairwise(edges):
                if rng.random() < filled:
                    start, stop = a + rng.uniform(0.15, 0.7) * self.pitch, b - 0.15 * self.pitch
                    level = y - rng.uniform(0.05, 0.25) * step
                    self.line(start, stop, level, 1, 0, numbers=b - a < 3 * self.pitch)


def draw_layout(
    stocks: Sequence[Sequence[DrawnWord]], rng: np.random.Generator
) -> tuple[np.ndarray, list[Line]]:
    """A grey page and its lines, whose words are boxed by the body of their letters."""
    pitch, (width, height) = rng.uniform(28, 36), rng.integers(650, 1000, 2)
    sheet = _Sheet(
        np.zeros((height, width), np.uint8),
        [stocks[index] for index in rng.integers(len(stocks), size=2)],
        rng,
        x_height=pitch / rng.triangular(2.1, 3.4, 6),
        pitch=pitch,
        gap=rng.uniform(0.6, 1.9),
        stretch=rng.triangular(0.8, 1.25, 2.2),
        initials=rng.choice([0.05, 0.05, 0.8]),
    )
    left, top, right, bottom = rng.uniform(40, 110, 4)
    box, kind = (left, top, width - right, height - bottom), rng.random()
    if kind < 0.25:
        sheet.block(box)
    elif kind < 0.5:
        sheet.annotated(box)
    elif kind < 0.72:
        sheet.columns(box, int(rng.choice([2, 2, 3])))
    elif kind < 0.92:
        sheet.table(box)
    if kind < 0.72 and rng.random() < 0.15:
        for y in np.arange(top, height, pitch):
            sheet.rule(0, y, width, y)
    return photographed(cluttered(sheet.canvas, rng), rng), sheet.lines
