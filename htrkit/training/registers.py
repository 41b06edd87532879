"""From a table's images to proposals, by either kind of model."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Literal

import numpy as np

from htrkit.census import lavrenko
from htrkit.census.cleaning import cleaned
from htrkit.census.evidence import Reader, reader_input
from htrkit.census.model import Model, Seen
from htrkit.census.table import Proposals, Table
from htrkit.core.errors import Failures, HtrError
from htrkit.core.progress import track
from htrkit.formats.boxes import BoxRow
from htrkit.imaging.boxes import cut_box
from htrkit.imaging.page_boxes import PageBoxes, by_page
from htrkit.parallel import catching, chunked, cores, parallel_map
from htrkit.parallel.sharded import sharded
from htrkit.search.learning import Part, learn
from htrkit.search.options import Design
from htrkit.search.words import shrunk

Evidence = Literal["auto", "spotting", "ctc", "lavrenko"]
_Cut = tuple[int, np.ndarray | None, np.ndarray | int]  # a cell, its writing, its features
_MOST_TO_LEARN_FROM = 1500


@dataclass
class Filler:
    """`usable` marks the cells whose images could be cut."""

    table: Table
    evidence: Evidence
    failures: Failures
    seed: int
    jobs: int | None
    weights: dict[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        count, numbers = len(self.table.cells), {c.line: n for n, c in enumerate(self.table.cells)}
        self._crops: list[np.ndarray | None] = [None] * count
        self._features, self.usable = np.zeros((count, lavrenko.FEATURES)), np.zeros(count, bool)

        def cut(grey: np.ndarray, cell: BoxRow) -> _Cut | HtrError:
            number, papers = numbers[cell.line], self.evidence == "lavrenko"
            try:
                features = lavrenko.word_features(cut_box(grey, cell.box)) if papers else 0
                return number, cleaned(grey, cell.box), features
            except HtrError as error:
                cause = f"{self.table.name(number)}: {error}"
                return HtrError(cause, path=self.table.path, line=cell.line)

        def load(page: PageBoxes) -> list[_Cut | HtrError]:
            return list(map(partial(cut, page.image.scan().image), page.rows))

        pages = by_page(self.table.path, self.table.cells)
        results = parallel_map(catching(load), pages, self.jobs, forked=True)
        for own in self.failures.sift(track(results, "Cutting", len(pages))):
            for number, crop, features in self.failures.sift(own):
                self._crops[number], self._features[number] = crop, features
                self.usable[number] = True

    @cached_property
    def _seen(self) -> Seen:
        """The spotting features are learnt from the cells' images, with no text."""
        crops = [crop for crop in self._crops if crop is not None]
        vectors = np.zeros((len(self._crops), 1), np.float32)
        if crops and self.evidence != "ctc":
            sample = map(shrunk, crops[:: len(crops) // _MOST_TO_LEARN_FROM + 1])
            parts = [Part(own, (abs(self.seed), n)) for n, own in enumerate(chunked(sample, 100))]
            with sharded(parts, self.jobs, None) as shared:
                features, _ = learn(shared, Design(dimensions=96), self.seed)
            encoded = parallel_map(features.encode, chunked(crops, 100), self.jobs, forked=True)
            vectors = np.zeros((len(self._crops), features.dimensions), np.float32)
            vectors[[crop is not None for crop in self._crops]] = np.vstack([e[0] for e in encoded])
        return Seen([None if c is None else reader_input(c) for c in self._crops], vectors)

    def _teach(self, sets: Sequence[Sequence[tuple[np.ndarray, list[str]]]]) -> list[Reader]:
        from htrkit.training.cell_reader import train_readers

        return train_readers(sets, self.seed, cores(self.jobs))

    def propose(self, typed: np.ndarray, wanted: np.ndarray, reading: bool = True) -> Proposals:
        """Without `reading`, no recogniser is trained if there is other evidence."""
        if self.evidence == "lavrenko":
            inked = np.array([crop is not None for crop in self._crops])
            return lavrenko.propose(self.table, typed, wanted, self._features, inked)
        reads = self.evidence == "ctc" or (reading and self.evidence == "auto")
        model = Model(self.table, self._seen, self._teach if reads else None, self.jobs)
        proposals, self.weights = model.propose(typed, wanted)
        return proposals
