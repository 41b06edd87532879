"""Turning a command's function into a program: flags, messages and exit status."""

import inspect
import io
import json
import logging
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from htrkit.cli import COMMANDS
from htrkit.cli.calling import UNGROUPED, command_function
from htrkit.core.calls import AnyPath, AnyPaths
from htrkit.core.errors import HtrError, Interrupted, cause_of, log, out_of_memory
from htrkit.core.process import configure_program
from htrkit.core.result import INVOCATION, Invocation, Result

if TYPE_CHECKING:
    from jsonargparse import ArgumentParser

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
    "img_dirs": "Folders of line images, as in [Lines].",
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


def _parameters(function: Callable[..., Result]) -> dict[str, inspect.Parameter]:
    """Those that are arguments or flags of the command."""
    return {
        key: parameter.replace(
            annotation=_FLAG_TYPES.get(parameter.annotation, parameter.annotation)
        )
        for key, parameter in inspect.signature(function).parameters.items()
        if key not in _PYTHON_ONLY
    }


class _Terse(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        prefixes = {"WARNING": "warning: ", "ERROR": "error: ", "CRITICAL": "error: "}
        return prefixes.get(record.levelname, "") + record.getMessage()


class _Stderr(logging.StreamHandler):
    def emit(self, record: logging.LogRecord) -> None:
        self.stream = sys.stderr  # a progress bar swaps it, to keep itself below the messages
        super().emit(record)


def _list_actions(name: str, asked: bool) -> int:
    lines = [
        f"usage: htr-{name} ACTION [--help] [--config FILE] [--print_config] [--json] [--jobs N]",
        "",
    ]
    for action in COMMANDS[name].actions:
        summary = (command_function(f"{name} {action}").__doc__ or "").partition("\n")[0]
        lines.append(f"  {action:12}{summary}")
    print("\n".join(lines), file=sys.stdout if asked else sys.stderr)
    return 0 if asked else 2


def build_parser(name: str) -> "ArgumentParser":
    import docstring_parser
    from jsonargparse import ArgumentParser

    function = command_function(name)
    doc = docstring_parser.google.parse(inspect.getdoc(function) or "")
    helps = _SHARED_HELP | {param.arg_name: param.description or "" for param in doc.params}
    parser = ArgumentParser(prog=f"htr-{name}", description=doc.description)
    parser.add_argument("--config", action="config", help="A YAML file of these arguments.")
    parser.add_argument("--json", action="store_true", help="Print the figures as a JSON object.")
    parameters = _parameters(function)
    for key, parameter in parameters.items():
        kind, default = parameter.annotation, parameter.default
        if is_dataclass(kind) and isinstance(kind, type):
            parser.add_class_arguments(kind, None if key == UNGROUPED else key)
        elif kind is bool and default is False:
            parser.add_argument(f"--{key}", action="store_true", help=helps[key])
        elif parameter.kind is parameter.KEYWORD_ONLY:
            given = {"required": True} if default is parameter.empty else {"default": default}
            flag = key.removesuffix("_")  # as in `from_`
            parser.add_argument(f"--{flag}", type=kind, help=helps[key], **given)
        elif kind == Sequence[Path]:
            parser.add_argument(key, type=Path, nargs="+", help=helps[key])
        elif default is parameter.empty:
            parser.add_argument(key, type=kind, help=helps[key], metavar=key)
        else:
            parser.add_argument(key, type=kind, help=helps[key], metavar=key, nargs="?")
    for key in sorted({"jobs", "seed"} - parameters.keys()):
        parser.add_argument(f"--{key}", type=int | None, help="Makes no difference here.")
    return parser


def flags_of(parser: "ArgumentParser") -> list[str]:
    return [flag for flag in parser._option_string_actions if not {*flag} & {"+", ":"}]


def _completed(argument: str, flags: Sequence[str]) -> str:
    """A flag in full, from a prefix that fits only one."""
    flag, equals, value = argument.partition("=")
    matches = [known for known in flags if known.startswith(flag)]
    unique = flag.startswith("--") and flag not in flags and len(matches) == 1
    return matches[0] + equals + value if unique else argument


def _value(values: Any, key: str, annotation: object) -> Any:
    if values[key] is None and type(None) not in get_args(annotation):
        raise HtrError(f"{key} is given no value", fix="give it one, or leave it out")
    return values[key]


def _arguments(function: Callable[..., Result], values: Any) -> dict[str, Any]:
    arguments = {}
    for key, parameter in _parameters(function).items():
        if is_dataclass(group := parameter.annotation) and isinstance(group, type):
            own = values if key == UNGROUPED else values[key]
            arguments[key] = group(**{f.name: _value(own, f.name, f.type) for f in fields(group)})
        else:
            arguments[key] = _value(values, key.removesuffix("_"), parameter.annotation)
    return arguments


def _terminate(number: int, frame: object) -> None:
    raise Interrupted(number, "terminated")


def run(name: str, arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status: 1 if an input failed, 128 + n after signal n."""
    started = time.monotonic() - time.process_time()
    configure_program()
    if isinstance(sys.stdout, io.TextIOWrapper):  # what is printed is mostly saved as a file
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    handler = _Stderr()
    handler.setFormatter(_Terse())
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, _terminate)
    given = list(sys.argv[1:] if arguments is None else arguments)
    if COMMANDS[name].actions:
        if not given or given[0] not in COMMANDS[name].actions:
            return _list_actions(name, asked=given[:1] in (["--help"], ["-h"]))
        name = f"{name} {given.pop(0)}"
    try:
        parser = build_parser(name)
        flags = flags_of(parser)
        values = parser.parse_args([_completed(argument, flags) for argument in given])
        function = command_function(name)
        INVOCATION.set(Invocation(started, values.json, partial(parser.dump, values)))
        result = function(**_arguments(function, values))
        if values.json and result.figures:
            print(json.dumps({**result.figures, "failures": result.failures}, allow_nan=False))
        elif result.text:
            print(result.text)
        sys.stdout.flush()
        return 1 if result.failures else 0
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except HtrError as error:
        log.critical("%s", error)
    except MemoryError:
        log.critical("%s", out_of_memory())
    except OSError as error:
        log.critical("%s", HtrError(cause_of(error), path=error.filename))
    except KeyboardInterrupt as stop:
        log.critical("%s", f"stopped: {stop}" if stop.args else "interrupted")
        return 128 + getattr(stop, "signal", signal.SIGINT)
    return 1


def main() -> int:
    """`htr NAME ...`; with no name, the list of commands."""
    name, *arguments = sys.argv[1:] or ["--help"]
    if name in COMMANDS:
        return run(name, arguments)
    if name in ("--completion", "--complete"):
        from htrkit.cli.completion import completions, script

        line = os.environ.get("COMP_LINE", "")[: int(os.environ.get("COMP_POINT", 0))]
        print(script() if name == "--completion" else "\n".join(completions(line)), end="")
        return 0
    if name == "--version":
        from importlib.metadata import version

        print(version("htrkit"))
        return 0
    lines = ["usage: htr NAME [--help] ..., or htr-NAME [--help] ..."]
    for job in dict.fromkeys(command.job for command in COMMANDS.values()):
        own = [f"  {key:18}{c.summary}" for key, c in COMMANDS.items() if c.job == job]
        lines += ["", f"{job}:", *own]
    if name in ("--help", "-h"):
        print("\n".join(lines))
        return 0
    print("\n".join([f"error: there is no command {name!r}", *lines]), file=sys.stderr)
    return 2


def __getattr__(attribute: str) -> Callable[[], int]:
    """The entry point of each `htr-NAME`."""
    if (name := attribute.replace("_", "-")) not in COMMANDS:
        raise AttributeError(attribute)
    return partial(run, name)
