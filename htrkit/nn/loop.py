"""Training a small network against the clock, on examples that are made as it goes."""

import time
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from htrkit.core.errors import HtrError
from htrkit.core.progress import bar
from htrkit.nn import devices
from htrkit.nn.optimizers import add_up, make_optimizers, step_at
from htrkit.nn.options import OptimizerOptions

_WARM_UP_STEPS, _LARGEST_NORM = 40, 2.0


def train_for(
    seconds: float,
    network: nn.Module,
    loss: Callable[[np.random.Generator], Tensor],
    rate: float,
    pieces: int,
    threads: int,
    seed: int,
) -> list[float]:
    """Each step averages `pieces` calls of `loss`, one a thread. Returns each step's loss."""
    weights, losses = list(network.parameters()), list[float]()

    def gradient(piece: int) -> tuple[float, tuple[Tensor, ...]]:
        value = loss(np.random.default_rng([abs(seed), len(losses), piece])) / pieces
        return value.item(), torch.autograd.grad(value, weights)

    began = time.monotonic()
    with devices.thread_pool(threads) as pool, bar("Training", 1) as update:
        optimizers = make_optimizers(network, OptimizerOptions("Muon", rate, 0, 0.03), pool.map)
        while (share := (time.monotonic() - began) / seconds) < 1 or not losses:
            losses.append(add_up(weights, pool.map(gradient, range(pieces))))
            if not nn.utils.clip_grad_norm_(weights, _LARGEST_NORM).isfinite():
                raise HtrError("training has diverged")
            factor = min(len(losses) / _WARM_UP_STEPS, max(1 - share, 0) + 0.01)
            step_at(optimizers, factor)
            update(completed=share)
    return losses
