"""Turning a command's function into a program: flags, messages and exit status."""

import io
import json
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial

from htrkit.cli import COMMANDS
from htrkit.cli.calling import command_function
from htrkit.core.errors import HtrError, Interrupted, cause_of, log, out_of_memory
from htrkit.core.messages import log_to_stderr
from htrkit.core.process import configure_program
from htrkit.core.result import INVOCATION, Invocation


def _terminate(number: int, frame: object) -> None:
    raise Interrupted(number, "terminated")


def run(name: str, arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status: 1 if an input failed, 128 + n after signal n."""
    started = time.monotonic() - time.process_time()
    configure_program()
    if isinstance(sys.stdout, io.TextIOWrapper):  # what is printed is mostly saved as a file
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    log_to_stderr()
    signal.signal(signal.SIGTERM, _terminate)
    given = list(sys.argv[1:] if arguments is None else arguments)
    if COMMANDS[name].actions:
        if not given or given[0] not in COMMANDS[name].actions:
            from htrkit.cli.help import actions_help

            asked = given[:1] in (["--help"], ["-h"])
            print(actions_help(name), file=sys.stdout if asked else sys.stderr)
            return 0 if asked else 2
        name = f"{name} {given.pop(0)}"
    try:
        from htrkit.cli.parsing import build_parser  # jsonargparse is slow to import

        parser = build_parser(name)
        values = parser.parse_command_line(given)
        INVOCATION.set(Invocation(started, values.json, partial(parser.dump, values)))
        result = command_function(name)(**parser.function_arguments(values))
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
    from htrkit.cli.help import front_page

    if name in ("--help", "-h"):
        print(front_page())
        return 0
    print(f"{front_page()}\n\nerror: there is no command {name!r}", file=sys.stderr)
    return 2


def __getattr__(attribute: str) -> Callable[[], int]:
    """The entry point of each `htr-NAME`."""
    if (name := attribute.replace("_", "-")) not in COMMANDS:
        raise AttributeError(attribute)
    return partial(run, name)
