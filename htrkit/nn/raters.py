"""Networks that say how many of a hit list's top 25 words are right, and their training."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from htrkit.core.model import Weights
from htrkit.core.progress import track
from htrkit.nn import devices
from htrkit.nn.loop import Step, take_steps

Kind = Literal["features", "custom", "inception"]
Inputs = Callable[
    [np.ndarray], np.ndarray
]  # from the numbers of some lists to what is seen of them
# Maps, kernel, and whether 2 x 2 pooling follows.
_CONVOLUTIONS = (24, 5, 1), (32, 3, 1), (48, 3, 1), (64, 3, 0), (80, 2, 0), (96, 2, 1), (112, 2, 0)
_DENSE = {"features": (100, 128, 64), "custom": (7840, 200, 100), "inception": (2048, 256)}
_PIECE = 16
_DECAY = 0.9  # of the learning rate, in each epoch


class Rater(nn.Module):
    def __init__(self, kind: Kind, weights: "Weights | None" = None, seed: int = 0) -> None:
        super().__init__()
        self.kind, self.convolutions, depth = kind, nn.Sequential(), 1
        for maps, kernel, pooled in _CONVOLUTIONS if kind == "custom" else ():
            # Before the ReLU, which is the same but cheaper.
            pooling = [nn.MaxPool2d(2)] if pooled else []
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
    optimizer = torch.optim.RMSprop(rater.parameters(), 0.001, alpha=0.9, eps=1e-7)
    # Only the thesis's own network is large enough for threads to gain by sharing a batch.
    size = _PIECE if rater.kind == "custom" else batch_size

    def loss(chosen: np.ndarray, dropout: np.random.Generator, lists: int) -> Tensor:
        wanted = torch.from_numpy(train.targets[chosen]).float()
        return F.mse_loss(rater(train.inputs(chosen), dropout), wanted, reduction="sum") / lists

    def steps(batches: list[np.ndarray], rate: float) -> Iterator[Step]:
        for batch in batches:
            parts = np.split(batch, range(size, len(batch), size))
            pairs = zip(parts, rng.spawn(len(parts)), strict=True)
            yield Step([partial(loss, part, dropout, len(batch)) for part, dropout in pairs], rate)

    history = []
    for epoch in track(range(epochs), "Training", epochs):
        order = rng.permutation(len(train.targets))
        batches = np.split(order, range(batch_size, len(order), batch_size))
        with devices.thread_pool(threads) as pool:
            losses = list(take_steps(rater, [optimizer], steps(batches, _DECAY**epoch), pool.map))
        train_error = float(np.average(losses, weights=[len(batch) for batch in batches]))
        ratings = rater.rate(valid.inputs, len(valid.targets), threads)
        history.append((train_error, float(np.mean((ratings - valid.targets) ** 2))))
    return history, ratings
