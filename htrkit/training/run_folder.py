"""The files of a training run. Each is replaced whole, and only then is an older one removed."""

import io
import json
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import pytorch_lightning
import torch

from htrkit.core.errors import HtrError, refuse_newer
from htrkit.core.files import write_bytes, write_lines
from htrkit.core.model import ModelSpec, Weights
from htrkit.formats.checkpoint import read_checkpoint
from htrkit.nn.crnn import Crnn
from htrkit.nn.options import Recipe
from htrkit.report.curves import learning_curve
from htrkit.runtime.models import WEIGHTS, save_spec, save_weights
from htrkit.training.output import CURVE
from htrkit.training.schedule import Progress

VERSION = 1  # of our record in a checkpoint
COLUMNS = ("epoch", "tr_cer", "tr_loss", "tr_wer", "va_cer", "va_loss", "va_wer")
_LAST = "epoch=*-last*.ckpt"
_DRAW_EVERY_SECONDS = 100
Optimizers = Sequence[torch.optim.Optimizer]


def _our_record(checkpoint: dict[Any, Any], path: Path) -> dict[str, Any] | None:
    """Our record in a checkpoint; None in one of PyLaia's."""
    record = json.loads(checkpoint["htrkit"]) if "htrkit" in checkpoint else None
    if record:
        refuse_newer("checkpoint", record["version"], VERSION, path)
    return record


def has_checkpoint(folder: Path) -> bool:
    return any(folder.glob(_LAST))


def latest_checkpoint(folder: Path) -> Path:
    """The `last` checkpoint that is furthest on."""

    def position(path: Path) -> tuple[bool, int]:
        checkpoint = read_checkpoint(path)
        return "htrkit" in checkpoint, checkpoint.get("global_step", 0)

    if found := list(folder.glob(_LAST)):
        return max(found, key=position)
    raise HtrError("has no last checkpoint to resume from", path=folder)


def last_progress(folder: Path) -> Progress:
    """Where the run in `folder` has got to; nowhere, if it is one of PyLaia's."""
    path = latest_checkpoint(folder)
    record = _our_record(read_checkpoint(path), path)
    return Progress(**record["progress"]) if record else Progress()


def restore(path: Path, optimizers: Optimizers, spec: ModelSpec) -> Progress:
    """Give the optimisers their state from a checkpoint, ours or PyLaia's."""
    checkpoint = read_checkpoint(path)
    record, states = _our_record(checkpoint, path), checkpoint.get("optimizer_states", [])
    fix = "resume with the optimiser and frozen layers that the run began with"
    if len(states) != len(optimizers):
        raise HtrError("holds no state for this optimiser", path=path, fix=fix)
    for optimizer, stored in zip(optimizers, states, strict=True):
        weights, (group,) = optimizer.param_groups[0]["params"], stored["param_groups"]
        settings = ("betas", "alpha", "nesterov")  # one belongs to each kind of optimiser
        same_kind = all((name in group) == (name in optimizer.defaults) for name in settings)
        if not same_kind or len(group["params"]) != len(weights):
            raise HtrError("was made with another optimiser", path=path, fix=fix)
        for weight, number in zip(weights, group["params"], strict=True):
            for name, value in stored["state"].get(number, {}).items():
                if np.ndim(value) == 4 and spec.architecture.vertical and not record:
                    value = value.swapaxes(2, 3)
                if value is not None:  # a fused kernel needs state laid out as its weight is
                    like = torch.empty_like(weight) if np.ndim(value) else weight.new_empty(())
                    optimizer.state[weight][name] = like.copy_(torch.tensor(value))
    if record:
        return Progress(**record["progress"])
    return Progress(epoch=checkpoint.get("epoch", 0), steps=checkpoint.get("global_step", 0))


class RunFolder:
    """Writes a run's files. It never replaces or removes another run's checkpoints."""

    def __init__(self, folder: Path, spec: ModelSpec, recipe: Recipe, progress: Progress) -> None:
        self.folder, self._spec, self._recipe = folder, spec, recipe
        records = {p.name: _our_record(read_checkpoint(p), p) for p in folder.glob("epoch=*.ckpt")}
        self._ours = {
            name
            for name, record in records.items()
            if record and record["progress"]["run"] == progress.run
        }
        # If the run was resumed from an early checkpoint, its later best ones stay.
        self._removable = {n for n in self._ours if "-last" in n or n in progress.kept}
        self._drawn = time.monotonic()
        theirs = records.keys() - self._ours
        self._metrics = folder / ("metrics-htrkit.csv" if theirs else "metrics.csv")

    def _name(self, epoch: int, kind: str) -> str:
        name = f"epoch={epoch}-{kind}.ckpt"
        if name not in self._ours and (self.folder / name).exists():
            return name.replace(".ckpt", "-htrkit.ckpt")
        return name

    def export(self, weights: Weights) -> None:
        """Make `weights` the model that this folder reads with."""
        untuned = replace(self._spec, int8=False, language_model=None, calibration=())
        if (self.folder / WEIGHTS).exists():  # what was tuned for the old weights goes first
            save_spec(self.folder, untuned)
            save_weights(self.folder, weights)
        else:
            save_weights(self.folder, weights)
            save_spec(self.folder, untuned)

    def save(self, crnn: Crnn, optimizers: Optimizers, progress: Progress, validated: bool) -> None:
        """Write the last checkpoint; after a validation, also the best ones and the metrics."""
        epoch = progress.epoch - (progress.step == 0)
        names = [self._name(epoch, "last")]
        if validated and self._recipe.monitor not in progress.history[-1]:
            self.export(crnn.weights())  # with no lines to validate on, the last is the best
        elif validated:
            score = progress.history[-1][self._recipe.monitor]
            if score <= progress.best:
                self.export(crnn.weights())
            best = self._name(epoch, f"lowest_{self._recipe.monitor}")
            # Of equal scores the later wins: it has trained for longer.
            ranked = sorted([(best, score), *progress.kept.items()], key=lambda item: item[1])
            count = self._recipe.checkpoints
            progress.kept = dict(ranked if count < 0 else ranked[:count])
            names = [best, *names] if best in progress.kept else names
        content = self._checkpoint(crnn, optimizers, progress)
        for name in names:
            write_bytes(self.folder / name, content, durable=True)
        self._ours.update(names)
        wanted = {*progress.kept, names[-1]}
        for name in self._removable - wanted:
            (self.folder / name).unlink(missing_ok=True)
        self._removable = wanted
        rows = (
            ",".join(f"{row[column]:.8g}" if column in row else "" for column in COLUMNS)
            for row in progress.history
        )
        write_lines(self._metrics, [",".join(COLUMNS), *rows])
        if time.monotonic() - self._drawn > _DRAW_EVERY_SECONDS:
            self.draw(progress)

    def draw(self, progress: Progress) -> None:
        write_bytes(self.folder / CURVE, learning_curve(progress.history))
        self._drawn = time.monotonic()

    @staticmethod
    def _checkpoint(crnn: Crnn, optimizers: Optimizers, progress: Progress) -> bytes:
        buffer = io.BytesIO()
        checkpoint = {
            "epoch": progress.epoch,
            "global_step": progress.steps,
            "pytorch-lightning_version": pytorch_lightning.__version__,
            "state_dict": {f"model.{name}": value for name, value in crnn.state_dict().items()},
            "optimizer_states": [optimizer.state_dict() for optimizer in optimizers],
            "htrkit": json.dumps({"version": VERSION, "progress": asdict(progress)}),
        }
        torch.save(checkpoint, buffer)
        return buffer.getvalue()
