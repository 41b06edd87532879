"""A table with its proposals, as rows of cells or as one record for each of its rows."""

from dataclasses import dataclass, replace
from pathlib import Path

from htrkit.census.table import BLANK, Proposal, Table
from htrkit.formats.boxes import BoxRow, image_name
from htrkit.formats.spreadsheets import csv_text

_ADDED_COLUMNS = "proposal", "confidence", "runners_up"


@dataclass(frozen=True)
class FilledTable:
    """`proposals` are by cell. `weights` says how much each kind of evidence counted."""

    table: Table
    proposals: dict[int, Proposal]
    weights: dict[str, float]

    @property
    def typed(self) -> int:
        """How many cells have a person's text."""
        return sum(text != "" for text in self.table.texts)

    def with_proposals(self) -> list[BoxRow]:
        """Every cell, with three more columns. Its `text` is as it was."""
        rows = []
        for number, cell in enumerate(self.table.cells):
            added = "", "", ""
            if proposal := self.proposals.get(number):
                added = proposal.text, f"{proposal.confidence:.4f}", " | ".join(proposal.runners_up)
            others = cell.others | dict(zip(_ADDED_COLUMNS, added, strict=True))
            rows.append(replace(cell, others=others))
        return rows

    def without_proposals(self) -> list[BoxRow]:
        """Every cell, without those columns even if an earlier run had put them in its file."""
        return [
            replace(cell, others={k: v for k, v in cell.others.items() if k not in _ADDED_COLUMNS})
            for cell in self.table.cells
        ]

    def _value(self, cell: int) -> str:
        """Empty for a blank cell, and for one that its row lacks."""
        if cell < 0:
            return ""
        text = self.proposals[cell].text if cell in self.proposals else self.table.cells[cell].text
        return "" if text.lower() == BLANK else text

    def records(self, beside: Path) -> bytes:
        """The CSV file `beside`: each row's values, which are proposed, and how surely."""
        table = self.table
        rows: list[list[object]] = [["image", "row", *table.columns, "proposed", "confidence"]]
        for cells in table.grid.tolist():
            any_cell = table.cells[max(cells)]
            page = image_name(any_cell.image, beside)
            if any_cell.frame:
                page += f"#{any_cell.frame + 1}"
            proposed = {
                column: self.proposals[cell].confidence
                for column, cell in zip(table.columns, cells, strict=True)
                if cell in self.proposals
            }
            values, lowest = map(self._value, cells), round(min(proposed.values(), default=1), 3)
            rows.append([page, any_cell.others["row"], *values, " | ".join(proposed), lowest])
        return csv_text(rows).encode()
