"""The list of commands, each one's help, and errors about flags, with no word of Python's types."""

import inspect
import json
import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from htrkit.cli import COMMANDS, EXAMPLES
from htrkit.cli.calling import command_function
from htrkit.cli.flags import Flag

_BEGIN = "Begin with `htr demo`. For your own scans, `htr train` a model, then `htr transcribe`."
_VALUES = {Path: "PATH", int: "INTEGER", float: "NUMBER", str: "TEXT", bool: "true|false"}
_LAST = ("overwrite", "seed", "jobs")
_EVERYWHERE = [
    ("--json", "Print the figures as one JSON object."),
    ("--config FILE", "Take arguments and flags from a YAML file."),
    ("--print_config", "Print them as such a file, and stop."),
]


def _values(kind: Any) -> str:
    """What may be typed for a type, with lists unquoted."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return "|".join(map(str, parts))
    if origin is list:
        return f"[{_values(parts[0])},...]"
    if origin is tuple:
        return f"[{','.join(map(_values, parts))}]"
    return "|".join(_values(p) for p in parts if p is not type(None)) or _VALUES.get(kind, "{...}")


def _quoted(text: str) -> str:
    return re.sub(r"\[.*\]", r"'\g<0>'", text)  # or else a shell takes a list for a pattern


def signature(flag: Flag) -> str:
    if flag.is_positional:
        return flag.name + ("..." if flag.kind == Sequence[Path] else "")
    return flag.name if flag.is_switch else f"{flag.name} {_quoted(_values(flag.kind))}"


def meaning(flag: Flag) -> str:
    """Its help, and its default if that says anything."""
    text = re.sub(r"as in (\[\S*\])", r"as in '\1'", flag.help)
    if flag.is_required or flag.is_switch or flag.default in (None, [], ()):
        return text
    default = json.dumps(flag.default, default=str, separators=(",", ":"))
    shown = _quoted(default.replace('"', "")).strip() or "a space"
    return f"{text} Default: {shown}"


def purpose(function: object) -> str:
    return (inspect.getdoc(function) or "").partition("Args:")[0].strip()


def examples(name: str) -> list[str]:
    return [example for example in EXAMPLES if example.startswith(f"htr-{name} ")]


def _wrapped(text: str, first: str = "", indent: int = 0) -> str:
    width = min(max(shutil.get_terminal_size().columns, 60), 100) - 1
    wrapper = textwrap.TextWrapper(width, first, " " * indent, break_on_hyphens=False)
    wrapper.break_long_words = False
    return wrapper.fill(" ".join(text.split()))


def _section(title: str, rows: Iterable[tuple[str, str]], column: int = 26) -> str:
    lines = [f"{title}:"]
    for term, text in rows:
        if len(term) > column - 4:
            lines.append(f"  {term}")
            term = ""
        lines.append(_wrapped(text, f"  {term}".ljust(column), column))
    return "\n".join(lines) if len(lines) > 1 else ""


def _rows(flags: Iterable[Flag]) -> list[tuple[str, str]]:
    return [(signature(flag), meaning(flag)) for flag in flags]


def usage(name: str, flags: Sequence[Flag]) -> str:
    needed = [flag for flag in flags if flag.is_positional or flag.is_required]
    words = [signature(flag) if flag.is_required else f"[{flag.name}]" for flag in needed]
    return " ".join([f"usage: htr-{name}", *words, "[flags]"])


def command_help(name: str, flags: Sequence[Flag]) -> str:
    single = [flag for flag in flags if not flag.is_group and flag.key not in _LAST]
    last = [flag for key in _LAST for flag in flags if flag.key == key]
    parts = [
        *map(_wrapped, purpose(command_function(name)).split("\n\n")),
        usage(name, flags),
        "\n  ".join(["Example:", *examples(name)]),
        _section("Arguments", _rows(flag for flag in single if flag.is_positional)),
        _section("Flags", _rows(flag for flag in single if not flag.is_positional)),
    ]
    for group in (flag for flag in flags if flag.is_group):
        title = purpose(group.kind).partition("\n")[0].removesuffix(".")
        parts.append(_section(title, _rows(group.members())))
    parts.append(_section("General", _rows(last) + _EVERYWHERE))
    return "\n\n".join(filter(None, parts))


def actions_help(name: str) -> str:
    functions = {action: command_function(f"{name} {action}") for action in COMMANDS[name].actions}
    rows = [(action, purpose(f).partition("\n")[0]) for action, f in functions.items()]
    flags = "[--help] [--jobs INTEGER] [--json] [--config FILE] [--print_config]"
    parts = [f"{COMMANDS[name].summary}.", f"usage: htr-{name} ACTION ... {flags}"]
    parts += ["\n  ".join(["Examples:", *examples(name)]), _section("Actions", rows, 16)]
    return "\n\n".join(parts)


def front_page() -> str:
    parts = [_BEGIN]
    for job in dict.fromkeys(command.job for command in COMMANDS.values()):
        rows = [(name, command.summary) for name, command in COMMANDS.items() if command.job == job]
        parts.append(_section(job, rows, 20))
    return "\n\n".join([*parts, "`htr NAME --help` explains each. `htr-NAME` is the same."])


def plain_error(message: str, flags: Sequence[Flag]) -> str:
    """One of jsonargparse's messages, with the flags as they are typed and what they may be."""
    by_key = {member.dest: member for flag in flags for member in flag.members()}
    start, required, missing = message.partition("arguments are required: ")
    if required:
        names = (by_key[key].name if key in by_key else key for key in missing.split(", "))
        return start + required + ", ".join(names)
    keys = re.findall(r'Parser key "([\w.]+)', message)
    values = re.findall(r"Got value: (.*)", message)
    if not values or not keys or not (flag := by_key.get(keys[0])):
        return re.sub(r'Parser key "(\S+)":\s*', r"--\1: ", message)
    place = "".join(f"{file}: " for file in re.findall(r"Source: config file (.*)", message))
    if unknown := re.search(r"Option '.*' is not accepted|Group '.*' does not accept .*", message):
        return f"{place}{flag.name}: {unknown[0]}"
    if len(keys) > 1:  # the fault is deep inside its value
        return f"{place}{flag.name}: {keys[-1]} cannot be {values[-1]!r}"
    return f"{place}{flag.name} takes {_quoted(_values(flag.kind))}, not {values[0]!r}"
