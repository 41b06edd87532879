"""Cross-validation by row."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from htrkit.census.table import Proposals, Table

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
        known, tested = (typed & np.isin(table.row_of, own) for own in (others, held))
        found = propose(known, tested & np.isin(table.column_of, table.column_of[known]))
        for cell in np.flatnonzero(tested).tolist():
            column = int(table.column_of[cell])
            examples = int((texts[known & (table.column_of == column)] == texts[cell]).sum())
            alone, linked = (cell in own and own[cell].text == table.texts[cell] for own in found)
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
