"""Handwritten text recognition and word spotting, from Python.

Nothing heavy is imported until it is used, and reading on a CPU never imports torch.
"""

import importlib
from typing import TYPE_CHECKING, Any

from htrkit.core.errors import HtrError

if TYPE_CHECKING:
    from htrkit.api.align import align
    from htrkit.api.evaluate import evaluate
    from htrkit.api.index import index
    from htrkit.api.segment import segment
    from htrkit.api.spot import spot
    from htrkit.api.train import train
    from htrkit.api.transcribe import transcribe
    from htrkit.cli.calling import run
    from htrkit.collection.collection import Collection
    from htrkit.core.page import Author, Line, Page, Word
    from htrkit.core.result import Result
    from htrkit.layout.segmenter import Segmenter
    from htrkit.recognize.recognizer import Recognizer

__all__ = [
    "Author", "Collection", "HtrError", "Line", "Page", "Recognizer", "Result", "Segmenter", "Word",
    "align", "evaluate", "index", "run", "segment", "spot", "train", "transcribe",
]  # fmt: skip
# Any other name is a function in its own module of `api`.
_MODULES = {
    "Author": "core.page",
    "Collection": "collection.collection",
    "Line": "core.page",
    "Page": "core.page",
    "Recognizer": "recognize.recognizer",
    "Result": "core.result",
    "Segmenter": "layout.segmenter",
    "Word": "core.page",
    "run": "cli.calling",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'htrkit' has no attribute {name!r}")
    module = _MODULES.get(name, f"api.{name}")
    return getattr(importlib.import_module(f"htrkit.{module}"), name)


def __dir__() -> list[str]:
    return __all__
