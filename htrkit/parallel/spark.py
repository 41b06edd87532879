"""Running the same functions on a Spark cluster, whose workers see the driver's files."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from htrkit.core.errors import HtrError
from htrkit.core.process import PROGRAM_ENVIRONMENT

if TYPE_CHECKING:
    from pyspark import SparkContext

T = TypeVar("T")
R = TypeVar("R")
_ITEMS_A_TASK, _TASKS_A_CORE = 8, 4


def _last_words(error: BaseException) -> str:
    """The cause, without the Java and Python stacks around it."""
    lines = [line for line in str(error).splitlines() if line[:1].strip() and ":" in line]
    return ([line for line in lines if "Error: " in line] or lines or [str(error)])[-1][-300:]


def in_folder(folder: str, function: Callable[[T], R], item: T) -> R:
    """Relative paths must mean on a worker what they mean on the driver."""
    with contextlib.chdir(folder):
        return function(item)


@contextlib.contextmanager
def connected(master: str, jobs: int | None = None) -> Iterator["SparkContext"]:
    """A context whose workers are known to have htrkit. One that is open already is shared."""
    try:
        from py4j.protocol import Py4JError
        from pyspark import SparkConf, SparkContext
        from pyspark.errors import PySparkException
    except ModuleNotFoundError as error:
        raise HtrError("PySpark is missing", fix="install htrkit with its spark extra") from error
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    settings = {
        "spark.app.name": "htrkit",
        "spark.ui.enabled": "false",  # it would show the job to the whole network
        "spark.log.level": "ERROR",
        **{f"spark.executorEnv.{name}": value for name, value in PROGRAM_ENVIRONMENT.items()},
    } | ({"spark.cores.max": str(jobs)} if jobs else {})
    if master.startswith("local"):
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    shared = SparkContext._active_spark_context
    try:
        SparkContext._ensure_initialized()  # only then does a SparkConf hold spark-defaults.conf
        conf = SparkConf().setMaster(master).set("spark.ui.showConsoleProgress", "false")
        for key, value in settings.items():
            conf.setIfMissing(key, value)
        context = shared or SparkContext(conf=conf)
    except (Py4JError, PySparkException) as error:
        fix = "check the master's address, and that Java 17 or later is installed"
        raise HtrError(f"cannot start Spark on {master}: {_last_words(error)}", fix=fix) from error
    try:
        context.parallelize([0], 1).map(partial(in_folder, os.getcwd(), int)).collect()
        yield context
    except Py4JError as error:
        fix = "the workers need htrkit, and the driver's files at the same paths"
        raise HtrError(f"the Spark job failed: {_last_words(error)}", fix=fix) from error
    finally:
        if not shared:
            context.stop()


def _batch(
    context: "SparkContext", function: Callable[[T], R], items: list[T]
) -> Iterator[R | HtrError]:
    from py4j.protocol import Py4JJavaError

    tasks = min(len(items), _TASKS_A_CORE * context.defaultParallelism)
    try:
        yield from context.parallelize(items, tasks).map(function).collect()
    except Py4JJavaError as error:
        # If the cluster still works, an item has crashed its worker. Halving finds which.
        context.parallelize([0], 1).count()
        if len(items) == 1:
            yield HtrError(f"{items[0]} crashed its worker: {_last_words(error)}")
        else:
            yield from _batch(context, function, items[: len(items) // 2])
            yield from _batch(context, function, items[len(items) // 2 :])


def spark_map(
    function: Callable[[T], R], items: Iterable[T], master: str, jobs: int | None = None
) -> Iterator[R | HtrError]:
    """One result for each item, in order, however often Spark has had to try it."""
    remaining, there = iter(items), partial(in_folder, os.getcwd(), function)
    with connected(master, jobs) as context:
        while batch := list(
            islice(remaining, _ITEMS_A_TASK * _TASKS_A_CORE * context.defaultParallelism)
        ):
            yield from _batch(context, there, batch)
