"""What the two training commands share: from checked lines to a finished model folder."""

from pathlib import Path
from typing import Any

from htrkit.core.errors import HtrError, log
from htrkit.core.files import write_bytes
from htrkit.core.model import ModelSpec
from htrkit.core.ngrams import NGrams
from htrkit.core.result import INVOCATION
from htrkit.nn.options import Recipe
from htrkit.parallel import process_rank
from htrkit.runtime.models import Model, load_model
from htrkit.training.fit import fit
from htrkit.training.gather import learnable
from htrkit.training.module import Data
from htrkit.training.store import LineStore
from htrkit.training.tuning import tune


def checked(train: LineStore, valid: LineStore, spec: ModelSpec) -> Data:
    """Names the lines that cannot be learnt, and refuses a run that has nothing to go on."""
    usable, too_narrow = learnable(train, spec)
    for error in too_narrow:
        log.warning("%s; it is left out", error)
    if not len(usable):
        raise HtrError("there is no line to train on")
    if not len(valid):
        raise HtrError("there is no line to validate on")
    log.info("%d lines to train on, %d to validate on", len(usable), len(valid))
    return Data(train, usable, valid)


def fit_and_tune(
    spec: ModelSpec,
    data: Data,
    recipe: Recipe,
    folder: Path,
    start: Model | None,
    resume: Path | None,
    ngrams: NGrams | None = None,
    deadline: float | None = None,
) -> dict[str, Any]:
    """The run's figures; none in any process but the first."""
    first = not process_rank()
    if first and (invocation := INVOCATION.get()):
        write_bytes(folder / "arguments.yaml", invocation.config().encode())
    progress = fit(spec, data, recipe, folder, start, resume)
    if not first:
        return {}
    figures = tune(load_model(folder, experiment="."), data.valid, ngrams, recipe.jobs, deadline)
    counts = {"train_lines": len(data.usable), "valid_lines": len(data.valid)}
    return (
        {"model": str(folder), "epochs": progress.epoch, "steps": progress.steps} | counts | figures
    )
