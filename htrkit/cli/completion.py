"""Shell completion, from the commands' own flags. The shell itself completes file names."""

from htrkit.cli import COMMANDS
from htrkit.core.calls import choices_of


def script() -> str:
    """For bash or zsh to evaluate."""
    programs = " ".join(["htr", *(f"htr-{name}" for name in COMMANDS)])
    start = "autoload -U compinit bashcompinit; type compdef >/dev/null || compinit; bashcompinit"
    zsh = f'if [ -n "${{ZSH_VERSION-}}" ]; then {start}; fi'
    return f"{zsh}\ncomplete -o default -C 'htr --complete' {programs}"


def completions(line: str) -> list[str]:
    """The words that can finish a command line."""
    from htrkit.cli.parsing import build_parser

    program, *words = (line + "\0").split()
    words = [*program.rpartition("/")[2].split("-", 1)[1:], *words]
    *before, start = (word.removesuffix("\0") for word in words or [""])
    offered: list[str] = []
    if not before:
        offered = list(COMMANDS)
    elif before[0] in COMMANDS:
        actions = COMMANDS[before[0]].actions
        name = " ".join(before[: 1 + bool(actions)])
        if actions and not set(before[1:2]) & set(actions):
            offered = list(actions)
        elif start.startswith("-"):
            offered = build_parser(name).flag_names()
        else:
            flags = (member for flag in build_parser(name).flags for member in flag.members())
            kinds = [flag.kind for flag in flags if flag.name == before[-1]]
            offered = [str(choice) for kind in kinds for choice in choices_of(kind)]
    return [word for word in offered if word.startswith(start)]
