"""The HTML sheet on which a register's proposals are accepted or corrected."""

from htrkit.census.filled import FilledTable
from htrkit.core.errors import Failures
from htrkit.formats.boxes import boxes_table
from htrkit.report.html import render, with_script
from htrkit.report.sheets import Tile, fill_in


def cells_sheet(filled: FilledTable, failures: Failures, jobs: int | None) -> bytes:
    """The doubtful cells come first. The sheet holds all the cells, so that it can save them."""
    table, proposals = filled.table, filled.proposals
    order = sorted(proposals, key=lambda cell: proposals[cell].confidence)
    tiles = [Tile(table.cells[cell], table.name(cell)) for cell in order]
    fill_in(tiles, failures, jobs)
    header, rows = boxes_table(filled.without_proposals(), None)
    data = {"header": header, "rows": rows, "name": table.path.with_suffix(".csv").name}
    cells = [(cell, tile, proposals[cell]) for cell, tile in zip(order, tiles, strict=True)]
    return render("cells.html", cells=cells, data=data, **with_script("cells.js"))
