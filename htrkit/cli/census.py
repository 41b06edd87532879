"""htr-census."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import refuse_existing, refuse_foreign, write_bytes
from htrkit.core.progress import track
from htrkit.core.result import Result
from htrkit.formats.boxes import BoxRow, boxes_table, image_name
from htrkit.formats.results import deliver
from htrkit.formats.spreadsheets import csv_text
from htrkit.parallel import Lazy, catching, parallel_map

if TYPE_CHECKING:
    from htrkit.census.table import Proposal, Table

_ADDED = "proposal", "confidence", "runners_up"


def _records(table: "Table", found: "dict[int, Proposal]", path: Path) -> bytes:
    """One row for each record, with the proposals in place and the lowest of their confidences."""
    from htrkit.census.table import BLANK

    rows: list[list[object]] = [["image", "row", *table.columns, "proposed", "confidence"]]
    for cells in table.grid.tolist():
        first = table.cells[max(cells)]
        texts = [found[c].text if c in found else table.cells[c].text * (c >= 0) for c in cells]
        proposed = [name for name, cell in zip(table.columns, cells, strict=True) if cell in found]
        lowest = min((found[cell].confidence for cell in cells if cell in found), default=1)
        place = image_name(first.image, path) + f"#{first.frame + 1}" * bool(first.frame)
        values = ("" if text.lower() == BLANK else text for text in texts)
        rows.append([place, first.others["row"], *values, " | ".join(proposed), round(lowest, 3)])
    return csv_text(rows).encode()


def _sheet(
    table: "Table", found: "dict[int, Proposal]", failures: Failures, jobs: int | None
) -> bytes:
    from htrkit.report.html import render, with_script
    from htrkit.report.sheets import Tile, fill_in

    order = sorted(found, key=lambda cell: found[cell].confidence)
    tiles = [Tile(table.cells[cell], table.name(cell)) for cell in order]
    fill_in(tiles, failures, jobs)
    bare = [
        replace(c, others={k: v for k, v in c.others.items() if k not in _ADDED})
        for c in table.cells
    ]
    header, rows = boxes_table(bare, None)
    data = {"header": header, "rows": rows, "name": table.path.with_suffix(".csv").name}
    cells = [(cell, tile, found[cell]) for cell, tile in zip(order, tiles, strict=True)]
    return render("cells.html", cells=cells, data=data, **with_script("cells.js"))


def fill(
    cells: Path,
    *,
    features: Literal["auto", "spotting", "ctc", "lavrenko"] = "auto",
    html: Path | None = None,
    table: Path | None = None,
    out: Path | None = None,
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Propose a value for each cell with no text, from the cells that are typed.

    Prints the cells with `proposal`, `confidence` and `runners_up`. Their `text` is not changed.

    Args:
        cells: A CSV file of boxes with `row`, `column` and `text`.
        features: auto weighs the spotting features and a recogniser by validation. lavrenko is
            the paper's model.
        html: A sheet on which to accept or correct the proposals, the doubtful first.
        table: A CSV file with one row for each record.
        out: A file for the cells.
    """
    import numpy as np

    from htrkit.census.table import read_table
    from htrkit.report.html import SIGNATURE
    from htrkit.training.registers import Filler

    for path in filter(None, (out, table)):
        refuse_existing(path, overwrite)
    if html:
        refuse_foreign(html, SIGNATURE, overwrite)
    own, failures = read_table(cells), Failures()
    filler, has_text = Filler(own, features, failures, seed, jobs), np.array(own.texts) != ""
    typed, wanted = has_text & filler.usable, ~has_text & filler.usable
    if has_text.all():
        log.warning("%s: every cell has its text, so there is nothing to propose", cells)
    for column in np.setdiff1d(own.column_of[wanted], own.column_of[typed]):
        cause = f"column {own.columns[column]!r} has no typed value to learn from"
        failures.add(HtrError(cause, path=cells, fix="type some of its cells"))
        wanted &= own.column_of != column
    found = filler.propose(typed, wanted).linked if wanted.any() else {}
    rows = []
    for number, cell in enumerate(own.cells):
        text, chance, others = found.get(number, ("", None, ()))
        added = text, "" if chance is None else f"{chance:.4f}", " | ".join(others)
        rows.append(replace(cell, others=cell.others | dict(zip(_ADDED, added, strict=True))))
    if html:
        write_bytes(html, _sheet(own, found, failures, jobs))
    if table:
        write_bytes(table, _records(own, found, table))
    figures = {"typed": int(has_text.sum()), "proposed": len(found), "weights": filler.weights}
    return deliver(figures, *boxes_table(rows, out), out, failures)


