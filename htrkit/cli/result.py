"""What every command returns, and what it may know of the program that called it."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from htrkit.core.errors import Failures
from htrkit.core.files import write_bytes
from htrkit.formats.spreadsheets import csv_text


@dataclass(frozen=True)
class Result:
    """`figures` is what `--json` prints, and `text` what is printed otherwise.

    `failures` has a message for each input that could not be done. The rest were.
    """

    figures: dict[str, Any]
    text: str = ""
    failures: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Invocation:
    """`started` is on `time.monotonic`; `config` gives the resolved arguments as YAML."""

    started: float
    json: bool
    config: Callable[[], str]


# None when a command's function is called from Python.
INVOCATION: ContextVar[Invocation | None] = ContextVar("invocation", default=None)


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
