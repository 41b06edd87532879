"""How `htrkit.train` trains: its time, its batches, its rate, and the model's alphabet."""

import math
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from htrkit.core.model import ModelSpec
from htrkit.core.text import has_right_to_left, is_right_to_left, with_mirrors
from htrkit.nn.options import OptimizerOptions, Recipe, TrainerOptions
from htrkit.parallel import cores, spaced
from htrkit.runtime.models import Model
from htrkit.training.gather import fit_stretch
from htrkit.training.module import Data
from htrkit.training.presets import Preset
from htrkit.training.settings import Settings
from htrkit.training.store import LineStore
from htrkit.training.tuning import plain_cer

_BATCH_SIZE, _FINE_TUNING_RATE = 16, 0.012
FEW_LINES, _STEPS_A_LINE, _FEWEST_STEPS = 300, 12, 60  # for a fine-tune on fewer lines than that
_LEAST_ERROR, _FOREIGN_ERROR = 0.15, 0.8  # a parent's on new lines: at home, and quite lost
_NEW_SYMBOL_ERRORS = 10  # what each use of a symbol that is new to it counts for
_SAME_WIDTH = 0.15  # as the log of a ratio
_LINES_TO_READ = 40
_EXIT_SECONDS = 3  # the last checkpoint, the plot, and unloading torch
_PARENTS_LETTERS = 200  # what its direction counts for, if it reads both ways


@dataclass(frozen=True)
class Budget:
    """The moments, on `time.monotonic`, at which each stage must end; None with no limit."""

    began: float
    minutes: float | None

    def at(self, share: float, spare_seconds: float = 0) -> float | None:
        return self.began + 60 * self.minutes * share - spare_seconds if self.minutes else None

    def end_of_steps(self, valid_lines_a_core: float, on_gpu: bool) -> float | None:
        # The schedule spares time for tuning by the pace of its steps, which a GPU makes too quick.
        return self.at(1, _EXIT_SECONDS + (0.08 * valid_lines_a_core if on_gpu else 0))

    def end_of_tuning(self, valid_lines_a_core: float) -> float | None:
        return self.at(1, _EXIT_SECONDS + 0.004 * valid_lines_a_core)


def fitted_spec(
    spec: ModelSpec, lines: LineStore, reordered: bool, has_parent: bool = False
) -> ModelSpec:
    """The preset's or the parent's `spec`, with the direction, symbols and width of these lines.

    `reordered` says whether any line's text has another order on the image.
    """
    reorders = spec.reorders or reordered or has_right_to_left(lines.alphabet)
    right_to_left, alphabet = False, lines.alphabet
    if reorders:
        # A few lines in another script do not turn a parent round, but a page of them does.
        parents_letter = "\N{HEBREW LETTER ALEF}" if spec.right_to_left else "a"
        parents = parents_letter * _PARENTS_LETTERS if spec.reorders else ""
        right_to_left = is_right_to_left(chain(parents, *(sample.symbols for sample in lines)))
        alphabet = with_mirrors(alphabet | set(spec.symbols))
    spec = replace(
        spec,
        symbols=(*spec.symbols, *sorted(alphabet - set(spec.symbols))),
        right_to_left=right_to_left,
        mixed_directions=reorders and not right_to_left,
    )
    fitted = fit_stretch(lines, spec)
    # A gentle fine-tune has no time to get used to another width, so it takes one only if it must.
    same_hand = abs(math.log(fitted.stretch / spec.stretch)) < _SAME_WIDTH
    return spec if has_parent and len(lines) < FEW_LINES and same_hand else fitted


class Pace(NamedTuple):
    """The learning rate, and how many steps are enough."""

    rate: float
    most_steps: int | None = None


def usual_pace(preset: Preset, has_parent: bool) -> Pace:
    return Pace(_FINE_TUNING_RATE if has_parent else preset.learning_rate)


def fine_tuning_pace(parent: Model, lines: int, new_lines: LineStore, jobs: int | None) -> Pace:
    """At the usual pace, a network learns a few lines by heart and forgets all else.

    This is for fewer than `FEW_LINES`. The fewer they are, and the better the parent already reads
    the new ones, the gentler it is.
    """
    error = _LEAST_ERROR
    if len(new_lines):
        some = new_lines.subset(spaced(range(len(new_lines)), _LINES_TO_READ))
        is_new = [symbol not in parent.spec.labels for line in new_lines for symbol in line.symbols]
        missed = plain_cer(parent, some, jobs) / 100 + _NEW_SYMBOL_ERRORS * sum(is_new) / len(
            is_new
        )
        error = min(max(missed, _LEAST_ERROR), _FOREIGN_ERROR)
    share = (error / _FOREIGN_ERROR) ** (2.3 * (1 - lines / FEW_LINES))
    return Pace(round(_FINE_TUNING_RATE * share, 5), max(_STEPS_A_LINE * lines, _FEWEST_STEPS))


def recipe_for(
    settings: Settings, pace: Pace, data: Data, gpus: list[int], jobs: int | None, budget: Budget
) -> Recipe:
    batch_size, piece = _BATCH_SIZE * (2 if gpus else 1), 4
    if settings.minutes and not gpus:  # only a run against the clock may depend on the cores
        threads = min(cores(jobs), 12)
        piece = max(batch_size // threads, 4)
        batch_size = piece * threads
    lines = len(data.usable)
    # Validation should take a small share of the time, and come after a fair number of steps.
    lines_between = max(12 * len(data.valid), 150 * min(batch_size, lines))
    decay = min(max(0.06 * (3000 / lines) ** 0.4, 0.06), 0.15)  # more for fewer lines
    return Recipe(
        OptimizerOptions("Muon", pace.rate, weight_l2_penalty=decay),
        TrainerOptions(
            gpus,
            precision=settings.precision,
            gradient_clip_val=5,
            tensorboard=settings.tensorboard,
        ),
        batch_size,
        settings.seed,
        patience=4,
        piece=piece,
        augment=1.0,
        splice=True,
        anneal=True,
        deadline=budget.end_of_steps(len(data.valid) / cores(jobs), bool(gpus)),
        validate_every=max(round(lines_between / lines), 1),
        frozen=list(settings.freeze),
        jobs=jobs,
        most_steps=pace.most_steps,
    )