def evaluate(
    cells: Path,
    *,
    out: Path,
    folds: int = 5,
    column: str | None = None,
    features: Literal["auto", "spotting", "ctc", "lavrenko"] = "auto",
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Cross-validate on the typed cells, by row, and draw the paper's four charts.

    Args:
        cells: A CSV file of boxes with `row`, `column` and `text`.
        out: A folder for the charts and report.json.
        folds: Runs of rows, each of which is tested once.
        column: The one with a learning curve of its own; by default that with the most values.
        features: As for htr-census fill.
    """
    import numpy as np

    from htrkit.census.evaluation import scores, trials
    from htrkit.census.table import read_table
    from htrkit.report.census import accuracy_bars, learning_chart
    from htrkit.training.registers import Filler

    refuse_existing(out / "report.json", overwrite)
    table, failures = read_table(cells), Failures()
    if column is not None and column not in table.columns:
        raise HtrError(f"has no column {column!r}, but {', '.join(table.columns)}", path=cells)
    filler, texts = Filler(table, features, failures, seed, jobs), np.array(table.texts)
    typed = (texts != "") & filler.usable
    if not 2 <= folds <= (rows := len(set(table.row_of[typed]))):
        raise HtrError(f"has {rows} typed rows, so it cannot make {folds} folds", path=cells)
    varieties = [len(set(texts[typed & (table.column_of == n)])) for n in range(len(table.columns))]
    chosen = table.columns.index(column) if column else int(np.argmax(varieties))
    tried = list(track(trials(table, typed, filler.propose, folds), "Testing", int(typed.sum())))
    most, quick = rows + -rows // folds, partial(filler.propose, reading=False)
    sizes = sorted({max(round(most / share), 1) for share in (16, 8, 4, 2, 1)})
    runs = {size: list(trials(table, typed, quick, folds, size)) for size in sizes}
    columns = {
        name: scores([t for t in tried if t.column == n]) for n, name in enumerate(table.columns)
    }
    curve = {size: scores(own) for size, own in runs.items()}
    its_curve = {size: scores([t for t in own if t.column == chosen]) for size, own in runs.items()}
    note, name = ", with no recogniser" * (features == "auto"), table.columns[chosen]
    report = scores(tried) | {"features": features, "folds": folds, "columns": columns}
    report |= {"learning_curve": curve, "column": name, "column_learning_curve": its_curve}
    files = {
        "accuracy.png": accuracy_bars({"all cells": report}, f"{folds} folds by row"),
        "columns.png": accuracy_bars(columns, "By column"),
        "learning.png": learning_chart(curve, f"All columns{note}"),
        "learning-column.png": learning_chart(its_curve, f"Column {name}{note}"),
        "report.json": json.dumps(report, allow_nan=False).encode(),
    }
    for file, content in files.items():
        write_bytes(out / file, content)
    text = "{accuracy:.1f}% of {cells} cells are right; {accuracy_without_hmm:.1f}% without the HMM"
    return Result(report, text.format(**report) + f". The charts are in {out}", failures.messages)


def cells(
    scans: Sequence[Path],
    *,
    columns: str | None = None,
    header_rows: int = 0,
    rows_from: str | None = None,
    segmenter: Path | None = None,
    ignore_layout: bool = False,
    only: Path | None = None,
    images: Path | None = None,
    out: Path | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
) -> Result:
    """Find the cells of ruled tables on scans, or take them from PAGE tables, and print them.

    Args:
        columns: A name for each column from the left, and _ for each to pass over, as in
            no,name,_,age. A PAGE table's are numbered by default.
        header_rows: Rows to pass over at the top of each table.
        rows_from: For a table with no rules between its rows: the column in which each line of
            writing starts a row.
        out: A file for the cells.
    """
    from htrkit.collection.register_cells import CellFinder, usual_shares
    from htrkit.collection.scans import find_scans
    from htrkit.collection.word_sources import WordFinder
    from htrkit.formats.documents import select
    from htrkit.layout.pages import Segmenter

    names = [name.strip() or "_" for name in columns.split(",")] if columns else None
    named = [name for name in names or () if name != "_"]
    if len(set(named)) < len(named) or rows_from not in (None, *named) or header_rows < 0:
        raise HtrError("each of --columns needs a name of its own, and --rows_from one of them")
    if out:
        refuse_existing(out, overwrite)
    failures = Failures()
    sources = select(find_scans(scans, failures, images, layouts=not ignore_layout), only)
    words = WordFinder(Lazy(partial(Segmenter, segmenter)), images)
    usual = Lazy(partial(usual_shares, words, sources, len(names or ())))
    finder = CellFinder(words, names, header_rows, rows_from, usual)
    results = parallel_map(catching(finder), sources, jobs, forked=True)
    rows: list[BoxRow] = []
    for own in failures.sift(track(results, "Pages", len(sources))):
        rows += own
    table = boxes_table(rows, out, ["row", "column", "text"])
    return deliver({"cells": len(rows)}, *table, out, failures)
