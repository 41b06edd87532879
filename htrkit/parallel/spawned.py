"""Worker processes that start afresh, for programs that cannot fork: notebooks, servers, Windows.

loky starts them without running the caller's script again, and keeps them for the next job.
"""

import logging
import os
import queue
import signal
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import lru_cache
from logging.handlers import QueueHandler
from pathlib import Path
from typing import Any

import cloudpickle
from loky import get_reusable_executor

from htrkit.core.errors import log
from htrkit.core.process import PROGRAM_ENVIRONMENT, configure_program

_IDLE_SECONDS = 120  # after which a worker ends, also one whose parent was killed
Logged = tuple[Any, list[logging.LogRecord]]


def _start() -> None:
    configure_program()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    log.propagate = False


@lru_cache(2)
def _load(path: Path) -> Callable[[Any], Any]:
    return cloudpickle.loads(path.read_bytes())


def _call(path: Path, folder: str, level: int, item: Any) -> Logged:
    os.chdir(folder)
    records: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
    log.handlers = [QueueHandler(records)]
    log.setLevel(level)
    result = _load(path)(item)
    return result, [records.get() for _ in range(records.qsize())]


def result_of(future: "Future[Logged]") -> Any:
    """What the worker logged meanwhile is logged here."""
    result, records = future.result()
    for record in records:
        log.handle(record)
    return result


@contextmanager
def spawned_pool(
    function: Callable[[Any], Any], workers: int
) -> Iterator[Callable[[Any], "Future[Logged]"]]:
    """Gives a function that submits an item. Each worker reads `function` once, from a file."""
    executor = get_reusable_executor(
        workers, timeout=_IDLE_SECONDS, initializer=_start, env=PROGRAM_ENVIRONMENT
    )
    with tempfile.TemporaryDirectory(prefix="htrkit-") as folder:  # which only this user can read
        (path := Path(folder, "job")).write_bytes(cloudpickle.dumps(function))
        place, level = os.getcwd(), log.getEffectiveLevel()
        yield lambda item: executor.submit(_call, path, place, level, item)
