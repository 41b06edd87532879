"""From a command line to the arguments of a command's function."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

from jsonargparse import ArgumentError, ArgumentParser

from htrkit.cli.calling import command_function
from htrkit.cli.flags import UNGROUPED, Flag, flags_of
from htrkit.core.errors import HtrError


class CommandParser(ArgumentParser):
    """`name` is the command's, followed by a space and its action if it has those."""

    def add_command(self, name: str) -> None:
        self.name, self.flags = name, flags_of(command_function(name))
        self.add_argument("--config", action="config")
        self.add_argument("--json", action="store_true")
        # Every command takes these two, so that one script can pass them to all.
        idle = sorted({"jobs", "seed"} - {flag.key for flag in self.flags})
        self.idle = [Flag(key, int | None, None) for key in idle]
        for flag in self.flags + self.idle:
            self._add_flag(flag)

    def _add_flag(self, flag: Flag) -> None:
        if flag.is_group:
            self.add_class_arguments(flag.kind, None if flag.key == UNGROUPED else flag.key)
        elif flag.is_switch:
            self.add_argument(flag.name, action="store_true")
        elif not flag.is_positional:
            given = {"required": True} if flag.is_required else {"default": flag.default}
            self.add_argument(flag.name, type=flag.kind, **given)
        elif flag.kind == Sequence[Path]:
            self.add_argument(flag.key, type=Path, nargs="+")
        else:
            optional: dict[str, Any] = {} if flag.is_required else {"nargs": "?"}
            self.add_argument(flag.key, type=flag.kind, **optional)

    def format_help(self, formatter: object = None) -> str:
        from htrkit.cli.help import command_help

        return command_help(self.name, self.flags + self.idle) + "\n"

    def parse_command_line(self, words: Sequence[str]) -> Any:
        try:
            return self.parse_args([self._completed(word) for word in words])
        except ArgumentError as error:
            from htrkit.cli.help import plain_error, usage

            cause = plain_error(str(error), self.flags + self.idle)
            advice = f"See htr-{self.name} --help."
            self.exit(2, f"{usage(self.name, self.flags)}\nerror: {cause}\n{advice}\n")

    def flag_names(self) -> list[str]:
        return [flag for flag in self._option_string_actions if not {*flag} & {"+", ":"}]

    def _completed(self, argument: str) -> str:
        """A flag in full, from a prefix that fits only one."""
        flag, equals, value = argument.partition("=")
        if not flag.startswith("--"):
            return argument
        matches = [known for known in self.flag_names() if known.startswith(flag)]
        return matches[0] + equals + value if len(matches) == 1 else argument

    def function_arguments(self, values: Any) -> dict[str, Any]:
        arguments = {}
        for flag in self.flags:
            if flag.is_group:
                group = values if flag.key == UNGROUPED else values[flag.key]
                members = {f.name: _value(group, f.name, f.type) for f in fields(flag.kind)}
                arguments[flag.key] = flag.kind(**members)
            else:
                arguments[flag.key] = _value(values, flag.dest, flag.kind)
        return arguments


def _value(values: Any, key: str, annotation: object) -> Any:
    if values[key] is None and type(None) not in get_args(annotation):
        raise HtrError(f"{key} is given no value", fix="give it one, or leave it out")
    return values[key]


def build_parser(name: str) -> CommandParser:
    parser = CommandParser(prog=f"htr-{name}", exit_on_error=False)
    parser.add_command(name)
    return parser
