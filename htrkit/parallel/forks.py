"""Worker processes that start as copies of this one, with its models already loaded."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

_work: list[Callable[[Any], Any]] = []  # in a worker, its function


def can_have_children() -> bool:
    return not multiprocessing.current_process().daemon


def can_fork() -> bool:
    """A copy of a program with other threads could inherit a lock that is never released."""
    return sys.platform == "linux" and threading.active_count() == 1 and can_have_children()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _start(function: Callable[[Any], Any]) -> None:
    _work.append(function)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _call(item: Any) -> Any:
    return _work[0](item)


@contextmanager
def forked_pool(
    function: Callable[[Any], Any], workers: int
) -> Iterator[Callable[[Any], Future[Any]]]:
    """Gives a function that submits an item. `function` is never pickled."""
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(workers, context, _start, (function,)) as executor:
        yield lambda item: executor.submit(_call, item)
