"""All that decides a run. The defaults are the design that README.md argues for."""

from dataclasses import dataclass, field

from htrkit.core.architecture import Architecture, Block
from htrkit.core.model import ModelSpec
from htrkit.core.text import spell
from htrkit.core.transcript import BLANK
from scripts.ready_made.convention import ALPHABET
from scripts.ready_made.shards import line_settings


def _usual_mix() -> dict[str, float]:
    return {
        "French cursive": 28,
        "other cursive": 12,
        "register": 7,
        "words": 3,
        "medieval": 15,
        "print": 3,
        "drawn": 22,
        "spliced": 10,
    }


@dataclass(frozen=True)
class Design:
    """The network, what it is shown, and how it learns.

    Args:
        lines: How many lines the whole run shows.
        legs: In how many parts. Each has lines and a rate of its own, and ends in a checkpoint.
        height: Of a line, in pixels; a multiple of 8.
        maps: The features of each convolution. The first three have strides.
        width: The features of a frame.
        mixers: Convolutional blocks along the line.
        rnns: LSTMs after them.
        pitch: Pixels along the line for a usual character. A frame takes 4.
        deslant: Read pages that were sheared upright, rather than learn every slant.
        even_widths: Scale each page to `pitch`, rather than all by one factor.
        width_range: The widest that a line is made, over the narrowest.
        distortion: The strength of htrkit's own distortion.
        wear: The share of lines whose strokes, margins and paper are changed.
        mix: Each group's share of the lines that are shown.
        batch: Lines in a step.
        piece: Lines that a thread takes at once.
        rate: Muon's learning rate at its highest.
        hold: The share of the run before the rate begins to fall.
        decay: Weight decay.
    """

    lines: int = 4_000_000
    legs: int = 200
    height: int = 40
    maps: tuple[int, ...] = (24, 64, 96, 96)
    width: int = 256
    mixers: int = 4
    rnns: int = 2
    pitch: float = 10.0
    deslant: bool = True
    even_widths: bool = True
    width_range: float = 1.3
    distortion: float = 1.0
    wear: float = 0.5
    mix: dict[str, float] = field(default_factory=_usual_mix)
    batch: int = 48
    piece: int = 24
    rate: float = 0.008
    hold: float = 0.3
    decay: float = 0.03
    seed: int = 0

    def spec(self) -> ModelSpec:
        strided = [((5, 5), (2, 2)), ((3, 3), (2, 2)), ((3, 3), (2, 1))]
        blocks = [Block(maps, *shape) for maps, shape in zip(self.maps, strided, strict=False)]
        blocks += [Block(maps) for maps in self.maps[len(strided) :]]
        network = Architecture(
            tuple(blocks),
            pooling="none",
            rows=self.height // 8,
            width=self.width,
            mixers=self.mixers,
            rnn_layers=self.rnns,
            rnn_units=self.width // 2 if self.rnns else 0,
        )
        symbols = (BLANK, *spell("".join(sorted(ALPHABET))))
        return ModelSpec(network, symbols, line_settings(self.height, self.deslant), recut=True)

    @property
    def lines_in_a_leg(self) -> int:
        return max(round(self.lines / self.legs / self.batch), 1) * self.batch

    def rate_in(self, leg: int) -> float:
        """Half in the first leg; then held; then falling evenly to nothing."""
        if leg == 0:
            return self.rate / 2
        left = 1 - (leg + 0.5) / self.legs
        return self.rate * min(left / (1 - self.hold), 1)
