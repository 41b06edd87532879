"""Learning the features for word spotting from a sample of a collection's pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from htrkit.collection.word_sources import Unit, WordFinder, WordInputs
from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import refuse_existing, write_bytes
from htrkit.core.page import Page
from htrkit.core.ranges import check_range
from htrkit.formats.documents import Source
from htrkit.imaging.files import png_bytes
from htrkit.parallel import spaced
from htrkit.parallel.sharded import Sums, sharded
from htrkit.search.features import FILE, Features
from htrkit.search.index import HEAD
from htrkit.search.learning import Part, learn
from htrkit.search.options import USUAL_PAGES, Design
from htrkit.search.words import ink_of, shrunk

_WORDS_A_PAGE = 400


@dataclass(frozen=True)
class LearntFeatures:
    """`pictures` are of the filters, by file name. `words` is how many were learnt from.

    `layouts` has those that were found on bare scans on the way, so that none is sought twice.
    """

    features: Features
    pictures: dict[str, np.ndarray]
    words: int
    layouts: dict[Source, Page]


class _Sample(NamedTuple):
    part: Part
    errors: list[HtrError]
    layouts: list[tuple[Source, Page]]

    def summary(self) -> Sums:
        """All but the crops, which stay with their worker."""
        return len(self.part.crops), self.errors, self.layouts


@dataclass(frozen=True)
class _WordSampler:
    finder: WordFinder
    seed: int

    def __call__(self, numbered: tuple[int, Unit]) -> _Sample:
        number, unit = numbered
        sample = _Sample(Part([], (abs(self.seed), number)), [], [])
        try:
            for words in self.finder.pages(unit):
                crops = map(shrunk, words.crops[:: len(words.crops) // _WORDS_A_PAGE + 1])
                sample.part.crops.extend(crop for crop in crops if ink_of(crop).any())
                sample.errors.extend(words.errors)
                if words.page and isinstance(unit, Source) and unit.frame is not None:
                    sample.layouts.append((unit, words.page))
        except HtrError as error:
            sample.errors.append(error)
        return sample


def learn_from_pages(
    units: Sequence[Unit],
    finder: WordFinder,
    failures: Failures,
    *,
    design: Design = Design(),
    pages: int = USUAL_PAGES,
    seed: int = 0,
    spark: str | None = None,
    jobs: int | None = None,
) -> LearntFeatures:
    """Features from the words on at most `pages` of the units, evenly spaced. Writes nothing."""
    if not units:
        raise HtrError("there is no page to learn from")
    with sharded(list(enumerate(spaced(units, pages))), jobs, spark) as numbered:
        samples = numbered.map(_WordSampler(finder, seed))
        words, errors, layouts = samples.sum(_Sample.summary)
        failures.add(*errors)
        features, pictures = learn(samples.map(attrgetter("part")), design, seed)
    files = {f"{name}.png": image for name, image in pictures.items()}
    return LearntFeatures(features, files, words, dict(layouts))


def make_features_folder(
    inputs: WordInputs,
    out: Path,
    failures: Failures,
    *,
    design: Design = Design(),
    pages: int = USUAL_PAGES,
    overwrite: bool = False,
    seed: int = 0,
    spark: str | None = None,
    jobs: int | None = None,
) -> LearntFeatures:
    """Learn features, and save them in `out` with pictures of their filters."""
    check_range("--pages", pages, 1)
    if (out / HEAD).exists():
        raise HtrError("is an index, which must keep its features", path=out, fix="change --out")
    refuse_existing(out / FILE, overwrite)
    units, finder = inputs.units(failures, out), inputs.finder()
    learnt = learn_from_pages(
        units, finder, failures, design=design, pages=pages, seed=seed, spark=spark, jobs=jobs
    )
    for name, image in learnt.pictures.items():
        write_bytes(out / name, png_bytes(image))
    write_bytes(out / FILE, learnt.features.content)
    return learnt
