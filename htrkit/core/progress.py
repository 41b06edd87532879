"""A progress bar with the time left, on stderr, and only on a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def bar(description: str, total: float | None, show: bool = True) -> Iterator[Callable[..., None]]:
    """Gives a function that takes the keywords of `rich.progress.Progress.update`."""
    if not (show and sys.stderr.isatty()):
        yield lambda **changes: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(file=sys.stderr)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        task = progress.add_task(description, total=total)
        yield lambda **changes: progress.update(task, **changes)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    with bar(description, total) as update:
        for item in items:
            yield item
            update(advance=1)
