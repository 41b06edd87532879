"""The one pool: an ordered, lazy map over threads, over forked processes, or on Spark.

Threads suit work that is nearly all in OpenCV, Pillow, onnxruntime or torch, which release the
interpreter's lock. A page also takes much Python, and there threads would wait for each other.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import Any, Generic, TypeVar

from htrkit.core.errors import HtrError, out_of_memory

T = TypeVar("T")
R = TypeVar("R")
# How torchrun, Lightning and SLURM tell a process which one it is.
RANK_VARIABLES = ("RANK", "LOCAL_RANK", "NODE_RANK", "SLURM_PROCID")


def cores(jobs: int | None = None) -> int:
    """`jobs`, or else how many cores this process may use."""
    if jobs is not None and jobs < 1:
        raise HtrError(f"--jobs must be at least 1, not {jobs}")
    if jobs is None and hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return jobs or os.cpu_count() or 1


def chunked(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def spaced(items: Sequence[T], count: int) -> list[T]:
    """At most `count` items, evenly spaced from the first on."""
    count = min(count, len(items))
    return [items[number * len(items) // count] for number in range(count)]


def catching(function: Callable[[T], R]) -> Callable[[T], R | HtrError]:
    """`function`, returning the error for a bad input instead of raising it."""

    def attempt(item: T) -> R | HtrError:
        try:
            return function(item)
        except HtrError as error:
            return error.with_traceback(None)
        except MemoryError:
            return out_of_memory(item)

    return attempt


def _pool(
    function: Callable[[T], R], workers: int, forked: bool
) -> tuple[Executor, Callable[[T], R]]:
    if forked and workers > 1:
        from htrkit.parallel.forks import can_fork, fork_pool

        if can_fork():
            return fork_pool(function, workers)
    return ThreadPoolExecutor(max(workers, 1)), function


def parallel_map(
    function: Callable[[T], R], items: Iterable[T], jobs: int | None = None, forked: bool = False
) -> Iterator[R]:
    """Results in the order of `items`, of which only a few are ever read ahead.

    With `forked` it may run in other processes. Items and results are then pickled, and whatever
    else `function` changes in memory is lost.
    """
    first = list(islice(items := iter(items), cores(jobs)))
    workers, pending = len(first), deque[Future[R]]()
    pool, function = _pool(function, workers, forked)
    try:
        for item in chain(first, items):
            pending.append(pool.submit(function, item))
            if len(pending) > 3 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor as error:
        cause = "a worker process was killed, perhaps for lack of memory"
        raise HtrError(cause, fix="try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def map_anywhere(
    function: Callable[[T], R],
    items: Iterable[T],
    jobs: int | None,
    spark: str | None,
    forked: bool = True,
) -> Generator[R | HtrError, None, None]:
    """`parallel_map`, or the same on the cluster of a Spark master."""
    if spark:
        from htrkit.parallel.spark import spark_map

        yield from spark_map(function, items, spark, jobs)
    else:
        yield from parallel_map(function, items, jobs, forked)


class Lazy(Generic[T]):
    """A value that is made when it is first called for, once in each process.

    Pickled for a Spark worker, it travels as its recipe alone.
    """

    def __init__(self, make: Callable[[], T]) -> None:
        self._make, self._token = make, os.urandom(16)
        self._made: list[T] = []
        self._lock = threading.Lock()

    def __call__(self) -> T:
        with self._lock:
            if not self._made:
                self._made.append(self._make())
        return self._made[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self._token, self._make)


_RECEIVED: dict[bytes, Lazy[Any]] = {}


def _received(token: bytes, make: Callable[[], T]) -> Lazy[T]:
    return _RECEIVED.setdefault(token, Lazy(make))


def process_rank() -> int:
    """0 in the process that writes; more in the others of a distributed run."""
    values = (os.environ.get(name, "") for name in RANK_VARIABLES)
    return max(int(value) if value.isdigit() else 0 for value in values)
