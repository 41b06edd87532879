"""Letting Python callers pass what is natural: a string for a path, a dictionary for a group."""

import functools
import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, Literal, ParamSpec, TypeVar, get_args, get_origin

from htrkit.core.errors import HtrError
from htrkit.core.process import no_inner_threads

P = ParamSpec("P")
R = TypeVar("R")
AnyPath = str | os.PathLike[str]
AnyPaths = AnyPath | Sequence[AnyPath]


def optional_path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)


def path_list(paths: AnyPaths | None) -> list[Path]:
    if paths is None:
        return []
    if isinstance(paths, str | os.PathLike):
        return [Path(paths)]
    return [Path(path) for path in paths]


def choices_of(annotation: object) -> list[object]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for part in get_args(annotation) for choice in choices_of(part)]


def as_annotated(name: str, value: Any, annotation: Any) -> Any:
    """`value` as the type that its parameter has. One that is not among its choices is refused."""
    if value is None:
        return None
    if annotation in (Path, Path | None):
        return Path(value)
    if annotation in (Sequence[Path], list[Path], list[Path] | None):
        return path_list(value)
    if is_dataclass(annotation) and isinstance(annotation, type) and isinstance(value, Mapping):
        kinds = {field.name: field.type for field in fields(annotation)}
        return annotation(**{k: as_annotated(k, v, kinds.get(k)) for k, v in value.items()})
    if choices := choices_of(annotation):
        for each in value if isinstance(value, list | tuple) else [value]:
            if each not in choices:
                raise HtrError(f"{name} is one of {', '.join(map(repr, choices))}, not {each!r}")
    return value


def library_call(function: Callable[P, R]) -> Callable[P, R]:
    """Pass each argument through `as_annotated`, and keep BLAS from fighting the job's threads."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def checked(*arguments: P.args, **keywords: P.kwargs) -> R:
        bound = signature.bind(*arguments, **keywords)
        for name, value in bound.arguments.items():
            bound.arguments[name] = as_annotated(name, value, signature.parameters[name].annotation)
        with no_inner_threads():
            return function(*bound.args, **bound.kwargs)

    return checked
