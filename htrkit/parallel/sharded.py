"""Data in parts that stay where they were made: in this process, or on a cluster's workers."""

import operator
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from typing import Any, Generic, TypeVar

from htrkit.parallel import parallel_map

T = TypeVar("T")
R = TypeVar("R")
Sums = tuple[Any, ...]


def _add(first: Sums, second: Sums) -> Sums:
    return tuple(map(operator.add, first, second))


class Sharded(ABC, Generic[T]):
    @abstractmethod
    def map(self, function: Callable[[T], R]) -> "Sharded[R]":
        """New parts, which are kept."""

    @abstractmethod
    def sum(self, function: Callable[[T], Sums]) -> Sums:
        """The tuples that `function` makes of the parts, added place by place."""


class _Local(Sharded[T]):
    def __init__(self, parts: Sequence[T], jobs: int | None) -> None:
        self._parts, self._jobs = parts, jobs

    def map(self, function: Callable[[T], R]) -> Sharded[R]:
        parts, jobs = self._parts, self._jobs  # a forked worker has the parts already
        made = parallel_map(lambda n: function(parts[n]), range(len(parts)), jobs, forked=True)
        return _Local(list(made), jobs)

    def sum(self, function: Callable[[T], Sums]) -> Sums:
        return reduce(_add, parallel_map(function, self._parts, self._jobs))


class _OnSpark(Sharded[T]):
    def __init__(self, parts: Any) -> None:
        self._parts = parts

    def map(self, function: Callable[[T], R]) -> Sharded[R]:
        from pyspark import StorageLevel

        from htrkit.parallel.spark import in_folder

        mapped = self._parts.map(partial(in_folder, os.getcwd(), function))
        return _OnSpark(mapped.persist(StorageLevel.MEMORY_AND_DISK))

    def sum(self, function: Callable[[T], Sums]) -> Sums:
        return self._parts.map(function).treeReduce(_add)


@contextmanager
def sharded(items: Sequence[T], jobs: int | None, spark: str | None) -> Iterator[Sharded[T]]:
    """There must be at least one item."""
    if not spark:
        yield _Local(items, jobs)
        return
    from htrkit.parallel.spark import connected

    with connected(spark, jobs) as context:
        yield _OnSpark[T](context.parallelize(items, min(len(items), context.defaultParallelism)))
