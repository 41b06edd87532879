"""Write docs/commands.md from the commands' own flags and help."""

import inspect
from collections.abc import Iterator
from pathlib import Path

from htrkit.cli import COMMANDS
from htrkit.cli.calling import command_function
from htrkit.cli.main import build_parser

PATH = Path(__file__).parents[1] / "docs/commands.md"
EVERYWHERE = {"help", "config", "print_config", "json", "jobs", "seed", "overwrite"}
OPENING = """# Commands

Made by `scripts/write_reference.py`. Each is `htr NAME` or `htr-NAME`. The flags that
[every command](pages.md#every-command) has are left out."""


def section(name: str) -> Iterator[str]:
    yield f"\n### htr-{name}\n"
    yield inspect.getdoc(command_function(name)).partition("Args:")[0].strip()
    yield "\n| argument | default | meaning |\n|---|---|---|"
    for action in build_parser(name)._actions:
        flag = action.option_strings[0] if action.option_strings else action.dest.upper()
        if action.dest not in EVERYWHERE and action.help and "==SUPPRESS==" not in action.help:
            if flag.endswith(".help") or "configuration file" in action.help:
                continue
            default = "" if action.default in (None, False) else f"`{action.default}`"
            meaning = " ".join(action.help.split()).replace("|", "\\|").replace("<", "\\<")
            yield f"| `{flag}` | {default} | {meaning} |"


def reference() -> str:
    parts = [OPENING]
    for job in dict.fromkeys(command.job for command in COMMANDS.values()):
        parts.append(f"\n## {job}")
        for name, command in COMMANDS.items():
            for action in (command.actions or ("",)) * (command.job == job):
                parts += section(f"{name} {action}".strip())
    return "\n".join(parts) + "\n"


if __name__ == "__main__":
    PATH.write_text(reference(), "utf-8")
