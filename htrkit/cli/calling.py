"""Finding a command's function, and calling it from Python with its flags as keywords."""

import importlib
import inspect
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from htrkit.cli import COMMANDS
from htrkit.cli.flags import UNGROUPED
from htrkit.core.calls import library_call
from htrkit.core.errors import HtrError
from htrkit.core.result import Result


def command_names() -> list[str]:
    """Each command's, followed by a space and an action if it has those."""
    return [f"{n} {action}".strip() for n, c in COMMANDS.items() for action in c.actions or [""]]


def command_function(name: str) -> Callable[..., Result]:
    if name not in command_names():
        raise HtrError(f"there is no command {name!r}", fix=f"use {', '.join(command_names())}")
    command, _, action = name.partition(" ")
    module = importlib.import_module(f"htrkit.{COMMANDS[command].module}")
    function = action or COMMANDS[command].module.rpartition(".")[2]
    return getattr(module, f"{function}_", None) or getattr(module, function)


def run(command: str, /, *arguments: Any, **flags: Any) -> Result:
    """Run a command, such as `segment` or `census fill`. A group of flags is a dictionary."""
    function = command_function(command)
    if group := inspect.signature(function).parameters.get(UNGROUPED):
        names = [field.name for field in fields(group.annotation) if field.name in flags]
        flags.setdefault(UNGROUPED, {name: flags.pop(name) for name in names})
    return library_call(function)(*arguments, **flags)
