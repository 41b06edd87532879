"""Filling a folder with drawn pages, each an image and a PAGE file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import naming, text_lines, write_new
from htrkit.core.progress import track
from htrkit.core.text import normal_text
from htrkit.formats.documents import new_xml
from htrkit.parallel import catching, parallel_map
from htrkit.synth.pages import draw_page
from htrkit.synth.text import random_words

_LONGEST_WORD = 100


def read_words(text: Path) -> list[str]:
    lines = map(normal_text, text_lines(text))
    if words := [word[:_LONGEST_WORD] for line in lines for word in line.split()]:
        return words
    raise HtrError("has no words", path=text)


@dataclass(frozen=True)
class PageDrawer:
    """Draws the page of a number, from that number and `seed` alone.

    The fonts take turns. With no `words`, random English ones are written.
    """

    out: Path
    fonts: Sequence[Path]
    words: Sequence[str]
    lines: int
    roughness: float
    seed: int
    overwrite: bool

    def __post_init__(self) -> None:
        if not 1 <= self.lines <= 200:
            raise HtrError(f"--lines must be from 1 to 200, not {self.lines}")
        if not 0 <= self.roughness <= 5:
            raise HtrError(f"--roughness must be from 0 to 5, not {self.roughness}")

    def _text(self, rng: np.random.Generator) -> Iterator[str]:
        if not self.words:
            return random_words(rng)
        start = int(rng.integers(len(self.words)))
        return (self.words[index % len(self.words)] for index in count(start))

    def __call__(self, number: int) -> None:
        rng = np.random.default_rng([abs(self.seed), number])
        name, font = f"page{number + 1:04}", self.fonts[number % len(self.fonts)]
        with naming(font):
            image, page = draw_page(name, font, self._text(rng), self.lines, self.roughness, rng)
        jpeg = cv2.imencode(".jpg", image)[1].tobytes()
        write_new(self.out / page.image_name, jpeg, self.overwrite)
        write_new(self.out / f"{name}.xml", new_xml(page, "page", date=0), self.overwrite)

    def run(self, pages: int, failures: Failures, jobs: int | None) -> int:
        """Gives the number of pages that were drawn."""
        if pages < 1:
            raise HtrError(f"--pages must be at least 1, not {pages}")
        results = parallel_map(catching(self), range(pages), jobs, forked=True)
        return sum(1 for _ in failures.sift(track(results, "Drawing", pages)))
