"""htr-train."""

import logging
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from htrkit.core.calls import library_call
from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.model import ModelSpec
from htrkit.core.result import INVOCATION, Result
from htrkit.core.text import is_right_to_left
from htrkit.core.transcript import BLANK
from htrkit.nn.options import Gpus, Layers, OptimizerOptions, Precision, Recipe, TrainerOptions
from htrkit.parallel import cores, process_rank
from htrkit.training.presets import PRESETS, PresetName, choose_preset

if TYPE_CHECKING:
    from htrkit.core.ngrams import NGrams
    from htrkit.formats.documents import Source
    from htrkit.training.module import Data

_VALID_SHARE, _MOST_VALID_LINES = 0.08, 1000
_NGRAM_ORDER, _MOST_NGRAM_LINES = 8, 100_000
_BATCH_SIZE, _FINE_TUNING_RATE = 16, 0.012
_EXIT_SECONDS = 3  # the last checkpoint, the plot, and unloading torch


@dataclass(frozen=True)
class _Budget:
    """The moments, on `time.monotonic`, at which each stage must end; None with no limit."""

    began: float
    minutes: float | None

    def at(self, share: float, spare_seconds: float = 0) -> float | None:
        return self.began + 60 * self.minutes * share - spare_seconds if self.minutes else None

    def ends(self, valid_lines_a_core: float, on_gpu: bool) -> tuple[float | None, float | None]:
        """Of the steps, and of the search for the language model's weight."""
        # The schedule spares time for tuning by the pace of its steps, which a GPU makes too quick.
        steps = self.at(1, _EXIT_SECONDS + 0.08 * valid_lines_a_core * on_gpu)
        return steps, self.at(1, _EXIT_SECONDS + 0.004 * valid_lines_a_core)


def _check_arguments(
    out: Path, source: Path | None, preset: str | None, minutes: float | None
) -> None:
    if minutes is not None and not 0 < minutes < 1e6:
        raise HtrError(f"--minutes must be above 0, not {minutes}")
    if source and preset:
        raise HtrError("--from brings its own network", fix="leave out --preset")
    if source and source.resolve().is_relative_to(out.resolve()):
        raise HtrError("holds the model to start from", path=out, fix="choose another --out")
    if (out / "model").is_file():
        raise HtrError("holds a model of another kind", path=out, fix="choose another --out")


def _split(
    sources: "list[Source]", train: Path | None, valid: Path | None, seed: int
) -> "tuple[list[Source], list[Source]]":
    from htrkit.formats.documents import select

    held = select(sources, valid) if valid else []
    own = select(sources, train)
    if train and (both := sorted(set(own) & set(held))):
        raise HtrError(f"{both[0].name!r} is in this list and in {valid}", path=train)
    own = sorted(set(own) - set(held))
    random.Random(seed).shuffle(own)
    return own, held


