"""What a decoder makes of a network's output."""

from dataclasses import dataclass
from typing import NamedTuple

BLANK = "<ctc>"
SPACE = "<space>"


class Span(NamedTuple):
    """One symbol's run of frames, `end` excluded, with its probability at `start`."""

    label: int
    start: int
    end: int
    probability: float


@dataclass(frozen=True)
class Hypothesis:
    """Symbols in the order of the image, and the natural log of their score."""

    spans: tuple[Span, ...]
    score: float

    @property
    def labels(self) -> list[int]:
        return [span.label for span in self.spans]
