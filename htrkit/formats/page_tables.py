"""The cells of the tables in a PAGE file."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from htrkit.core.page import Points
from htrkit.core.text import normal_text
from htrkit.formats import pagexml, xml


class TableCell(NamedTuple):
    """Tables, rows and columns count from 0."""

    table: int
    row: int
    column: int
    outline: Points
    text: str


def table_cells(path: Path) -> Iterator[TableCell]:
    """Transkribus's `TableCell`s, and the standard's regions with a `TableCellRole`."""
    root = xml.parse(path)
    xml.settle_line_ids(root)
    texts = {line.id: line.text for page in pagexml.read(root) for line in page.lines}
    for number, table in enumerate(root.iter("{*}TableRegion")):
        for cell in table.iterchildren("{*}TableCell", "{*}TextRegion"):
            role = cell.find("{*}Roles/{*}TableCellRole")
            place = (
                (cell.get("row"), cell.get("col"))
                if role is None
                else map(role.get, ("rowIndex", "columnIndex"))
            )
            numbers, outline = xml.numbers(*place), pagexml.outline_of(cell, "Coords")
            if len(numbers) == 2 and outline:
                text = " ".join(texts[line.attrib["id"]] for line in cell.iter("{*}TextLine"))
                yield TableCell(
                    number, int(numbers[0]), int(numbers[1]), outline, normal_text(text)
                )
