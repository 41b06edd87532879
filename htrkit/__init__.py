"""Handwritten text recognition and word spotting, from Python.

`run` calls any command, and the commonest have their own names here. Nothing heavy is imported
until one is used.
"""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from htrkit.core.errors import HtrError

if TYPE_CHECKING:
    from htrkit.cli.align import align
    from htrkit.cli.api import run
    from htrkit.cli.evaluate import evaluate
    from htrkit.cli.index import index
    from htrkit.cli.segment import segment
    from htrkit.cli.spot import spot
    from htrkit.cli.train import train
    from htrkit.cli.transcribe import transcribe

__all__ = [
    "HtrError", "align", "evaluate", "index", "run", "segment", "spot", "train", "transcribe",
]  # fmt: skip


def __getattr__(name: str) -> Callable[..., Any]:
    if name not in __all__:
        raise AttributeError(f"module 'htrkit' has no attribute {name!r}")
    from htrkit.cli.api import command_function, run

    if name == "run":
        return run
    command = "eval" if name == "evaluate" else name
    return functools.wraps(command_function(command))(functools.partial(run, command))
