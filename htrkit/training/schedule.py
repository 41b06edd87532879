"""How far a run has come, and what that means for its learning rate and its end."""

import math
import os
from dataclasses import dataclass, field

from htrkit.nn.options import Recipe

_WARM_UP_SHARE, _HOLD_SHARE = 0.03, 0.1  # of the time, in a run against the clock
_WARM_UP_STEPS = 100
_COOL_DOWN = 0.5  # as a share of the steps before it
_REAL_GAIN = 0.98  # an annealed run has stalled unless validation falls below this share


def _loss(row: dict[str, float]) -> float:
    return row["va_loss"] if "va_loss" in row else row["tr_loss"]


@dataclass
class Progress:
    """All that resuming needs, besides the weights and the optimiser's state.

    Attributes:
        run: Tells this run's checkpoints from any others in its folder.
        step: Steps done in this epoch; `steps` counts them over the whole run.
        share: How much of its time or its steps a bounded run has used, from 0 to 1.
        sums: The running totals behind the next row's training figures.
        kept: The score of each `lowest` checkpoint, by file name.
        cuts: Where each training line, by key, is cut for splicing; empty until that begins.
    """

    run: str = field(default_factory=lambda: os.urandom(8).hex())
    epoch: int = 0
    step: int = 0
    steps: int = 0
    share: float = 0.0
    best: float = math.inf
    stalled: int = 0
    cool_from: int = 0
    rate: float = 1.0
    plateau_best: float = math.inf
    plateau_stalled: int = 0
    loss_scale: float = 1024.0
    sums: list[float] = field(default_factory=list)
    history: list[dict[str, float]] = field(default_factory=list)
    kept: dict[str, float] = field(default_factory=dict)
    cuts: dict[str, list[float]] = field(default_factory=dict)

    def _cooled(self) -> float:
        return (self.steps / self.cool_from - 1) / _COOL_DOWN if self.cool_from else 0.0

    def rate_factor(self, recipe: Recipe) -> float:
        if not recipe.anneal:
            return self.rate
        if recipe.is_bounded:
            rising, falling = self.share / _WARM_UP_SHARE, (1 - self.share) / (1 - _HOLD_SHARE)
        else:
            rising, falling = self.steps / _WARM_UP_STEPS, 1 - self._cooled()
        return min(max(min(rising, falling), 0) + 0.01, 1)

    def annealed(self, recipe: Recipe) -> bool:
        return recipe.anneal and (self.share if recipe.is_bounded else self._cooled()) >= 1

    def record(self, row: dict[str, float], recipe: Recipe) -> bool:
        """Take in a validation's figures. Returns whether it is time to stop early."""
        self.history.append(row)
        score = row.get(recipe.monitor, row.get("tr_cer", 0.0))  # there may be no validation
        gained = score < self.best * (_REAL_GAIN if recipe.anneal else 1)
        # CTC starts by reading nothing at all, and its error rate stands still while it learns.
        warming = recipe.anneal and score > 0.9 and _loss(row) < self._lowest_loss() * _REAL_GAIN
        self.stalled = 0 if gained or warming else self.stalled + 1
        self.best = min(self.best, score)
        if (plateau := recipe.scheduler).active:
            gained = row[plateau.monitor] < self.plateau_best * (1 - 1e-4)
            self.plateau_best = row[plateau.monitor] if gained else self.plateau_best
            self.plateau_stalled = 0 if gained else self.plateau_stalled + 1
            if self.plateau_stalled > plateau.patience:
                self.rate, self.plateau_stalled = self.rate * plateau.factor, 0
        if self.stalled < recipe.patience:
            return False
        if recipe.anneal and not recipe.is_bounded:
            self.cool_from = self.cool_from or self.steps
        return not recipe.anneal

    def _lowest_loss(self) -> float:
        return min(map(_loss, self.history[:-1]), default=math.inf)
