"""A progress bar with the time left, on stderr, and only on a terminal."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")
_REFRESH_SECONDS = 0.1


@contextmanager
def bar(description: str, total: float | None, show: bool = True) -> Iterator[Callable[..., None]]:
    """Gives a function that takes the keywords of `rich.progress.Progress.update`."""
    if not (show and sys.stderr.isatty()):
        yield lambda **changes: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(file=sys.stderr)
    # Without a thread of its own, which would keep the pool from forking.
    progress = Progress(
        console=console, auto_refresh=False, transient=True, redirect_stdout=sys.stdout.isatty()
    )
    task, shown = progress.add_task(description, total=total), 0.0

    def update(**changes: Any) -> None:
        nonlocal shown
        due = time.monotonic() - shown > _REFRESH_SECONDS
        shown = time.monotonic() if due else shown
        progress.update(task, refresh=due, **changes)

    with progress:
        yield update


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    with bar(description, total) as update:
        for item in items:
            yield item
            update(advance=1)
