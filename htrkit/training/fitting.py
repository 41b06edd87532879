"""What the two training commands share: from checked lines to a finished model folder."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.errors import HtrError, log
from htrkit.core.files import write_bytes
from htrkit.core.model import ModelSpec
from htrkit.core.ngrams import NGrams
from htrkit.core.result import INVOCATION
from htrkit.nn.options import Recipe
from htrkit.parallel import spaced
from htrkit.runtime.models import Model, load_model
from htrkit.training import tuning
from htrkit.training.events import StageBegan, Watcher
from htrkit.training.fit import fit
from htrkit.training.gather import learnable
from htrkit.training.module import Data
from htrkit.training.output import ARGUMENTS, Output
from htrkit.training.record import History, save_history
from htrkit.training.schedule import Progress
from htrkit.training.store import LineStore
from htrkit.training.verdict import cer_interval, what_would_help

_TRAINING_LINES_TO_READ = 32  # enough to compare with the validation lines


def checked(train: LineStore, valid: LineStore, spec: ModelSpec) -> Data:
    """Names the lines that cannot be learnt, and refuses a run that has nothing to go on."""
    usable, too_narrow = learnable(train, spec)
    for error in too_narrow:
        log.warning("%s; it is left out", error)
    if not len(usable):
        raise HtrError("there is no line to train on")
    log.info("%d lines to train on, %d to validate on", len(usable), len(valid))
    return Data(train, usable, valid)


@dataclass(frozen=True)
class Run:
    """A run that is ready to start.

    Attributes:
        start: The weights to start from: the parent's, or those of `checkpoint`, if any.
        parent: The model to beat.
        history: What the model will have learnt, with all that its parents have.
        valid_pages: A number for the page of each validation line.
        whole_pages: Whether nothing on those pages is learnt.
        deadline: For tuning, on `time.monotonic`.
    """

    spec: ModelSpec
    data: Data
    recipe: Recipe
    output: Output
    start: Model | None
    checkpoint: Path | None
    parent: Model | None
    history: History
    valid_pages: np.ndarray
    whole_pages: bool
    ngrams: NGrams | None = None
    deadline: float | None = None
    watcher: Watcher = Watcher()


def _widened(parent: Model, spec: ModelSpec) -> Model:
    """The parent with the symbols of `spec`. Those that are new to it are never read."""
    weights, labels = dict(parent.weights), parent.spec.labels
    rows = [labels.get(symbol, -1) for symbol in spec.symbols]
    matrix, bias = weights["linear.weight"], weights["linear.bias"]
    weights["linear.weight"] = np.vstack([matrix, np.zeros_like(matrix[:1])])[rows]
    weights["linear.bias"] = np.append(bias, bias.min() - np.float32(3))[rows]
    its_spec = replace(
        parent.spec,
        symbols=spec.symbols,
        right_to_left=spec.right_to_left,
        mixed_directions=spec.mixed_directions,
    )
    return replace(parent, spec=its_spec, weights=weights)


def _advice(run: Run, model: Model, tuned: tuning.Tuned, progress: Progress) -> dict[str, Any]:
    some = run.data.train.subset(spaced(run.data.usable.tolist(), _TRAINING_LINES_TO_READ))
    train_cer = tuning.plain_cer(model, some, run.recipe.jobs)
    # Every run gains while its rate falls, but one that has more to learn gains clearly.
    scores = [row["va_cer"] for row in progress.history if "va_cer" in row]
    still_gaining = len(scores) < 3 or min(scores) < 0.95 * min(scores[: len(scores) * 2 // 3])
    if run.recipe.is_bounded:
        cut_short = progress.steps < (run.recipe.most_steps or math.inf)
    else:
        cut_short = not (progress.cool_from or progress.stalled)
    helps, advice = what_would_help(train_cer, tuned.cer_fp32, cut_short, still_gaining)
    return {"train_cer": train_cer, "would_help": helps, "advice": advice}


def _scores(run: Run, tuned: tuning.Tuned) -> dict[str, Any]:
    interval = None
    if tuned.cer is not None:
        lines, edits, lengths = tuned.errors.T
        low, high = cer_interval(edits, lengths, run.valid_pages[lines], run.whole_pages)
        interval = [min(low, tuned.cer), max(high, tuned.cer)]
    return {
        "cer": tuned.cer,
        "cer_interval": interval,
        "cer_fp32": tuned.cer_fp32,
        "cer_int8": tuned.cer_int8,
        "int8": tuned.model.spec.int8,
        "language_model": bool(tuned.model.spec.language_model),
    }


def fit_and_tune(run: Run) -> dict[str, Any]:
    """The run's figures; none in any process but the first."""
    folder, data, jobs, watcher = run.output.folder, run.data, run.recipe.jobs, run.watcher
    baseline = None
    if run.output.writes:
        save_history(folder, run.history)  # before any weights that have learnt it
        if invocation := INVOCATION.get():
            write_bytes(folder / ARGUMENTS, invocation.config().encode())
        if run.parent and len(data.valid):
            baseline = tuning.as_it_is(_widened(run.parent, run.spec), data.valid, jobs)
            log.info("the model to start from has a validation CER of %.2f%%", baseline.cer)
    watcher.tell(StageBegan("training"))
    progress = fit(run.spec, data, run.recipe, folder, run.start, run.checkpoint, watcher)
    if not run.output.writes:
        return {}
    watcher.tell(StageBegan("tuning"))
    watcher.stop_if_cancelled()
    model = load_model(folder, experiment=".")
    if len(data.valid):
        tuned = tuning.tune(model, data.valid, run.ngrams, jobs, run.deadline, watcher)
    else:
        tuned = tuning.untuned(model, run.ngrams, run.parent)
    advice = _advice(run, model, tuned, progress)
    if baseline and baseline.beats(tuned):
        log.warning(
            "training gave a CER of %.2f%%, which is worse than the %.2f%% of the model that it "
            "started from: that one is kept",
            *(tuned.cer, baseline.cer),
        )
        tuned = baseline
    tuned.save(folder)
    run.output.finish()
    return {
        "model": str(run.output.out),
        "epochs": progress.epoch,
        "steps": progress.steps,
        "train_lines": len(data.usable),
        "valid_lines": len(data.valid),
        **_scores(run, tuned),
        "parent_cer": baseline.cer if baseline else None,
        "kept_parent": tuned is baseline,
        "parents_known": run.history.learnt.complete,
        **advice,
    }
