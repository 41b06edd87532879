"""Write docs/commands.md from the commands' own flags and help."""

from collections.abc import Iterator
from pathlib import Path

from htrkit.cli import COMMANDS
from htrkit.cli.calling import command_function, command_names
from htrkit.cli.flags import flags_of
from htrkit.cli.help import examples, meaning, purpose, signature

PATH = Path(__file__).parents[1] / "docs/commands.md"
EVERYWHERE = {"jobs", "seed", "overwrite"}
OPENING = """# Commands

Made by `scripts/write_reference.py`. Each is `htr NAME` or `htr-NAME`. The flags that
[every command](pages.md#every-command) has are left out."""


def section(name: str) -> Iterator[str]:
    function = command_function(name)
    yield f"\n### htr-{name}\n"
    yield purpose(function)
    yield from (f"\nExample: `{example}`" for example in examples(name))
    yield "\n| argument | meaning |\n|---|---|"
    for flag in (member for group in flags_of(function) for member in group.members()):
        if flag.key not in EVERYWHERE:
            cells = f"`{signature(flag)}`", " ".join(meaning(flag).split()).replace("<", "\\<")
            yield "| {} | {} |".format(*(cell.replace("|", "\\|") for cell in cells))


def reference() -> str:
    parts = [OPENING]
    for job in dict.fromkeys(command.job for command in COMMANDS.values()):
        parts.append(f"\n## {job}")
        for name in command_names():
            if COMMANDS[name.split()[0]].job == job:
                parts += section(name)
    return "\n".join(parts) + "\n"


if __name__ == "__main__":
    PATH.write_text(reference(), "utf-8")
