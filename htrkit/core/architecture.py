"""The shape of a recogniser's network, which torch and onnxruntime both build from."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, get_args

from htrkit.core.errors import HtrError

if TYPE_CHECKING:
    import numpy as np

Pair = tuple[int, int]
Activation = Literal[
    "ReLU", "LeakyReLU", "ELU", "SELU", "CELU", "ReLU6", "Hardtanh", "Hardsigmoid", "Tanh",
    "Sigmoid", "Hardswish", "SiLU", "Mish", "GELU",
]  # fmt: skip
RnnType = Literal["LSTM", "GRU", "RNN"]
MIXER_KERNEL = 5
MAX_PARAMETERS = 500_000_000


def _require(condition: bool, cause: str) -> None:
    if not condition:
        raise HtrError(f"impossible network: {cause}")


@dataclass(frozen=True)
class Block:
    """Dropout, convolution, batch norm, activation and max pooling. Pairs are (height, width)."""

    features: int
    kernel: Pair = (3, 3)
    stride: Pair = (1, 1)
    dilation: Pair = (1, 1)
    pool: Pair = (1, 1)
    activation: Activation = "ReLU"
    dropout: float = 0.0
    batchnorm: bool = True

    def __post_init__(self) -> None:
        pairs = (self.kernel, self.stride, self.dilation, self.pool)
        sound = all(len(p) == 2 and all(type(v) is int and 0 < v < 100 for v in p) for p in pairs)
        _require(sound and self.features > 0, "a convolution's sizes must be from 1 to 99")
        _require(self.activation in get_args(Activation), f"no activation {self.activation!r}")
        _require(0 <= self.dropout < 1, "dropout must be from 0 to below 1")

    @property
    def padding(self) -> Pair:
        height, width = ((k - 1) // 2 * d for k, d in zip(self.kernel, self.dilation, strict=True))
        return height, width

    @property
    def pools_first(self) -> bool:
        """Whether the activation never falls, so that pooling may come first and save work."""
        return self.activation not in ("Hardswish", "SiLU", "Mish", "GELU")

    def output(self, size: int, axis: int) -> int:
        reach = self.dilation[axis] * (self.kernel[axis] - 1) + 1
        convolved = (size + 2 * self.padding[axis] - reach) // self.stride[axis] + 1
        return max(convolved, 0) // self.pool[axis]


@dataclass(frozen=True)
class Architecture:
    """Convolutions, pooling of each column into `rows` rows, then layers along the line.

    With `width` 0 those layers are PyLaia's stack of RNNs. Otherwise each column is projected to
    `width` values, and `mixers` convolutional blocks and then the RNNs are added to it as
    residuals. A `vertical` network reads the transposed image.
    """

    blocks: tuple[Block, ...]
    pooling: Literal["avgpool", "maxpool", "none"]
    rows: int
    channels: int = 1
    vertical: bool = False
    width: int = 0
    mixers: int = 0
    rnn_type: RnnType = "LSTM"
    rnn_layers: int = 0
    rnn_units: int = 0
    rnn_dropout: float = 0.0
    lin_dropout: float = 0.0

    def __post_init__(self) -> None:
        _require(self.pooling in ("avgpool", "maxpool", "none"), f"no pooling {self.pooling!r}")
        _require(self.rows > 0, "the convolutions leave no row of the image")
        _require(self.channels in (1, 3, 4), "images have 1, 3 or 4 channels")
        _require(self.rnn_type in get_args(RnnType), f"no RNN of type {self.rnn_type!r}")
        _require(0 <= self.rnn_layers < 100 and 0 <= self.mixers < 100, "0 to 99 layers, please")
        _require(self.rnn_units > 0 or not self.rnn_layers, "an RNN needs units")
        _require(self.width in (0, 2 * self.rnn_units) or not self.rnn_layers, "unequal widths")
        _require(0 <= self.rnn_dropout < 1 and 0 <= self.lin_dropout < 1, "dropout is 0 to below 1")
        size = sum(map(math.prod, self.shapes(1).values()))
        _require(size <= MAX_PARAMETERS, f"over the limit of {MAX_PARAMETERS:,} parameters")

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Architecture":
        def block(stored: dict[str, Any]) -> Block:
            stored = {name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()}
            return Block(**stored)

        return cls(**{**fields, "blocks": tuple(map(block, fields["blocks"]))})

    def output(self, size: int, axis: int = 1) -> int:
        """How many frames (or rows, for axis 0) the convolutions make of `size` pixels."""
        for block in self.blocks:
            size = block.output(size, axis)
        return size

    def smallest(self, outputs: int, axis: int = 1) -> int:
        """The fewest pixels that give `outputs` frames, or rows."""
        for block in reversed(self.blocks):
            reach = block.dilation[axis] * (block.kernel[axis] - 1) + 1
            span = (outputs * block.pool[axis] - 1) * block.stride[axis] + reach
            outputs = max(span - 2 * block.padding[axis], 1)
        return outputs

    def pooling_table(self, height: int) -> "np.ndarray":
        """How a map `height` rows high is pooled into `rows`.

        For averages a `[rows, height]` matrix of weights; for maxima `[rows, k]` row indices.
        """
        import numpy as np

        row = np.arange(self.rows)[:, None]
        first, end = row * height // self.rows, -(-(row + 1) * height // self.rows)
        if self.pooling == "maxpool":
            return np.minimum(first + np.arange(height // self.rows + 2), end - 1)
        inside = (first <= np.arange(height)) & (np.arange(height) < end)
        return (inside / (end - first)).astype(np.float32)

    @property
    def frame_size(self) -> int:
        return (self.blocks[-1].features if self.blocks else self.channels) * self.rows

    def shapes(self, symbols: int) -> dict[str, tuple[int, ...]]:
        """The name and shape of each array of weights, for an alphabet of `symbols`."""
        shapes: dict[str, tuple[int, ...]] = {}

        def layer(name: str, *shape: int, bias: bool = True) -> None:
            shapes.update(
                {f"{name}.weight": shape, **({f"{name}.bias": shape[:1]} if bias else {})}
            )

        size = self.channels
        for i, block in enumerate(self.blocks):
            layer(f"conv.{i}.conv", block.features, size, *block.kernel, bias=not block.batchnorm)
            size = block.features
            if block.batchnorm:
                for part in ("weight", "bias", "running_mean", "running_var"):
                    shapes[f"conv.{i}.batchnorm.{part}"] = (size,)
        size = self.width or self.frame_size
        if self.width:
            layer("project", size, self.frame_size)
            for norm in ("project_norm", "final_norm"):
                layer(norm, size)
            for i in range(self.mixers):
                layer(f"mixers.{i}.conv", size, 1, 1, MIXER_KERNEL)
                layer(f"mixers.{i}.norm", size)
                layer(f"mixers.{i}.up", 2 * size, size)
                layer(f"mixers.{i}.down", size, 2 * size)
        gates = {"LSTM": 4, "GRU": 3, "RNN": 1}[self.rnn_type] * self.rnn_units
        for i in range(self.rnn_layers):
            if self.width:
                layer(f"rnn_norms.{i}", size)
            for way in ("l0", "l0_reverse"):
                for side, inputs in (("ih", size), ("hh", self.rnn_units)):
                    shapes[f"rnn.{i}.weight_{side}_{way}"] = (gates, inputs)
                    shapes[f"rnn.{i}.bias_{side}_{way}"] = (gates,)
            size = 2 * self.rnn_units
        layer("linear", symbols, size)
        return shapes
