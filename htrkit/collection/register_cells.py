"""A page's cells: those of its PAGE tables, or else those between its rules."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from htrkit.census.grids import SIDE, Shares, column_shares, ruled_cells
from htrkit.collection.scans import OpenScan
from htrkit.collection.word_sources import WordFinder, WordInputs
from htrkit.core.box import Box
from htrkit.core.errors import Failures, HtrError
from htrkit.core.page import Page, Points, bounds
from htrkit.core.progress import track
from htrkit.core.ranges import check_range
from htrkit.formats.boxes import BoxRow
from htrkit.formats.documents import Source
from htrkit.formats.page_tables import table_cells
from htrkit.imaging.scans import PageImage
from htrkit.parallel import Lazy, catching, parallel_map, spaced

_PAGES_TO_ASK = 9
_PASSED_OVER = "_"


@dataclass(frozen=True)
class TableShape:
    """What is known of the tables beforehand.

    Args:
        columns: A name for each from the left, `_` for one to pass over; or none, to number them.
        header_rows: Rows to pass over at the top of each table.
        rows_from: If no rules part the rows, the column in which each line of writing starts one.
    """

    columns: tuple[str, ...] = ()
    header_rows: int = 0
    rows_from: str | None = None

    def __post_init__(self) -> None:
        named = [name for name in self.columns if name != _PASSED_OVER]
        for name in named:
            if named.count(name) > 1:
                raise HtrError(f"--columns has {name!r} twice", fix="give each its own name")
        if self.rows_from is not None and self.rows_from not in named:
            choices = ", ".join(named) or "none is named"
            raise HtrError(f"--rows_from must be in --columns ({choices}), not {self.rows_from!r}")
        check_range("--header_rows", self.header_rows, 0)

    @classmethod
    def of(cls, columns: str | None, header_rows: int, rows_from: str | None) -> "TableShape":
        """From the columns' names with commas between them."""
        names = [name.strip() or _PASSED_OVER for name in columns.split(",")] if columns else []
        return cls(tuple(names), header_rows, rows_from)

    def column_name(self, column: int) -> str:
        if not self.columns:
            return str(column + 1)
        if not 0 <= column < len(self.columns):
            raise HtrError(f"has a column {column + 1}, but {len(self.columns)} are named")
        return self.columns[column]


def _box(points: Points | np.ndarray) -> Box:
    left, top, right, bottom = (round(float(value)) for value in bounds(points))
    return Box.between(left, top, right, bottom)


def usual_shares(words: WordFinder, sources: Sequence[Source], columns: int) -> np.ndarray | None:
    """Where the rules are on those of the pages that have this many columns."""
    found = []
    for source in sources:
        with suppress(HtrError):  # it is reported when its turn comes
            for _, image in words.open(source).pages[:1]:
                found.append(column_shares(image.at_zoom(SIDE / max(image.size))[0], columns))
    fitting = [shares for shares in found if shares is not None]
    return np.median(fitting, axis=0) if fitting else None


def _wanted(cells: list[BoxRow]) -> list[BoxRow]:
    return [cell for cell in cells if cell.others["column"] != _PASSED_OVER]


@dataclass(frozen=True)
class CellFinder:
    """A worker's part: from a scan to its cells."""

    words: WordFinder
    shape: TableShape
    usual: Shares

    def _cell(self, image: PageImage, box: Box, row: str, column: int, text: str = "") -> BoxRow:
        others = {"row": row, "column": self.shape.column_name(column), "text": text}
        return BoxRow(image.path, image.frame, box, others)

    def _marked(self, scan: OpenScan) -> list[BoxRow]:
        (page, image), rows = scan.pages[0], []
        for cell in sorted(table_cells(scan.source.path)):
            if (number := cell.row - self.shape.header_rows + 1) > 0:
                points = (
                    np.c_[cell.outline, np.ones(len(cell.outline))] @ image.to_pixels(page.size).T
                )
                name = f"{cell.table + 1}-{number}" if cell.table else str(number)
                rows.append(self._cell(image, _box(points), name, cell.column, cell.text))
        return _wanted(rows)

    def _ruled(self, scan: OpenScan, page: Page, image: PageImage) -> list[BoxRow]:
        if not self.shape.columns:
            raise HtrError("has no PAGE table", fix="name its ruled columns with --columns")
        grey, factors = image.at_zoom(SIDE / max(image.size))
        lines, key = None, 0
        if self.shape.rows_from:
            found = self.words.layout(scan, page, image, words=False).lines
            lines = [_box(line.polygon * factors) for line in found if line.polygon]
            key = self.shape.columns.index(self.shape.rows_from)
        rows, table = [], ruled_cells(grey, len(self.shape.columns), self.usual, key, lines)
        for number, boxes in enumerate(table[self.shape.header_rows :], 1):
            for column, (x, y, width, height) in enumerate(boxes):
                box = _box([(x, y), (x + width, y + height)] / factors)
                rows.append(self._cell(image, box, str(number), column))
        return _wanted(rows)

    def __call__(self, source: Source) -> list[BoxRow]:
        scan = self.words.open(source)
        try:
            marked = self._marked(scan) if scan.document and scan.document.format == "page" else []
            return marked or [row for pair in scan.pages for row in self._ruled(scan, *pair)]
        except HtrError as error:
            named = str(error).startswith(str(source.path))
            raise HtrError(str(error), path=None if named else source.path) from error


def find_cells(
    inputs: WordInputs, shape: TableShape, failures: Failures, jobs: int | None = None
) -> list[BoxRow]:
    """The cells of every page's tables, with `row`, `column`, and a PAGE table's `text`."""
    sources, words = inputs.scans(failures), inputs.finder()
    usual = Lazy(partial(usual_shares, words, spaced(sources, _PAGES_TO_ASK), len(shape.columns)))
    results = parallel_map(catching(CellFinder(words, shape, usual)), sources, jobs, forked=True)
    pages = failures.sift(track(results, "Pages", len(sources)))
    return [cell for cells in pages for cell in cells]
