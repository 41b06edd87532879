"""Cells in their rows and columns, and what is proposed for them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from htrkit.core.errors import HtrError
from htrkit.core.text import normal_text
from htrkit.formats.boxes import BoxRow, read_boxes

BLANK = "<blank>"


class Proposal(NamedTuple):
    text: str
    confidence: float
    runners_up: tuple[str, ...] = ()


class Proposals(NamedTuple):
    """By cell: from its image alone, and with the cells around it."""

    alone: dict[int, Proposal]
    linked: dict[int, Proposal]


@dataclass(frozen=True)
class Table:
    """Cells are numbered as in their file. `grid`, `[rows, columns]`, has those numbers, or -1.

    Pages keep the file's order. Rows run down each page, and columns from the left.
    """

    path: Path
    cells: list[BoxRow]
    texts: list[str]
    columns: list[str]
    grid: np.ndarray
    row_of: np.ndarray
    column_of: np.ndarray

    def name(self, cell: int) -> str:
        return cell_name(self.cells[cell])

    def above(self) -> np.ndarray:
        """For each cell, the nearest one above it in its column, or -1."""
        above = np.full(len(self.cells), -1)
        for column in self.grid.T:
            cells = column[column >= 0]
            above[cells[1:]] = cells[:-1]
        return above


def cell_name(cell: BoxRow) -> str:
    return f"{cell.image.name}, row {cell.others['row']!r}, column {cell.others['column']!r}"


def _ordered(keys: Sequence[Hashable], places: Sequence[float], page: Callable[..., int]) -> dict:
    places_of = defaultdict(list)
    for key, place in zip(keys, places, strict=True):
        places_of[key].append(place)
    order = sorted(places_of, key=lambda key: (page(key), float(np.median(places_of[key]))))
    return {key: number for number, key in enumerate(order)}


def read_table(path: Path) -> Table:
    """A row that cannot be read stops all, since the result stands in for the file."""
    cells = []
    for cell in read_boxes(path, ["row", "column", "text"]):
        if isinstance(cell, HtrError):
            raise cell
        if not cell.others["row"].strip() or not cell.others["column"].strip():
            raise HtrError(f"{cell_name(cell)}: a cell needs both", path=path, line=cell.line)
        cells.append(cell)
    if not cells:
        raise HtrError("has no cells", path=path)
    pages = {key: n for n, key in enumerate(dict.fromkeys((c.image, c.frame) for c in cells))}
    row_keys = [(pages[c.image, c.frame], c.others["row"].strip()) for c in cells]
    spellings: dict[str, str] = {}
    names = (normal_text(cell.others["column"]) for cell in cells)
    column_keys = [spellings.setdefault(name.casefold(), name) for name in names]
    rows = _ordered(row_keys, [cell.box.y for cell in cells], lambda key: key[0])
    columns = _ordered(column_keys, [cell.box.x for cell in cells], lambda key: 0)
    row_of, column_of = np.array(
        [(rows[r], columns[c]) for r, c in zip(row_keys, column_keys, strict=True)]
    ).T
    if len(columns) > 200:
        raise HtrError(f"has {len(columns)} columns, and the limit is 200", path=path)
    grid = np.full((len(rows), len(columns)), -1)
    for number, (cell, row, column) in enumerate(zip(cells, row_of, column_of, strict=True)):
        if grid[row, column] >= 0:
            raise HtrError(f"{cell_name(cell)} is there twice", path=path, line=cell.line)
        grid[row, column] = number
    texts = [BLANK if cell.text.lower() == BLANK else normal_text(cell.text) for cell in cells]
    return Table(path, cells, texts, list(columns), grid, row_of, column_of)


def blank_proposal(table: Table, typed: np.ndarray, inked: np.ndarray) -> Proposal:
    """For a cell with no ink: as sure as the typed cells with none allow."""
    texts = [table.texts[cell] for cell in np.flatnonzero(typed & ~inked)]
    return Proposal(BLANK, (texts.count(BLANK) + 2.94) / (len(texts) + 3))