def _lines_to_set_aside(ends: Sequence[int]) -> int:
    """Whole pages, unless there are too few to spare one."""
    total = max(ends, default=0)
    wanted = min(total * _VALID_SHARE, _MOST_VALID_LINES)
    nearest = min((end for end in ends if end), key=lambda end: abs(end - wanted), default=0)
    return nearest if nearest <= total / 4 else min(max(total // 8, 1), total - 1)


def _language_model(data: "Data", spec: ModelSpec, more: "list[list[str]]") -> "NGrams":
    import numpy as np

    from htrkit.decoding.beam import BeamSearch
    from htrkit.decoding.kneser_ney import estimate

    # Validation text must stay unseen, or the weight would be tuned on what the model has read.
    unseen = {tuple(sample.symbols) for sample in data.valid} if more else set()
    own = (sample.symbols for sample in islice(data.train, _MOST_NGRAM_LINES))
    ngrams = estimate(chain(own, (s for s in more if tuple(s) not in unseen)), _NGRAM_ORDER)
    # The first search ever compiles. That is done now, while the schedule can still adapt.
    tiny = BeamSearch(estimate([spec.symbols[1:2]], 2), spec.symbols, 1.0)
    tiny.explained(np.zeros((2, len(spec.symbols)), np.float32))
    return ngrams


def _recipe(
    rate: float, data: "Data", trainer: TrainerOptions, seed: int, jobs: int | None, timed: bool
) -> Recipe:
    batch_size, piece = _BATCH_SIZE * (2 if trainer.gpus else 1), 4
    if timed and not trainer.gpus:  # only a run against the clock may depend on the cores
        threads = min(cores(jobs), 12)
        piece = max(batch_size // threads, 4)
        batch_size = piece * threads
    # Validation should take a small share of the time, and come after a fair number of steps.
    lines_between = max(12 * len(data.valid), 150 * batch_size)
    decay = min(max(0.06 * (3000 / len(data.usable)) ** 0.4, 0.06), 0.15)  # more for fewer lines
    return Recipe(
        OptimizerOptions("Muon", rate, weight_l2_penalty=decay),
        trainer,
        batch_size,
        seed,
        patience=4,
        piece=piece,
        augment=1.0,
        splice=True,
        anneal=True,
        validate_every=max(round(lines_between / len(data.usable)), 1),
        jobs=jobs,
    )


@library_call
def train(
    pages: Sequence[Path],
    *,
    out: Path,
    train: Path | None = None,
    valid: Path | None = None,
    minutes: float | None = None,
    from_: Path | None = None,
    preset: PresetName | None = None,
    freeze: list[Layers] | None = None,
    text: list[Path] | None = None,
    language_model: bool = True,
    resume: bool = False,
    overwrite: bool = False,
    images: Path | None = None,
    symbols: Path | None = None,
    line_height: int | None = None,
    gpus: Gpus = None,
    precision: Precision = "auto",
    tensorboard: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Train a recogniser on transcribed pages.

    Args:
        pages: PAGE or ALTO files, or folders of them.
        out: The model folder to make.
        train: A list of the pages to train on; by default all that are not for validation.
        valid: A list of the pages to validate on; by default some are set aside.
        minutes: Time for the whole command. Without it, training stops when it stops improving.
        from_: A model to fine-tune. It is not changed.
        preset: The network; by default the one that suits the time and the hardware.
        freeze: Parts of that model that do not learn.
        text: More text for the language model, as in [letters.txt,edition/].
        language_model: Whether to build one. It is kept only if it helps.
        resume: Carry on with the interrupted run in --out.
        gpus: How many GPUs, -1 for all, or a list of their ids. By default one, if there is one.
        precision: auto is 16 bits where the hardware has them.
        tensorboard: Also write the metrics for TensorBoard.
    """
    invocation = INVOCATION.get()
    budget = _Budget(invocation.started if invocation else time.monotonic(), minutes)
    _check_arguments(out, from_, preset, minutes)
    import torch

    from htrkit.formats.corpus import read_corpus
    from htrkit.formats.documents import find_sources
    from htrkit.imaging.lines import PageCutter
    from htrkit.nn.devices import choose_gpus
    from htrkit.recognize.loading import open_for_pages
    from htrkit.training.fitting import checked, fit_and_tune
    from htrkit.training.gather import fit_stretch, gather_pages
    from htrkit.training.run_folder import claim, latest_checkpoint
    from htrkit.training.store import scratch_stores

    if process_rank():
        log.setLevel(logging.CRITICAL)
    gpus = choose_gpus(min(torch.cuda.device_count(), 1) if gpus is None else gpus)
    chosen = PRESETS[preset or choose_preset(minutes and minutes * cores(jobs), bool(gpus))]
    checkpoint = latest_checkpoint(out) if resume else None
    source = checkpoint or from_
    start = open_for_pages(source, symbols, line_height) if source else None
    spec = start.spec if start else replace(chosen.spec((BLANK,)), lines=chosen.lines)
    earlier = [] if resume else claim(out, overwrite, beside_pylaia=False)
    failures = Failures()
    own, held = _split(find_sources(pages, failures), train, valid, seed)
    more = list(read_corpus(text or [], failures))
    cutter = PageCutter(spec.lines or chosen.lines, images, spec.color_mode)
    # Every process of a run must have the same lines, so only a lone one may stop at a time.
    cutting = budget if len(gpus) < 2 else replace(budget, minutes=None)
    with scratch_stores(out, 2) as (lines, valid_lines):
        gather_pages(held, cutter, valid_lines, failures, jobs, cutting.at(0.25))
        ends = gather_pages(own, cutter, lines, failures, jobs, cutting.at(0.5))
        if not valid and len(lines):
            valid_lines = lines.take(_lines_to_set_aside(ends))
        alphabet = (*spec.symbols, *sorted(lines.alphabet - set(spec.symbols)))
        if resume and alphabet != spec.symbols:
            raise HtrError("these pages have new characters", path=out, fix="use --from instead")
        if not resume and len(lines):
            spec = replace(spec, symbols=alphabet, right_to_left=is_right_to_left(alphabet))
            spec = fit_stretch(lines, spec)
        data = checked(lines, valid_lines, spec)
        ngrams = _language_model(data, spec, more) if language_model else None
        trainer = TrainerOptions(
            gpus, precision=precision, gradient_clip_val=5, tensorboard=tensorboard
        )
        rate = _FINE_TUNING_RATE if from_ else chosen.learning_rate
        recipe = _recipe(rate, data, trainer, seed, jobs, timed=bool(minutes))
        steps_end, tuning_end = budget.ends(len(valid_lines) / cores(jobs), bool(gpus))
        recipe = replace(recipe, frozen=freeze or [], deadline=steps_end)
        for path in earlier:
            path.unlink()
        figures = fit_and_tune(spec, data, recipe, out, start, checkpoint, ngrams, tuning_end)
    if not figures:  # not the first process
        return Result({})
    return Result(figures, f"{out}: validation CER {figures['cer']:.2f}%", failures.messages)
