"""Cross-validation by row."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from htrkit.census.table import Proposals, Table
from htrkit.core.errors import HtrError
from htrkit.core.progress import track

Propose = Callable[[np.ndarray, np.ndarray], Proposals]  # from masks of typed and wanted cells


class Trial(NamedTuple):
    """One cell's test. `examples` is how often its value was in its column's training rows."""

    column: int
    examples: int
    alone: bool
    linked: bool
    confidence: float


def trials(
    table: Table, typed: np.ndarray, propose: Propose, folds: int, most_rows: int | None = None
) -> Iterator[Trial]:
    """Each fold is a run of rows. With `most_rows`, only so many of the nearest others teach."""
    rows, texts = np.unique(table.row_of[typed]), np.array(table.texts)
    for held in np.array_split(rows, folds):
        others = np.setdiff1d(rows, held)
        others = others[np.argsort(np.abs(others - held.mean()), kind="stable")[:most_rows]]
        known, tested = (typed & np.isin(table.row_of, part) for part in (others, held))
        found = propose(known, tested & np.isin(table.column_of, table.column_of[known]))
        for cell in np.flatnonzero(tested).tolist():
            column = int(table.column_of[cell])
            examples = int((texts[known & (table.column_of == column)] == texts[cell]).sum())
            alone, linked = (
                cell in proposals and proposals[cell].text == table.texts[cell]
                for proposals in found
            )
            confidence = found.linked[cell].confidence if cell in found.linked else 0
            yield Trial(column, examples, alone, linked, confidence)


def _percent(values: Sequence[bool]) -> float | None:
    return 100 * sum(values) / len(values) if values else None


def scores(tried: Sequence[Trial]) -> dict[str, Any]:
    """In percent. A value that is not in the training rows counts, but for `to_correct_seen`."""
    sure = sorted(tried, key=lambda trial: -trial.confidence)[: (len(tried) + 1) // 2]
    return {
        "cells": len(tried),
        "accuracy": _percent([trial.linked for trial in tried]),
        "accuracy_without_hmm": _percent([trial.alone for trial in tried]),
        "seen_cells": sum(trial.examples > 0 for trial in tried),
        "to_correct_seen": _percent([not trial.linked for trial in tried if trial.examples]),
        "accuracy_unseen": _percent([trial.linked for trial in tried if not trial.examples]),
        "accuracy_confident_half": _percent([trial.linked for trial in sure]),
        "mean_confidence": 100 * float(np.mean([trial.confidence for trial in tried] or [0])),
    }


def _most_varied_column(table: Table, typed: np.ndarray) -> str:
    texts = np.array(table.texts)
    counts = [len(set(texts[typed & (table.column_of == n)])) for n in range(len(table.columns))]
    return table.columns[int(np.argmax(counts))]


def cross_validate(
    table: Table,
    typed: np.ndarray,
    propose: Propose,
    propose_quickly: Propose,
    folds: int,
    column: str | None,
) -> dict[str, Any]:
    """The scores of all `typed` cells and of each column, and two learning curves.

    The curves come from `propose_quickly`. One is of all columns, and one of `column`, which by
    default is that with the most values.
    """
    rows = len(set(table.row_of[typed]))
    if rows < folds:
        cause = f"has {rows} typed rows, so it cannot make {folds} folds"
        raise HtrError(cause, path=table.path, fix="type more rows, or lower --folds")
    column = column or _most_varied_column(table, typed)

    def scores_of(name: str, tried: Sequence[Trial]) -> dict[str, Any]:
        number = table.columns.index(name)
        return scores([trial for trial in tried if trial.column == number])

    tried = list(track(trials(table, typed, propose, folds), "Testing", int(typed.sum())))
    most_rows = rows - math.ceil(rows / folds)
    sizes = sorted({max(round(most_rows / share), 1) for share in (16, 8, 4, 2, 1)})
    runs = {size: list(trials(table, typed, propose_quickly, folds, size)) for size in sizes}
    return scores(tried) | {
        "folds": folds,
        "columns": {name: scores_of(name, tried) for name in table.columns},
        "learning_curve": {size: scores(run) for size, run in runs.items()},
        "column": column,
        "column_learning_curve": {size: scores_of(column, run) for size, run in runs.items()},
    }
