"""What the benchmarks share: timing whole commands, and cutting a data set into lines."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

CONFIGS = Path(__file__).resolve().parents[1] / "configs"


class Run(NamedTuple):
    """`megabytes` is the peak of all its processes, with what they share counted once."""

    seconds: float
    megabytes: float
    output: str

    @property
    def figures(self) -> Any:
        return json.loads(self.output)


def run(*command: object) -> Run:
    timed = [sys.executable, "-S", Path(__file__).with_name("timed.py"), *map(str, command)]
    done = subprocess.run(timed, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr[-3000:]}")
    seconds, megabytes = map(float, done.stderr.split()[-2:])
    return Run(seconds, megabytes, done.stdout)


def htr(name: str, *arguments: object) -> Run:
    return run(Path(sys.executable).with_name(f"htr-{name}"), *arguments)


def show(what: str, done: Run, lines: int = 0, beside: Run | None = None) -> None:
    row = f"{what:42}{done.seconds:7.2f} s{done.megabytes:7.0f} MB"
    row += f"{lines / done.seconds:8.1f} lines/s" if lines else ""
    print(row + (f"{beside.seconds / done.seconds:6.1f}x" if beside else ""), flush=True)


def enter(work: Path) -> None:
    work.mkdir(parents=True)
    os.chdir(work)


def cut_and_prepare(data: Path, *flags: object) -> None:
    """Make Lines/, the tables and symbols.txt in the current folder."""
    cut = htr("extract-lines", data, "--out", "Lines", "--transcripts", "all.txt", "--json", *flags)
    show("htr-extract-lines", cut, cut.figures["lines"])
    lists = [f"--{name}={data}/splits/{name}.lst" for name in ("train", "valid", "test")]
    htr("prepare", "all.txt", "--out", ".", *lists)


def sample_rows(table: str, count: int) -> str:
    """Write `count` evenly spaced rows of a table to a new one, and return its name."""
    rows = Path(table).read_text("utf-8").splitlines(keepends=True)
    name = f"{count}_{table}"
    Path(name).write_text("".join(rows[i * len(rows) // count] for i in range(count)), "utf-8")
    return name
