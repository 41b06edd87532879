"""Training the segmenter."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from htrkit.core.model import Weights
from htrkit.core.progress import bar
from htrkit.layout.network import Conv, as_input, layers, unet
from htrkit.nn import devices
from htrkit.nn.loop import Step, take_steps
from htrkit.nn.optimizers import make_optimizers
from htrkit.nn.options import OptimizerOptions
from htrkit.training.segmenter_pages import TrainingPage, random_view

_VIEWS_A_PIECE, _FEWEST_PIECES = 3, 2
_RATE, _FINE_TUNING_RATE = 0.012, 0.003
_WARM_UP_STEPS, _LARGEST_NORM = 40, 2.0


class UNet(nn.ModuleDict):
    def __init__(self, weights: "Weights | None", seed: int = 0) -> None:
        super().__init__()
        generator = torch.Generator().manual_seed(abs(seed))
        for name, inputs, outputs, kernel, stride, relu in layers():
            self[name] = conv = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2)
            gain = 0.5 if name.startswith("mix") or not relu else 1.4
            nn.init.normal_(conv.weight, 0, gain / (kernel * inputs**0.5), generator)
            assert conv.bias is not None
            nn.init.zeros_(conv.bias)
        if weights:
            self.load_state_dict({name: torch.tensor(values) for name, values in weights.items()})
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def forward(self, ink: Tensor) -> Tensor:
        def conv(layer: Conv, x: Tensor) -> Tensor:
            x = self[layer.name](x)
            return x.relu_() if layer.relu else x

        blocks = unet(ink, conv, torch.add, lambda x: F.interpolate(x, scale_factor=2))
        return F.pixel_shuffle(blocks.float().contiguous(), 2)


def train_segmenter(
    groups: Sequence[Sequence[TrainingPage]],
    start: "Weights | None",
    seconds: float,
    threads: int,
    seed: int,
) -> tuple[Weights, list[float]]:
    """New weights and each step's loss. Each group of pages is seen equally often."""
    network = UNet(start, seed)
    dtype = devices.training_dtype("auto", on_gpu=False)

    def pick(rng: np.random.Generator) -> TrainingPage:
        group = groups[int(rng.integers(len(groups)))]
        return group[int(rng.integers(len(group)))]

    pieces = max(min(threads, 16), _FEWEST_PIECES)

    def loss(step: int, piece: int) -> Tensor:
        rng = np.random.default_rng([abs(seed), step, piece])
        views = [random_view(pick(rng), pick(rng), rng) for _ in range(_VIEWS_A_PIECE)]
        ink, wanted, weights = (np.stack(part) for part in zip(*views, strict=True))
        with devices.autocast(torch.device("cpu"), dtype):
            given = network(torch.from_numpy(as_input(ink))[:, None])
        target, weight = torch.from_numpy(wanted), torch.from_numpy(weights)
        shapes = F.binary_cross_entropy_with_logits(given[:, :4], target[:, :4], weight[:, :4])
        sizes = F.smooth_l1_loss(given[:, 4], target[:, 4], reduction="none", beta=0.2)
        return (4 * shapes + 0.5 * (sizes * weight[:, 4]).mean()) / pieces

    def steps() -> Iterator[Step]:
        for step in count():
            share = (time.monotonic() - began) / seconds
            if step and share >= 1:
                return
            update(completed=share)
            rate = min((step + 1) / _WARM_UP_STEPS, max(1 - share, 0) + 0.01)
            yield Step([partial(loss, step, piece) for piece in range(pieces)], rate)

    options = OptimizerOptions("Muon", _FINE_TUNING_RATE if start else _RATE, 0, 0.03)
    began = time.monotonic()
    with devices.thread_pool(threads) as pool, bar("Training", 1) as update:
        optimizers = make_optimizers(network, options, pool.map)
        losses = list(take_steps(network, optimizers, steps(), pool.map, _LARGEST_NORM))
    return {name: values.numpy() for name, values in network.state_dict().items()}, losses
