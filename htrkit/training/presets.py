"""Ready-made networks, with the way that `htr-train` trains each."""

import math
from dataclasses import dataclass
from typing import Literal

from htrkit.core.architecture import Architecture, Block
from htrkit.core.crnn_options import CrnnOptions
from htrkit.core.errors import HtrError
from htrkit.core.line_settings import LineSettings
from htrkit.core.model import ModelSpec

PresetName = Literal["quick", "standard", "large", "fig4", "fig6"]
POOLING = "avgpool-16"  # PyLaia's default


@dataclass(frozen=True)
class Preset:
    architecture: Architecture
    lines: LineSettings
    learning_rate: float = 0.025

    def spec(self, symbols: tuple[str, ...]) -> ModelSpec:
        if not self.architecture.width:  # PyLaia's networks take lines as they come
            return ModelSpec(self.architecture, symbols)
        return ModelSpec(self.architecture, symbols, self.lines, recut=True)


def _strided(height: int, maps: tuple[int, ...], width: int, mixers: int, rnns: int) -> Preset:
    """Three strided convolutions leave a frame for every 4 pixels; any more keep the size."""
    strides = (2, 2), (2, 2), (2, 1), (1, 1)
    kernels = (5, 5), (3, 3), (3, 3), (3, 3)
    network = Architecture(
        tuple(map(Block, maps, kernels, strides)),
        pooling="none",
        rows=height // 8,
        width=width,
        mixers=mixers,
        rnn_layers=rnns,
        rnn_units=width // 2 if rnns else 0,
    )
    return Preset(network, LineSettings(line_height=height, squeeze=0.33, padding=6))


_FIG4 = CrnnOptions(
    cnn_num_features=[12, 24, 48, 48], cnn_batchnorm=[True] * 4, cnn_poolsize=[2, 2, 0, 2]
)
_FIG6 = CrnnOptions(
    cnn_num_features=[12, 24, 48],
    cnn_batchnorm=[True] * 3,
    cnn_dropout=[0, 0, 0.5],
    rnn_layers=2,
    rnn_units=128,
)
PRESETS: dict[PresetName, Preset] = {
    "quick": _strided(32, (16, 32, 64), width=128, mixers=3, rnns=1),
    "standard": _strided(32, (16, 48, 64, 64), width=192, mixers=3, rnns=1),
    "large": _strided(48, (32, 64, 128, 128), width=256, mixers=6, rnns=2),
    "fig4": Preset(_FIG4.architecture(POOLING), LineSettings(), learning_rate=0.01),
    "fig6": Preset(_FIG6.architecture(POOLING), LineSettings(), learning_rate=0.01),
}


def choose_preset(core_minutes: float | None, on_gpu: bool) -> PresetName:
    """The network that reads best after this much work; None is as long as it takes."""
    if on_gpu:
        return "large"
    return "quick" if core_minutes is not None and core_minutes < 30 else "standard"


def described_network(
    symbols: tuple[str, ...],
    preset: PresetName | None,
    crnn: CrnnOptions,
    height: int,
    pooling: str,
) -> ModelSpec:
    """A preset, or else the network that PyLaia's options describe."""
    if preset is None:
        return ModelSpec(crnn.architecture(pooling, height), symbols, height=height)
    if (crnn, height, pooling) != (CrnnOptions(), 0, POOLING):
        raise HtrError("a preset is a whole network", fix="give either --preset or the other flags")
    return PRESETS[preset].spec(symbols)


def count_parameters(spec: ModelSpec) -> int:
    shapes = spec.architecture.shapes(len(spec.symbols))
    return sum(math.prod(shape) for name, shape in shapes.items() if "running" not in name)
