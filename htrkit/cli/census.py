"""htr-census."""

from collections.abc import Sequence
from pathlib import Path

from htrkit.census.options import Evidence
from htrkit.core.errors import Failures
from htrkit.core.files import refuse_existing, refuse_foreign, write_bytes
from htrkit.core.result import Result
from htrkit.formats.boxes import boxes_table
from htrkit.formats.results import deliver


def fill(
    cells: Path,
    *,
    features: Evidence = "auto",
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
        features: spotting compares a cell with the typed ones, ctc reads it with a recogniser
            trained on them, and auto weighs both. lavrenko is a simple baseline: a Gaussian on 25
            measures of a word's shape, and a hidden Markov model along each row.
        html: A sheet on which to accept or correct the proposals, the doubtful first.
        table: A CSV file with one row for each record.
        out: A file for the cells.
    """
    from htrkit.report.cells import cells_sheet
    from htrkit.report.html import SIGNATURE
    from htrkit.training.registers import fill_table

    for path in filter(None, (out, table)):
        refuse_existing(path, overwrite)
    if html:
        refuse_foreign(html, SIGNATURE, overwrite)
    failures = Failures()
    filled = fill_table(cells, failures, evidence=features, seed=seed, jobs=jobs)
    if html:
        write_bytes(html, cells_sheet(filled, failures, jobs))
    if table:
        write_bytes(table, filled.records(table))
    figures = {"typed": filled.typed, "proposed": len(filled.proposals), "weights": filled.weights}
    return deliver(figures, *boxes_table(filled.with_proposals(), out), out, failures)


def evaluate(
    cells: Path,
    *,
    out: Path,
    folds: int = 5,
    column: str | None = None,
    features: Evidence = "auto",
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Measure how often htr-census fill is right, by cross-validation on the typed rows.

    Draws the accuracy with and without the cells around ("the HMM"), by column, and against the
    number of typed rows.

    Args:
        cells: A CSV file of boxes with `row`, `column` and `text`.
        out: A folder for the charts and report.json.
        folds: Runs of rows, each of which is tested once.
        column: The one with a learning curve of its own; by default that with the most values.
        features: As for htr-census fill.
    """
    from htrkit.report.census import write_report
    from htrkit.training.registers import evaluate_table

    refuse_existing(out / "report.json", overwrite)
    failures = Failures()
    report = evaluate_table(cells, failures, folds, column, evidence=features, seed=seed, jobs=jobs)
    write_report(out, report)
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
    from htrkit.collection.register_cells import TableShape, find_cells
    from htrkit.collection.word_sources import WordInputs

    shape = TableShape.of(columns, header_rows, rows_from)
    if out:
        refuse_existing(out, overwrite)
    inputs, failures = WordInputs(scans, segmenter, ignore_layout, only, images), Failures()
    rows = find_cells(inputs, shape, failures, jobs)
    table = boxes_table(rows, out, ["row", "column", "text"])
    return deliver({"cells": len(rows)}, *table, out, failures)
