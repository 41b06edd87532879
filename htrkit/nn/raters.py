"""Networks that say how many of a hit list's top 25 words are right, and their training."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from htrkit.core.errors import HtrError
from htrkit.core.model import Weights
from htrkit.core.progress import track
from htrkit.nn import devices
from htrkit.nn.optimizers import add_up

Kind = Literal["features", "custom", "inception"]
Inputs = Callable[
    [np.ndarray], np.ndarray
]  # from the numbers of some lists to what is seen of them
# Maps, kernel, and whether 2 x 2 pooling follows.
_CONVOLUTIONS = (24, 5, 1), (32, 3, 1), (48, 3, 1), (64, 3, 0), (80, 2, 0), (96, 2, 1), (112, 2, 0)
_DENSE = {"features": (100, 128, 64), "custom": (7840, 200, 100), "inception": (2048, 256)}
_PIECE = 16


class Rater(nn.Module):
    def __init__(self, kind: Kind, weights: "Weights | None" = None, seed: int = 0) -> None:
        super().__init__()
        self.kind, self.convolutions, depth = kind, nn.Sequential(), 1
        for maps, kernel, pooled in _CONVOLUTIONS if kind == "custom" else ():
            pooling = [nn.MaxPool2d(2)] * pooled  # before the ReLU, which is the same but cheaper
            self.convolutions.extend(
                nn.Sequential(nn.Conv2d(depth, maps, kernel), *pooling, nn.ReLU())
            )
            depth = maps
        sizes = _DENSE[kind]
        self.dense = nn.ModuleList(map(nn.Linear, sizes, (*sizes[1:], 1)))
        generator = torch.Generator().manual_seed(abs(seed))
        for name, values in self.named_parameters():
            if name.endswith("bias"):
                nn.init.zeros_(values)
            else:
                nn.init.xavier_uniform_(values, generator=generator)
        if weights:
            self.load_state_dict({name: torch.tensor(values) for name, values in weights.items()})
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def forward(self, inputs: np.ndarray, dropout: np.random.Generator | None = None) -> Tensor:
        x = torch.from_numpy(inputs).float()
        x = self.convolutions(x[:, None]).flatten(1)
        *hidden, last = self.dense
        for layer in hidden:
            x = layer(x).relu()
            if dropout and self.kind == "custom":
                x = x * torch.from_numpy(2 * (dropout.random(tuple(x.shape)) < 0.5))
        return last(x)[:, 0]

    def weights(self) -> Weights:
        return {name: values.numpy() for name, values in self.state_dict().items()}

    def rate(self, inputs: Inputs, count: int, threads: int) -> np.ndarray:
        def piece(start: int) -> np.ndarray:
            with torch.no_grad():
                return self(inputs(np.arange(start, min(start + _PIECE, count)))).numpy()

        with devices.thread_pool(threads) as pool:
            return np.concatenate([np.zeros(0), *pool.map(piece, range(0, count, _PIECE))])


@dataclass(frozen=True)
class Examples:
    inputs: Inputs
    targets: np.ndarray


def train_rater(
    rater: Rater,
    train: Examples,
    valid: Examples,
    epochs: int,
    batch_size: int,
    rng: np.random.Generator,
    threads: int,
) -> tuple[list[tuple[float, float]], np.ndarray]:
    """Each epoch's training and validation MSE, and the last validation ratings."""
    weights, history = list(rater.parameters()), []
    optimizer = torch.optim.RMSprop(weights, 0.001, alpha=0.9, eps=1e-7)
    # Only the thesis's own network is large enough for threads to gain by sharing a batch.
    size = _PIECE if rater.kind == "custom" else batch_size

    def gradient(
        chosen: np.ndarray, own: np.random.Generator, lists: int
    ) -> tuple[float, tuple[Tensor, ...]]:
        wanted = torch.from_numpy(train.targets[chosen]).float()
        loss = F.mse_loss(rater(train.inputs(chosen), own), wanted, reduction="sum")
        return loss.item(), torch.autograd.grad(loss / lists, weights)

    for _ in track(range(epochs), "Training", epochs):
        order, total = rng.permutation(len(train.targets)), 0.0
        with devices.thread_pool(threads) as pool:
            for batch in np.split(order, range(batch_size, len(order), batch_size)):
                pieces = np.split(batch, range(size, len(batch), size))
                share = partial(gradient, lists=len(batch))
                total += add_up(weights, pool.map(share, pieces, rng.spawn(len(pieces))))
                optimizer.step()
        if not np.isfinite(total):
            raise HtrError("training has diverged")
        optimizer.param_groups[0]["lr"] *= 0.9
        ratings = rater.rate(valid.inputs, len(valid.targets), threads)
        history.append((total / len(order), float(np.mean((ratings - valid.targets) ** 2))))
    return history, ratings
