"""PyLaia's description of a network, as flags and as its model files hold it."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from htrkit.core.architecture import Activation, Architecture, Block, Pair, RnnType
from htrkit.core.errors import HtrError

Sizes = list[int | list[int]] | None


@dataclass(frozen=True)
class CrnnOptions:
    """The network. A list has one entry for each convolution; a size is n or [height, width].

    Args:
        num_input_channels: 1 for grey, 3 for RGB, 4 for RGBA.
        vertical_text: Lines run from top to bottom.
        cnn_num_features: Feature maps.
        cnn_kernel_size: Kernel sizes; 3 if not given.
        cnn_stride: Strides; 1 if not given.
        cnn_dilation: Dilations; 1 if not given.
        cnn_activation: Activations; LeakyReLU if not given.
        cnn_poolsize: Max pooling, 0 for none; 2 for the first three layers if not given.
        cnn_dropout: Dropout before each convolution; 0 if not given.
        cnn_batchnorm: Batch normalisation; none if not given.
        use_masks: Accepted and ignored: padding is always masked.
        rnn_type: The kind of recurrent layer.
        rnn_layers: Bidirectional recurrent layers.
        rnn_units: Units in each direction.
        rnn_dropout: Dropout before each recurrent layer.
        lin_dropout: Dropout before the output layer.
    """

    num_input_channels: int = 1
    vertical_text: bool = False
    cnn_num_features: list[int] = field(default_factory=lambda: [16, 16, 32, 32])
    cnn_kernel_size: Sizes = None
    cnn_stride: Sizes = None
    cnn_dilation: Sizes = None
    cnn_activation: list[Activation] | None = None
    cnn_poolsize: Sizes = None
    cnn_dropout: list[float] | None = None
    cnn_batchnorm: list[bool] | None = None
    use_masks: bool = True
    rnn_type: RnnType = "LSTM"
    rnn_layers: int = 3
    rnn_units: int = 256
    rnn_dropout: float = 0.5
    lin_dropout: float = 0.5

    def _per_layer(self, name: str, default: object, layer: int) -> Any:
        values, layers = getattr(self, name), len(self.cnn_num_features)
        if values is not None and len(values) != layers:
            raise HtrError(f"{name} has {len(values)} entries for {layers} convolutions")
        return default if values is None else values[layer]

    def _pair(self, name: str, default: int, layer: int) -> Pair:
        value = self._per_layer(name, default, layer)
        sizes = [value, value] if isinstance(value, int) else list(value)
        if len(sizes) != 2:
            raise HtrError(f"a size in {name} is n or [height, width], not {value}")
        height, width = map(int, sizes[::-1] if self.vertical_text else sizes)
        return height, width

    def architecture(self, sequencer: str, fixed_height: int = 0) -> Architecture:
        """`sequencer` is `avgpool-N`, `maxpool-N` or `none-N`; a fixed height replaces it."""
        parts: Any = re.fullmatch(r"(avgpool|maxpool|none)-([0-9]{1,4})", sequencer)
        if parts is None:
            raise HtrError(f"adaptive pooling is avgpool-N or maxpool-N, not {sequencer!r}")
        blocks = []
        for layer, features in enumerate(self.cnn_num_features):
            pool = self._pair("cnn_poolsize", 2 if layer < 3 else 0, layer)
            block = Block(
                int(features),
                kernel=self._pair("cnn_kernel_size", 3, layer),
                stride=self._pair("cnn_stride", 1, layer),
                dilation=self._pair("cnn_dilation", 1, layer),
                pool=pool if pool[0] * pool[1] else (1, 1),
                activation=self._per_layer("cnn_activation", "LeakyReLU", layer),
                dropout=float(self._per_layer("cnn_dropout", 0, layer)),
                batchnorm=bool(self._per_layer("cnn_batchnorm", False, layer)),
            )
            blocks.append(block)
        network = Architecture(
            tuple(blocks),
            pooling=parts[1],
            rows=int(parts[2]),
            channels=int(self.num_input_channels),
            vertical=bool(self.vertical_text),
            rnn_type=self.rnn_type,
            rnn_layers=int(self.rnn_layers),
            rnn_units=int(self.rnn_units),
            rnn_dropout=float(self.rnn_dropout),
            lin_dropout=float(self.lin_dropout),
        )
        if fixed_height:
            return replace(network, pooling="none", rows=network.output(fixed_height, axis=0))
        return network
