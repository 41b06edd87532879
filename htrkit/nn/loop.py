"""The loop of the small networks: the segmenter, the raters and the readers of cells.

Recognisers, which are resumed and may span several processes, are trained on Lightning instead.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from htrkit.core.errors import HtrError
from htrkit.nn.optimizers import Mapper, step_at


class Step(NamedTuple):
    """Each of `pieces` computes a part of the loss. `rate` is a share of the learning rate."""

    pieces: Sequence[Callable[[], Tensor]]
    rate: float


def take_steps(
    network: nn.Module,
    optimizers: Sequence[torch.optim.Optimizer],
    steps: Iterable[Step],
    mapper: Mapper = map,
    largest_norm: float | None = None,
) -> Iterator[float]:
    """Take each step, and yield its loss.

    `mapper` may share the pieces among threads. They are summed in their order, so the result
    does not depend on how many threads there are.
    """
    weights = list(network.parameters())

    def gradient(piece: Callable[[], Tensor]) -> tuple[float, tuple[Tensor, ...]]:
        loss = piece()
        return loss.item(), torch.autograd.grad(loss, weights)

    for step in steps:
        losses, gradients = zip(*mapper(gradient, step.pieces), strict=True)
        for weight, parts in zip(weights, zip(*gradients, strict=True), strict=True):
            weight.grad = sum(parts[1:], parts[0])
        norm = nn.utils.clip_grad_norm_(weights, largest_norm).item() if largest_norm else 0.0
        if not math.isfinite(sum(losses) + norm):
            raise HtrError("training has diverged")
        step_at(optimizers, step.rate)
        yield sum(losses)
