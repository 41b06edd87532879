"""What a decoder makes of a network's output."""

from collections.abc import Sequence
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


class LmScores(NamedTuple):
    """What a language model makes of a reading.

    `surprises` is minus the log10 probability of each symbol, and then of the line's end.
    `rivals` are the labels and the scores of the likeliest readings.
    """

    surprises: Sequence[float]
    rivals: Sequence[tuple[Sequence[int], float]]


@dataclass(frozen=True)
class Hypothesis:
    """Symbols in the order of the image, and the natural log of their score."""

    spans: tuple[Span, ...]
    score: float
    lm_scores: LmScores | None = None

    @property
    def labels(self) -> list[int]:
        return [span.label for span in self.spans]
