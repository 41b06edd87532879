"""A command's arguments and flags, from its function's signature and docstring."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from htrkit.core.calls import AnyPath, AnyPaths

UNGROUPED = "settings"  # a group under this name has flags with no prefix
# A flag means the same in every command, so its help is written once.
_SHARED_HELP = {
    "jobs": "Cores to use; all by default.",
    "seed": "Seed of whatever is random.",
    "overwrite": "Replace files that are there already.",
    "images": "Folder of the images, if they are not beside the XML files or one folder up.",
    "only": "A list of page names, one a line. Other pages are passed over.",
    "model": "A model folder: ours, PyLaia's or Teklia's.",
    "symbols": "The symbols file of a PyLaia model, if it is not in or beside its folder.",
    "gpus": "How many GPUs, -1 for all, or a list of their ids.",
    "precision": "auto is int8 on a CPU if the model allows it, and otherwise 32.",
    "line_height": "Height of the lines for a model that records none; 128 by default.",
    "syms": "The symbols file.",
    "img_dirs": "Folders of line images, as in '[Lines]'.",
    "img_list": "Line ids, one a line.",
    "scans": "Images, PDF files, PAGE or ALTO files, or folders of them.",
    "index": "A folder from htr-index.",
    "lines": "Along how many of the likeliest lines to slide the query; 0 for none.",
    "labels": "A CSV file of boxes with their text.",
    "features": "The index's own, or Inception v3's, which need the inception extra.",
    "rater": "A folder from htr-rater train.",
    "segmenter": "A file from htr-train-segmenter, to find lines with.",
    "ignore_layout": "Take only the images in a folder, and not its XML files.",
    "spark": "Run on the cluster of this Spark master, such as spark://host:7077 or local[4].",
}
# A function that is also called from Python takes strings as well; its flags are plain paths.
_FLAG_TYPES: dict[object, object] = {
    AnyPath: Path,
    AnyPath | None: Path | None,
    AnyPaths: Sequence[Path],
    AnyPaths | None: list[Path] | None,
}
_PYTHON_ONLY = ("on_event", "cancel")


class Flag(NamedTuple):
    """One parameter. Its `kind` is a type, or for a group of flags their dataclass."""

    key: str
    kind: Any
    default: Any
    owner: Any = None  # the function or dataclass that documents it
    is_positional: bool = False
    is_switch: bool = False  # it takes no value

    @property
    def name(self) -> str:
        return self.key.upper() if self.is_positional else f"--{self.dest}"

    @property
    def help(self) -> str:
        if self.owner is None:
            return "Makes no difference here."
        return _helps(self.owner).get(self.key.rpartition(".")[2], "")

    @property
    def dest(self) -> str:
        return self.key.removesuffix("_")  # as in `from_`

    @property
    def is_required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def is_group(self) -> bool:
        return is_dataclass(self.kind)

    def members(self) -> "Iterator[Flag]":
        """The flags of a group, whose yes-or-no flags all take a value; or else this one."""
        if not self.is_group:
            yield self
            return
        prefix = "" if self.key == UNGROUPED else f"{self.key}."
        for flag in flags_of(self.kind):
            yield Flag(prefix + flag.key, flag.kind, getattr(self.default, flag.key), self.kind)


@cache
def _helps(owner: Any) -> dict[str, str]:
    from docstring_parser import google  # slow to import, and only needed for help

    helps = dict(_SHARED_HELP)
    for documented in reversed(getattr(owner, "__mro__", [owner])):
        doc = google.parse(inspect.getdoc(documented) or "")
        helps |= {param.arg_name: param.description or "" for param in doc.params}
    return helps


def flags_of(function: Callable[..., object]) -> list[Flag]:
    """For a command's function, or a group's dataclass."""
    flags = []
    for key, parameter in inspect.signature(function).parameters.items():
        kind = _FLAG_TYPES.get(parameter.annotation, parameter.annotation)
        is_positional = parameter.kind is not parameter.KEYWORD_ONLY
        is_switch = kind is bool and parameter.default is False
        if key not in _PYTHON_ONLY:
            flags.append(Flag(key, kind, parameter.default, function, is_positional, is_switch))
    return flags
