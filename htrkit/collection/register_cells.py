"""A page's cells: those of its PAGE tables, or else those between its rules."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from htrkit.census.grids import SIDE, Shares, column_shares, ruled_cells
from htrkit.collection.scans import OpenScan
from htrkit.collection.word_sources import WordFinder
from htrkit.core.box import Box
from htrkit.core.errors import HtrError
from htrkit.core.page import Page, Points, bounds
from htrkit.formats.boxes import BoxRow
from htrkit.formats.documents import Source
from htrkit.formats.page_tables import table_cells
from htrkit.imaging.scans import PageImage
from htrkit.parallel import spaced

_PAGES_TO_ASK = 9


def _box(points: Points | np.ndarray) -> Box:
    left, top, right, bottom = (round(float(value)) for value in bounds(points))
    return Box.between(left, top, right, bottom)


def usual_shares(words: WordFinder, sources: Sequence[Source], columns: int) -> np.ndarray | None:
    """Where the rules are on some of the pages that have this many columns."""
    found = []
    for source in spaced(sources, _PAGES_TO_ASK):
        with suppress(HtrError):  # it is reported when its turn comes
            for _, image in words.open(source).pages[:1]:
                found.append(column_shares(image.at_zoom(SIDE / max(image.size))[0], columns))
    fitting = [shares for shares in found if shares is not None]
    return np.median(fitting, axis=0) if fitting else None


@dataclass(frozen=True)
class CellFinder:
    words: WordFinder
    columns: list[str] | None
    header_rows: int
    rows_from: str | None
    usual: Shares

    def _cell(
        self, image: PageImage, box: Box, row: str, column: int, text: str = ""
    ) -> list[BoxRow]:
        if self.columns and not 0 <= column < len(self.columns):
            raise HtrError(f"has a column {column + 1}, but {len(self.columns)} are named")
        name = self.columns[column] if self.columns else str(column + 1)
        return [
            BoxRow(image.path, image.frame, box, {"row": row, "column": name, "text": text})
        ] * (name != "_")

    def _marked(self, scan: OpenScan) -> list[BoxRow]:
        (page, image), rows = scan.pages[0], []
        for cell in sorted(table_cells(scan.source.path)):
            if (number := cell.row - self.header_rows + 1) > 0:
                points = (
                    np.c_[cell.outline, np.ones(len(cell.outline))] @ image.to_pixels(page.size).T
                )
                name = f"{cell.table + 1}-" * bool(cell.table) + str(number)
                rows += self._cell(image, _box(points), name, cell.column, cell.text)
        return rows

    def _ruled(self, scan: OpenScan, page: Page, image: PageImage) -> list[BoxRow]:
        if not self.columns:
            raise HtrError("has no PAGE table", fix="name its ruled columns with --columns")
        grey, factors = image.at_zoom(SIDE / max(image.size))
        lines, key = None, 0
        if self.rows_from:
            found = self.words.layout(scan, page, image, words=False).lines
            lines = [_box(line.polygon * factors) for line in found if line.polygon]
            key = self.columns.index(self.rows_from)
        rows, table = [], ruled_cells(grey, len(self.columns), self.usual, key, lines)
        for number, boxes in enumerate(table[self.header_rows :], 1):
            for column, (x, y, width, height) in enumerate(boxes):
                box = _box([(x, y), (x + width, y + height)] / factors)
                rows += self._cell(image, box, str(number), column)
        return rows

    def __call__(self, source: Source) -> list[BoxRow]:
        scan = self.words.open(source)
        try:
            marked = self._marked(scan) if scan.document and scan.document.format == "page" else []
            return marked or [row for pair in scan.pages for row in self._ruled(scan, *pair)]
        except HtrError as error:
            named = str(error).startswith(str(source.path))
            raise HtrError(str(error), path=None if named else source.path) from error
