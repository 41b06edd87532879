"""Where a run writes: one run at a time, and an old model stays until the new one is whole.

A run that replaces another works in the subfolder `unfinished`. Renaming that to `.replacement`
is the one moment at which the new model takes over, since models are read from there first. Its
files are then copied up. If that is cut short, the next run in this folder finishes it.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from htrkit.core.errors import HtrError
from htrkit.core.files import atomic_write, locked, naming
from htrkit.runtime.models import LANGUAGE_MODEL, REPLACEMENT, SPEC, WEIGHTS
from htrkit.training.events import Cancelled

ARGUMENTS, CURVE, SETTINGS = "arguments.yaml", "learning_curve.png", "run.json"
UNFINISHED, _DISCARDED, _LOCK = "unfinished", ".discarded", ".lock"
_MODEL = SPEC, WEIGHTS, LANGUAGE_MODEL, CURVE
_RUN = "epoch=*.ckpt", "metrics*.csv"


def _matching(folder: Path, *patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in folder.glob(pattern)]


def _discard(folder: Path) -> None:
    """At one stroke, so that half of it is never taken for the whole."""
    discarded = folder.with_name(_DISCARDED)
    shutil.rmtree(discarded, ignore_errors=True)
    if folder.exists():
        with naming(folder):
            shutil.rmtree(folder.rename(discarded))


def _take_over(out: Path, spared: Path | None) -> None:
    replacement = out / REPLACEMENT
    if not replacement.is_dir():
        return
    with naming(out):
        for path in _matching(out, *_MODEL, *_RUN, ARGUMENTS):
            if spared is None or path.resolve() != spared.resolve():
                path.unlink()
        for path in filter(Path.is_file, replacement.rglob("*")):
            copy = out / path.relative_to(replacement)
            with open(path, "rb") as source, atomic_write(copy, durable=True) as target:
                shutil.copyfileobj(source, target)
    _discard(replacement)


@dataclass(frozen=True)
class Output:
    """A run writes in `folder`, and its model ends in `out`. `spared` is its parent's file."""

    out: Path
    folder: Path
    writes: bool  # of several processes, only the first does
    resumes: bool
    spared: Path | None = None

    def begin(self) -> None:
        """To be called once the run is sure to start."""
        if self.writes and not self.resumes and self.folder != self.out:
            _discard(self.folder)

    def finish(self) -> None:
        if self.folder != self.out:
            with naming(self.out):
                self.folder.rename(self.out / REPLACEMENT)
            _take_over(self.out, self.spared)


def _folder_to_work_in(out: Path, resume: bool, overwrite: bool, beside_pylaia: bool) -> Path:
    if resume:
        return out / UNFINISHED if (out / UNFINISHED / SETTINGS).is_file() else out
    earlier = _matching(out, *_MODEL, f"{UNFINISHED}/{SETTINGS}")
    if not beside_pylaia or (out / SPEC).exists():
        earlier += _matching(out, *_RUN)
    if not earlier:
        return out
    if not overwrite:
        fix = "resume that run, choose another folder, or add --overwrite"
        raise HtrError("holds an earlier training run", path=out, fix=fix)
    if _matching(out, f"{UNFINISHED}/[!.]*") and not (out / UNFINISHED / SETTINGS).is_file():
        raise HtrError("is not a training run's", path=out / UNFINISHED, fix="move it elsewhere")
    return out / UNFINISHED


@contextmanager
def _dropped_if_it_never_starts(unfinished: Path) -> Iterator[None]:
    """Or else resuming would take up the run that failed, and not the one before it."""
    try:
        yield
    except HtrError as error:
        is_empty = (unfinished / SETTINGS).is_file() and not _matching(unfinished, *_RUN)
        if is_empty and not isinstance(error, Cancelled):
            _discard(unfinished)
        raise


@contextmanager
def claimed(
    out: Path, resume: bool, overwrite: bool, first_process: bool, parent: Path | None = None
) -> Iterator[Output]:
    """`parent` is the file that the run starts from, if that may be a checkpoint in `out`."""
    if not first_process:
        yield Output(out, _folder_to_work_in(out, True, False, False), False, resume)
        return
    is_new = not out.exists()
    try:
        with locked(out / _LOCK):
            try:
                _take_over(out, parent)
                folder = _folder_to_work_in(out, resume, overwrite, parent is not None)
                with _dropped_if_it_never_starts(out / UNFINISHED):
                    yield Output(out, folder, True, resume, parent)
            finally:
                with suppress(OSError):
                    (out / _LOCK).unlink()
    finally:
        if is_new:
            with suppress(OSError):
                out.rmdir()  # only if it is empty
