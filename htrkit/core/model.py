"""Everything about a recogniser but its weights, and the interface of a running network."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias

from htrkit.core.architecture import Architecture
from htrkit.core.line_settings import LineSettings

if TYPE_CHECKING:
    import numpy as np

Weights: TypeAlias = "dict[str, np.ndarray]"
ColorMode = Literal["L", "RGB", "RGBA"]
COLOR_MODES: dict[int, ColorMode] = {1: "L", 3: "RGB", 4: "RGBA"}


@dataclass(frozen=True)
class LanguageModelUse:
    """How much the model folder's language model counts, and what each symbol earns.

    `calibration` takes the place of the model's own for readings that it has shaped.
    """

    weight: float
    bonus: float
    calibration: tuple[float, ...] = ()


@dataclass(frozen=True)
class ModelSpec:
    """A recogniser's `model.json`.

    Attributes:
        symbols: One for each output; the blank comes first.
        lines: How its training lines were cut, if that is known.
        height: The height that every line is scaled to; 0 if any will do.
        stretch: A factor for the width of every line.
        recut: Whether ready-cut lines are first normalised as `lines` says.
        right_to_left: Whether most of what it learnt runs from right to left.
        mixed_directions: Whether some of it does, though most does not.
        int8: Whether 8-bit weights cost next to nothing on its validation lines.
        calibration: Coefficients from a word's evidence to its chance of being right.
    """

    architecture: Architecture
    symbols: tuple[str, ...]
    lines: LineSettings | None = None
    height: int = 0
    stretch: float = 1.0
    recut: bool = False
    right_to_left: bool = False
    int8: bool = False
    language_model: LanguageModelUse | None = None
    calibration: tuple[float, ...] = ()
    mixed_directions: bool = False

    @property
    def reorders(self) -> bool:
        """Whether it learnt its text in the order of the image, which is not always the logical."""
        return self.right_to_left or self.mixed_directions

    @cached_property
    def labels(self) -> dict[str, int]:
        return {symbol: label for label, symbol in enumerate(self.symbols)}

    @property
    def color_mode(self) -> ColorMode:
        return COLOR_MODES[self.architecture.channels]


class Network(Protocol):
    """Takes uint8 ink, `[H, W, C]` for each line, and gives float32 logits, `[T, symbols]`."""

    batch_size: int  # how many lines it is worth giving at once
    on_gpu: bool  # if so, a forked process cannot use it

    def __call__(self, lines: "Sequence[np.ndarray]") -> "list[np.ndarray]": ...
