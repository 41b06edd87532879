"""The recogniser's network in torch. Padding never changes what it reads."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from htrkit.core.architecture import MIXER_KERNEL, Architecture, Block
from htrkit.core.model import Weights

Sizes = Sequence[tuple[int, int]]


@dataclass
class Pass:
    """What one training pass draws from and leaves behind, so that many can run at once.

    `statistics` gains the mean and the variance of each batch norm that is learning.
    """

    generator: torch.Generator
    statistics: list[Tensor] = field(default_factory=list)


def _dropout(x: Tensor, rate: float, training: Pass | None) -> Tensor:
    if not rate or training is None:
        return x
    noise = torch.empty_like(x, dtype=torch.float32).uniform_(generator=training.generator)
    return x * noise.ge_(rate).div_(1 - rate).to(x.dtype)


class Norm(nn.Module):
    """Batch normalisation that leaves the running statistics to the training step."""

    running_mean: Tensor
    running_var: Tensor

    def __init__(self, features: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.ones(features))
        self.bias = nn.Parameter(torch.zeros(features))
        self.register_buffer("running_mean", torch.zeros(features))
        self.register_buffer("running_var", torch.ones(features))

    def forward(self, x: Tensor, training: Pass | None) -> Tensor:
        statistics = [self.running_mean, self.running_var]
        if training is None or not self.weight.requires_grad:
            return F.batch_norm(x, statistics[0], statistics[1], self.weight, self.bias)
        statistics = [values.clone() for values in statistics]
        training.statistics += statistics
        varies = x.numel() > len(self.weight)
        return F.batch_norm(x, statistics[0], statistics[1], self.weight, self.bias, varies, 1.0)


class ConvBlock(nn.Module):
    def __init__(self, inputs: int, block: Block) -> None:
        super().__init__()
        self.block = block
        self.conv = nn.Conv2d(
            inputs,
            block.features,
            block.kernel,
            block.stride,
            block.padding,
            block.dilation,
            bias=not block.batchnorm,
        )
        self.batchnorm = Norm(block.features) if block.batchnorm else None
        self.activation = getattr(nn, block.activation)()

    def forward(self, x: Tensor, training: Pass | None) -> Tensor:
        block = self.block
        x = self.conv(_dropout(x, block.dropout, training))
        if self.batchnorm:
            x = self.batchnorm(x, training)
        if block.pool == (1, 1):
            return self.activation(x)
        if block.pools_first:
            return self.activation(F.max_pool2d(x, block.pool))
        return F.max_pool2d(self.activation(x), block.pool)


class Mixer(nn.Module):
    """A convolution of each feature along the line, then a two-layer perceptron."""

    def __init__(self, width: int) -> None:
        super().__init__()
        reach = MIXER_KERNEL // 2
        self.conv = nn.Conv2d(width, width, (1, MIXER_KERNEL), padding=(0, reach), groups=width)
        self.norm = nn.LayerNorm(width)
        self.up = nn.Linear(width, 2 * width)
        self.down = nn.Linear(2 * width, width)

    def forward(self, x: Tensor) -> Tensor:
        """`x` is `[B, T, width]`, which is a channels-last image as it stands."""
        mixed = self.conv(x[:, None].permute(0, 3, 1, 2)).permute(0, 2, 3, 1)[:, 0]
        return self.down(F.relu(self.up(self.norm(mixed)), inplace=True))


def _inside(sizes: Sequence[int], limit: int, like: Tensor) -> Tensor:
    """`[B, limit]`: 1 up to each size, then 0."""
    mask = torch.arange(limit) < torch.tensor(sizes)[:, None]
    return mask.to(like.device, non_blocking=True).to(like.dtype)


def _both_ways(rnn: nn.RNNBase, x: Tensor, lengths: Sequence[int] | None) -> Tensor:
    """A bidirectional layer over `[B, T, F]`, whose way back starts at each line's true end."""
    x = x.transpose(0, 1).float()
    if lengths is None:
        return rnn(x)[0].transpose(0, 1)
    if x.is_cuda:
        packed = pack_padded_sequence(x, torch.tensor(lengths), enforce_sorted=False)
        return pad_packed_sequence(rnn(packed)[0], batch_first=True, total_length=len(x))[0]
    # On a CPU, packed sequences lose the fused kernel. So each line is reversed within its own
    # length, and both directions run forwards.
    frames, lines = x.shape[:2]
    source = (torch.tensor(lengths) - 1 - torch.arange(frames)[:, None]) % frames
    order = (source * lines + torch.arange(lines)).ravel()

    def reverse(values: Tensor) -> Tensor:
        return values.flatten(0, 1).index_select(0, order).unflatten(0, (frames, lines))

    def run(values: Tensor, weights: list[Tensor]) -> Tensor:
        zeros = values.new_zeros(1, lines, rnn.hidden_size)
        start = (zeros, zeros) if rnn.mode == "LSTM" else zeros
        kernel = getattr(torch, rnn.mode.lower())
        return kernel(values, start, weights, True, 1, 0.0, rnn.training, False, False)[0]

    weights: list[Tensor] = list(rnn.parameters())
    there, back = run(x, weights[:4]), reverse(run(reverse(x), weights[4:]))
    return torch.cat([there, back], dim=2).transpose(0, 1)


