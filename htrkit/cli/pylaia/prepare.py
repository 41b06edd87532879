"""htr-prepare."""

from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.result import Result
from htrkit.formats.line_splits import Splits


def prepare(
    transcripts: Path,
    *,
    train: Path,
    valid: Path,
    test: Path | None = None,
    out: Path,
    overwrite: bool = False,
) -> Result:
    """Split transcripts by page into spelled-out tables, lists of lines, and symbols.txt.

    Args:
        transcripts: Rows of `<page>.<line> text`.
        train: A list of the pages to train on.
        valid: A list of the pages to validate on.
        test: A list of the pages to test on.
        out: The folder for the files.
    """
    lists = {"train": train, "valid": valid} | ({"test": test} if test else {})
    splits, failures = Splits.read(transcripts, lists), Failures()
    failures.add(*splits.overlaps())
    if failures.messages:
        return Result({}, failures=failures.messages)
    splits.write(out, overwrite)
    figures = splits.statistics()
    rows = [" " * 14 + "".join(f"{name:>10}" for name in figures)]
    for what in figures["total"]:
        counts = "".join(f"{column[what]:>10,}" for column in figures.values())
        rows.append(f"{what.replace('_', ' '):14}{counts}")
    return Result(figures, "\n".join(rows))
