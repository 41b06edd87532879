"""The long run, as legs of `training.fit`.

A leg is one epoch over lines drawn for it, at one rate. Both follow from the design and the leg's
number alone, so a run that is stopped and carried on ends as one that was never stopped.
"""

import json
import time
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from htrkit.core.errors import HtrError
from htrkit.core.files import write_bytes
from htrkit.core.model import ModelSpec
from htrkit.formats.checkpoint import read_checkpoint
from htrkit.nn.options import OptimizerOptions, Recipe, TrainerOptions
from htrkit.parallel import spaced
from htrkit.runtime.models import load_model, save_spec, save_weights
from htrkit.training.fit import fit
from htrkit.training.module import Data
from htrkit.training.run_folder import latest_checkpoint
from scripts.ready_made.design import Design
from scripts.ready_made.mix import ShownLines, line_weights, split, usual_pitch
from scripts.ready_made.score import score
from scripts.ready_made.shards import STORED, read_shards

DESIGN, LEGS, MODEL, LOG = "design.json", "legs", "model", "log.jsonl"
_MOST_VALID_LINES, _VALID_SHARE = 600, 0.03  # the second is of a leg's lines


def _recipe(design: Design, leg: int, jobs: int | None) -> Recipe:
    return Recipe(
        OptimizerOptions("Muon", design.rate_in(leg), weight_l2_penalty=design.decay),
        TrainerOptions(max_epochs=1, gradient_clip_val=5, progress_bar_refresh_rate=0),
        design.batch,
        design.seed,
        patience=design.legs + 1,
        piece=design.piece,
        augment=design.distortion,
        checkpoints=0,
        jobs=jobs,
    )


def _last_checkpoint(run: Path) -> Path | None:
    return latest_checkpoint(run / LEGS) if any((run / LEGS).glob("*-last.ckpt")) else None


def _export(run: Path, spec: ModelSpec) -> None:
    """The latest weights: `fit` itself keeps the best, which a few hundred lines cannot tell."""
    save_weights(run / MODEL, load_model(latest_checkpoint(run / LEGS)).weights)
    save_spec(run / MODEL, spec)


def begin(run: Path, design: Design = Design(), start: Path | None = None) -> None:
    """Make the folder of a new run. `train` then does the work.

    Args:
        run: The folder to make.
        start: A model folder whose weights the run begins with. Its network must be the design's.
    """
    if (run / DESIGN).exists():
        raise HtrError("holds a run already", path=run, fix="carry it on with train")
    if start:
        model = load_model(start)
        if model.spec.architecture != design.spec().architecture:
            raise HtrError("its network is not the design's", path=start)
        save_weights(run / MODEL, model.weights)
        save_spec(run / MODEL, model.spec)
    write_bytes(run / DESIGN, json.dumps(asdict(design), indent=1).encode())


def train(
    run: Path,
    store: Path,
    minutes: float | None = None,
    score_every: int = 10,
    jobs: int | None = None,
) -> None:
    """Carry a run on. Ctrl-C or SIGTERM saves it. RUN/model is the model after the latest leg.

    Args:
        run: A folder that `begin` made.
        store: The folder of cut lines.
        minutes: Begin no leg after this long.
        score_every: Legs from one scoring on the development sets to the next.
    """
    deadline = time.monotonic() + 60 * minutes if minutes else float("inf")
    design = Design(**json.loads((run / DESIGN).read_bytes()))
    lines, held_out = split(read_shards(store / "train"))
    weights, usual, spec = line_weights(lines, design.mix), usual_pitch(lines), design.spec()
    # Training lines come scaled; a reader has to scale them.
    stretch = round(design.pitch / usual * STORED.line_height / design.height, 3)
    valid_count = min(int(_VALID_SHARE * design.lines_in_a_leg) + 1, _MOST_VALID_LINES)
    # Most held-out lines are medieval, and would drown the rest.
    held_out = [line for line in held_out if line.shard.group != "medieval"] or held_out
    valid = ShownLines(spaced(held_out, valid_count), design, usual)
    checkpoint = _last_checkpoint(run)
    for leg in range(read_checkpoint(checkpoint)["epoch"] if checkpoint else 0, design.legs):
        began = time.process_time()
        rng = np.random.default_rng([design.seed, leg])
        chosen = [
            lines[index] for index in rng.choice(len(lines), design.lines_in_a_leg, p=weights)
        ]
        shown = ShownLines(chosen, design, usual, seed=int(rng.integers(2**62)))
        checkpoint = _last_checkpoint(run)
        source = checkpoint or run / MODEL
        start = load_model(source) if source.exists() else None
        data = Data(shown, np.arange(len(shown)), valid)
        progress = fit(spec, data, _recipe(design, leg, jobs), run / LEGS, start, checkpoint)
        _export(run, replace(spec, stretch=stretch))
        row = {"leg": leg + 1, "rate": round(design.rate_in(leg), 5)}
        row["cpu_seconds"] = round(time.process_time() - began, 1)
        row |= {key: round(100 * progress.history[-1][key], 1) for key in ("tr_cer", "va_cer")}
        if (leg + 1) % score_every == 0 or leg + 1 == design.legs:
            row |= score(run / MODEL, store, design.pitch if design.even_widths else None)
        with open(run / LOG, "a", encoding="utf-8") as log:
            print(json.dumps(row), file=log)
        print(json.dumps(row), flush=True)
        if time.monotonic() > deadline:
            return
    if checkpoint:  # it may have been stopped between its last leg and the export
        _export(run, replace(spec, stretch=stretch))