class Crnn(nn.Module):
    def __init__(self, architecture: Architecture, symbols: int) -> None:
        super().__init__()
        self.architecture = net = architecture
        inputs = [net.channels, *(block.features for block in net.blocks)]
        self.conv = nn.ModuleList(map(ConvBlock, inputs, net.blocks))
        size = net.width or net.frame_size
        if net.width:
            self.project = nn.Linear(net.frame_size, size)
            self.project_norm, self.final_norm = nn.LayerNorm(size), nn.LayerNorm(size)
            self.mixers = nn.ModuleList(Mixer(size) for _ in range(net.mixers))
            self.rnn_norms = nn.ModuleList(nn.LayerNorm(size) for _ in range(net.rnn_layers))
        self.rnn = nn.ModuleList()
        for _ in range(net.rnn_layers):
            self.rnn.append(getattr(nn, net.rnn_type)(size, net.rnn_units, bidirectional=True))
            size = 2 * net.rnn_units
        self.linear = nn.Linear(size, symbols)
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def weights(self) -> Weights:
        state = self.state_dict()
        return {name: np.array(value.cpu().numpy(), order="C") for name, value in state.items()}

    def load_weights(self, weights: Weights) -> None:
        self.load_state_dict({name: torch.tensor(value) for name, value in weights.items()})

    def _convolve(self, x: Tensor, sizes: Sizes, training: Pass | None) -> tuple[Tensor, Sizes]:
        for layer, block in zip(self.conv, self.architecture.blocks, strict=True):
            x = layer(x, training)
            sizes = [(block.output(h, 0), block.output(w, 1)) for h, w in sizes]
            for axis, extents in enumerate(zip(*sizes, strict=True)):
                if min(extents) < x.shape[2 + axis]:
                    x = x * _inside(extents, x.shape[2 + axis], x)[:, None].unsqueeze(3 - axis)
        return x, sizes

    def _pool_rows(self, x: Tensor, heights: Sequence[int]) -> Tensor:
        net = self.architecture
        if net.pooling == "none" or set(heights) == {net.rows}:
            return x[:, :, : net.rows]
        pool = F.adaptive_avg_pool2d if net.pooling == "avgpool" else F.adaptive_max_pool2d
        size = (net.rows, x.shape[3])
        if len(set(heights)) == 1:
            return pool(x[:, :, : heights[0]], size)
        lines = zip(x.split(1), heights, strict=True)
        return torch.cat([pool(line[:, :, :height], size) for line, height in lines])

    def forward(
        self, ink: Tensor, sizes: Sizes, training: Pass | None = None
    ) -> tuple[Tensor, list[int]]:
        """From uint8 `[B, H, W, C]` and true sizes to logits `[B, T, symbols]` and true lengths."""
        net = self.architecture
        x, sizes = self._convolve(ink.permute(0, 3, 1, 2) / 255, sizes, training)
        x = self._pool_rows(x, [height for height, _ in sizes]).permute(0, 3, 1, 2).flatten(2)
        lengths = [width for _, width in sizes]
        ragged = lengths if min(lengths) < x.shape[1] else None
        if not net.width:
            for rnn in self.rnn.children():
                x = _both_ways(rnn, _dropout(x, net.rnn_dropout, training), ragged)  # type: ignore[arg-type]
            return self.linear(_dropout(x, net.lin_dropout, training)), lengths
        x = self.project_norm(self.project(x))
        mask = _inside(ragged, x.shape[1], x)[:, :, None] if ragged else None
        for mixer in self.mixers:
            x = x + _dropout(mixer(x if mask is None else x * mask), net.rnn_dropout, training)
        for norm, rnn in zip(self.rnn_norms, self.rnn.children(), strict=True):
            x = x + _dropout(_both_ways(rnn, norm(x), ragged), net.rnn_dropout, training)  # type: ignore[arg-type]
        return self.linear(_dropout(self.final_norm(x), net.lin_dropout, training)), lengths


def stack(lines: Sequence[np.ndarray], multiple: int = 1) -> tuple[Tensor, list[tuple[int, int]]]:
    """Lines padded with paper to one size, whose width is a `multiple`; and their own sizes."""
    sizes = [(line.shape[0], line.shape[1]) for line in lines]
    height, width = map(max, zip(*sizes, strict=True))
    batch = np.zeros((len(lines), height, width + -width % multiple, lines[0].shape[2]), np.uint8)
    for place, line in zip(batch, lines, strict=True):
        place[: line.shape[0], : line.shape[1]] = line
    return torch.from_numpy(batch), sizes
