"""Handwritten text recognition and word spotting, from Python.

These are the commands' own functions. Nothing heavy is imported until one is used.
"""

import functools
import importlib
import inspect
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from htrkit.core.errors import HtrError

if TYPE_CHECKING:
    from htrkit.cli.align import align
    from htrkit.cli.evaluate import evaluate
    from htrkit.cli.index import index
    from htrkit.cli.segment import segment
    from htrkit.cli.spot import spot
    from htrkit.cli.train import train
    from htrkit.cli.transcribe import transcribe

__all__ = ["HtrError", "align", "evaluate", "index", "segment", "spot", "train", "transcribe"]


def _as_annotated(value: Any, annotation: Any) -> Any:
    """Let a string stand for a path, and one path for a list of them."""
    if value is not None and annotation in (Path, Path | None):
        return Path(value)
    if value is not None and annotation in (Sequence[Path], list[Path], list[Path] | None):
        return [Path(path) for path in ([value] if isinstance(value, str | os.PathLike) else value)]
    return value


def __getattr__(name: str) -> Callable[..., Any]:
    if name not in __all__:
        raise AttributeError(f"module 'htrkit' has no attribute {name!r}")
    function = getattr(importlib.import_module(f"htrkit.cli.{name}"), name)
    signature = inspect.signature(function)

    @functools.wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        given = signature.bind(*arguments, **options).arguments
        kinds = signature.parameters
        return function(**{k: _as_annotated(v, kinds[k].annotation) for k, v in given.items()})

    return call
