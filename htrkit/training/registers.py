"""From a table's images to proposals, and how often those are right."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from htrkit.census import lavrenko
from htrkit.census.cleaning import cleaned
from htrkit.census.evaluation import cross_validate
from htrkit.census.evidence import Reader, reader_input
from htrkit.census.filled import FilledTable
from htrkit.census.options import Evidence
from htrkit.census.proposer import CellImages, Proposer
from htrkit.census.table import Proposals, Table, cell_name, read_table
from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.progress import track
from htrkit.core.ranges import check_range
from htrkit.imaging.boxes import cut_box
from htrkit.imaging.page_boxes import PageBoxes, by_page
from htrkit.parallel import catching, chunked, cores, parallel_map
from htrkit.parallel.sharded import sharded
from htrkit.search.learning import Part, learn
from htrkit.search.options import Design
from htrkit.search.words import shrunk

_MOST_TO_LEARN_FROM = 1500


class _CutCell(NamedTuple):
    """`line` is the cell's in its file. `writing` is None if it is blank."""

    line: int
    writing: np.ndarray | None
    shape_features: np.ndarray | None


@dataclass(frozen=True)
class _CellCutter:
    measure_shapes: bool

    def __call__(self, page: PageBoxes) -> list[_CutCell | HtrError]:
        grey, cut = page.image.scan().image, list[_CutCell | HtrError]()
        for cell in page.rows:
            try:
                crop = cut_box(grey, cell.box)
                shape = lavrenko.word_features(crop) if self.measure_shapes else None
                cut.append(_CutCell(cell.line, cleaned(grey, cell.box), shape))
            except HtrError as error:
                cut.append(HtrError(f"{cell_name(cell)}: {error}", path=page.path, line=cell.line))
        return cut


class Filler:
    """Cuts a table's cells once, and then proposes values for any of them from any others.

    `usable` marks the cells whose images could be cut. `weights` are those of the last proposals.
    """

    def __init__(
        self, table: Table, evidence: Evidence, failures: Failures, seed: int, jobs: int | None
    ) -> None:
        self.table, self.evidence, self.seed, self.jobs = table, evidence, seed, jobs
        self.weights: dict[str, float] = {}
        count, numbers = len(table.cells), {cell.line: n for n, cell in enumerate(table.cells)}
        self._crops: list[np.ndarray | None] = [None] * count
        self._shapes, self.usable = np.zeros((count, lavrenko.FEATURES)), np.zeros(count, bool)
        pages, cutter = by_page(table.path, table.cells), _CellCutter(evidence == "lavrenko")
        results = parallel_map(catching(cutter), pages, jobs, forked=True)
        for cells in failures.sift(track(results, "Cutting", len(pages))):
            for cell in failures.sift(cells):
                number = numbers[cell.line]
                self._crops[number], self.usable[number] = cell.writing, True
                if cell.shape_features is not None:
                    self._shapes[number] = cell.shape_features

    @cached_property
    def _images(self) -> CellImages:
        """The spotting features are learnt from the cells' images, with no text."""
        crops = [crop for crop in self._crops if crop is not None]
        vectors = np.zeros((len(self._crops), 1), np.float32)
        if crops and self.evidence != "ctc":
            sample = map(shrunk, crops[:: len(crops) // _MOST_TO_LEARN_FROM + 1])
            parts = [
                Part(chunk, (abs(self.seed), n)) for n, chunk in enumerate(chunked(sample, 100))
            ]
            with sharded(parts, self.jobs, None) as shared:
                features, _ = learn(shared, Design(dimensions=96), self.seed)
            encoded = parallel_map(features.encode, chunked(crops, 100), self.jobs, forked=True)
            vectors = np.zeros((len(self._crops), features.dimensions), np.float32)
            vectors[[crop is not None for crop in self._crops]] = np.vstack([e[0] for e in encoded])
        return CellImages([None if c is None else reader_input(c) for c in self._crops], vectors)

    def _train_readers(
        self, sets: Sequence[Sequence[tuple[np.ndarray, list[str]]]]
    ) -> list[Reader]:
        from htrkit.training.cell_reader import train_readers

        return train_readers(sets, self.seed, cores(self.jobs))

    def propose(self, typed: np.ndarray, wanted: np.ndarray, reading: bool = True) -> Proposals:
        """Without `reading`, no recogniser is trained if there is other evidence."""
        if self.evidence == "lavrenko":
            inked = np.array([crop is not None for crop in self._crops])
            return lavrenko.propose(self.table, typed, wanted, self._shapes, inked)
        reads = self.evidence == "ctc" or (reading and self.evidence == "auto")
        model = Proposer(
            self.table, self._images, self._train_readers if reads else None, self.jobs
        )
        proposals, self.weights = model.propose(typed, wanted)
        return proposals


def fill_table(
    cells: Path,
    failures: Failures,
    *,
    evidence: Evidence = "auto",
    seed: int = 0,
    jobs: int | None = None,
) -> FilledTable:
    """Propose a value for each cell of a CSV file that has no text, from those that have."""
    table = read_table(cells)
    filler, has_text = Filler(table, evidence, failures, seed, jobs), np.array(table.texts) != ""
    typed, wanted = has_text & filler.usable, ~has_text & filler.usable
    if has_text.all():
        log.warning("%s: every cell has its text, so there is nothing to propose", cells)
    for column in np.setdiff1d(table.column_of[wanted], table.column_of[typed]):
        cause = f"column {table.columns[column]!r} has no typed value to learn from"
        failures.add(HtrError(cause, path=cells, fix="type some of its cells"))
        wanted &= table.column_of != column
    proposals = filler.propose(typed, wanted).linked if wanted.any() else {}
    return FilledTable(table, proposals, filler.weights)


def evaluate_table(
    cells: Path,
    failures: Failures,
    folds: int,
    column: str | None = None,
    *,
    evidence: Evidence = "auto",
    seed: int = 0,
    jobs: int | None = None,
) -> dict[str, Any]:
    """How often the proposals are right, on the typed cells of a CSV file: see `cross_validate`."""
    check_range("--folds", folds, 2)
    table = read_table(cells)
    if column is not None and column not in table.columns:
        raise HtrError(f"has no column {column!r}, but {', '.join(table.columns)}", path=cells)
    filler = Filler(table, evidence, failures, seed, jobs)
    typed = (np.array(table.texts) != "") & filler.usable
    quickly = partial(filler.propose, reading=False)
    report = cross_validate(table, typed, filler.propose, quickly, folds, column)
    return report | {"features": evidence}
