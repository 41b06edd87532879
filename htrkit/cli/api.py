"""Calling a command from Python, with its flags as keywords."""

import importlib
import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from htrkit.cli import COMMANDS
from htrkit.cli.result import Result
from htrkit.core.errors import HtrError

UNGROUPED = "settings"  # a group under this name has flags with no prefix


def command_names() -> list[str]:
    """Each command's, followed by a space and an action if it has those."""
    return [f"{n} {action}".strip() for n, c in COMMANDS.items() for action in c.actions or [""]]


def command_function(name: str) -> Callable[..., Result]:
    if name not in command_names():
        raise HtrError(f"there is no command {name!r}", fix=f"use {', '.join(command_names())}")
    command, _, action = name.partition(" ")
    module = importlib.import_module(f"htrkit.cli.{COMMANDS[command].module}")
    own = action or COMMANDS[command].module
    return getattr(module, f"{own}_", None) or getattr(module, own)


def choices_of(annotation: object) -> list[object]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for part in get_args(annotation) for choice in choices_of(part)]


def _as_annotated(name: str, value: Any, annotation: Any) -> Any:
    """Let a string stand for a path, one path for a list of them, and a dictionary for a group."""
    if value is None:
        return None
    if annotation in (Path, Path | None):
        return Path(value)
    if annotation in (Sequence[Path], list[Path], list[Path] | None):
        return [Path(path) for path in ([value] if isinstance(value, str | os.PathLike) else value)]
    if is_dataclass(annotation) and isinstance(annotation, type) and isinstance(value, Mapping):
        kinds = {field.name: field.type for field in fields(annotation)}
        return annotation(**{k: _as_annotated(k, v, kinds.get(k)) for k, v in value.items()})
    choices = choices_of(annotation)
    for each in (value if isinstance(value, list | tuple) else [value]) if choices else ():
        if each not in choices:
            raise HtrError(f"{name} is one of {', '.join(map(repr, choices))}, not {each!r}")
    return value


def run(command: str, /, *arguments: Any, **flags: Any) -> Result:
    """Run a command, such as `segment` or `census fill`. A group of flags is a dictionary."""
    from threadpoolctl import threadpool_limits

    function = command_function(command)
    signature = inspect.signature(function)
    if group := signature.parameters.get(UNGROUPED):
        names = [field.name for field in fields(group.annotation) if field.name in flags]
        flags.setdefault(UNGROUPED, {name: flags.pop(name) for name in names})
    given, kinds = signature.bind(*arguments, **flags).arguments, signature.parameters
    # A program's BLAS has its own threads, which would fight the pool's. Only one that is loaded
    # can be told so, and only for the time of the call.
    importlib.import_module("numpy")
    with threadpool_limits(1, "blas"):
        return function(**{k: _as_annotated(k, v, kinds[k].annotation) for k, v in given.items()})
