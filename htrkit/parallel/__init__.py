"""The one pool: an ordered, lazy map over threads, over processes, or on Spark.

Threads suit work that is nearly all in OpenCV, Pillow, onnxruntime or torch, which release the
interpreter's lock. A page also takes much Python, and there threads would wait for each other.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, Generic, NamedTuple, TypeVar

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


class _Pool(NamedTuple):
    submit: Callable[[Any], Future[Any]]
    result_of: Callable[[Future[Any]], Any] = Future.result


@contextmanager
def _pool(function: Callable[[T], R], workers: int, processes: bool) -> Iterator[_Pool]:
    if processes and workers > 1:
        from htrkit.parallel import forks

        if forks.can_fork():
            with forks.forked_pool(function, workers) as submit:
                yield _Pool(submit)
            return
        if forks.can_have_children():
            from htrkit.parallel import spawned

            with spawned.spawned_pool(function, workers) as submit:
                yield _Pool(submit, spawned.result_of)
            return
    with ThreadPoolExecutor(max(workers, 1)) as threads:
        yield _Pool(lambda item: threads.submit(function, item))


def parallel_map(
    function: Callable[[T], R], items: Iterable[T], jobs: int | None = None, forked: bool = False
) -> Iterator[R]:
    """Results in the order of `items`, of which only a few are ever read ahead.

    With `forked` it runs in other processes: forks, or fresh ones where forking is unsafe. Items,
    results and `function` itself must then pickle, and whatever it changes in memory is lost.
    """
    first = list(islice(items := iter(items), cores(jobs)))
    workers, pending = len(first), deque[Future[Any]]()
    with _pool(function, workers, forked) as pool:
        try:
            for item in chain(first, items):
                pending.append(pool.submit(item))
                if len(pending) > 3 * workers:
                    yield pool.result_of(pending.popleft())
            while pending:
                yield pool.result_of(pending.popleft())
        except BrokenExecutor as error:
            cause = "a worker process was killed, perhaps for lack of memory"
            raise HtrError(cause, fix="try fewer --jobs") from error
        finally:
            wait([future for future in pending if not future.cancel()])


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

    Pickled for a worker, it travels as its recipe alone.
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
_MOST_RECEIVED = 8


def _received(token: bytes, make: Callable[[], T]) -> Lazy[T]:
    """A worker outlives its jobs, so it keeps only the values that came last."""
    _RECEIVED[token] = lazy = _RECEIVED.pop(token, None) or Lazy(make)
    if len(_RECEIVED) > _MOST_RECEIVED:
        del _RECEIVED[next(iter(_RECEIVED))]
    return lazy


def process_rank() -> int:
    """0 in the process that writes; more in the others of a distributed run."""
    values = (os.environ.get(name, "") for name in RANK_VARIABLES)
    return max(int(value) if value.isdigit() else 0 for value in values)
