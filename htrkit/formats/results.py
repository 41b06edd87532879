"""The result of a job that makes a table."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from htrkit.core.errors import Failures
from htrkit.core.files import write_bytes
from htrkit.core.result import Result
from htrkit.formats.spreadsheets import csv_text


def deliver(
    figures: dict[str, Any],
    header: Sequence[str],
    rows: Sequence[Sequence[object]],
    out: Path | None,
    failures: Failures,
) -> Result:
    """The result of a command that makes a CSV table. Without `out`, its figures hold the rows."""
    text = csv_text([header, *rows])
    if out:
        write_bytes(out, text.encode())
        return Result(figures, f"{len(rows)} rows in {out}", failures.messages)
    named = [dict(zip(header, row, strict=True)) for row in rows]
    return Result(figures | {"rows": named}, text.removesuffix("\n"), failures.messages)
