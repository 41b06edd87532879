"""What every command returns, and what it may know of the program that called it."""

import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any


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


def time_of_start() -> float:
    """When the command began, on `time.monotonic`; for a call from Python, now."""
    invocation = INVOCATION.get()
    return invocation.started if invocation else time.monotonic()
