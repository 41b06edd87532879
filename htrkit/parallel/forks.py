"""Worker processes that start as copies of this one, with its models already loaded."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

_work: list[Callable[[Any], Any]] = []  # in a worker, its function


def can_fork() -> bool:
    """A copy of a program with other threads could inherit a lock that is never released."""
    alone = threading.active_count() == 1 and not multiprocessing.current_process().daemon
    return sys.platform == "linux" and alone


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


def fork_pool(
    function: Callable[[Any], Any], workers: int
) -> tuple[ProcessPoolExecutor, Callable[[Any], Any]]:
    """A pool, and what to submit in the place of `function`, which is never pickled."""
    context = multiprocessing.get_context("fork")
    return ProcessPoolExecutor(workers, context, _start, (function,)), _call
