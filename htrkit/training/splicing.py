"""New lines from the words of others, so that a network cannot learn its lines by heart.

Lines are cut where the network itself, once it reads fairly well, finds their spaces.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from htrkit.core.crop import Crop
from htrkit.core.emissions import Emissions
from htrkit.core.model import ModelSpec
from htrkit.core.transcript import SPACE
from htrkit.recognize.boxes import InkMap
from htrkit.training.store import LineStore

MOST_LINES = 10_000  # a larger set has variety enough
FIRST_EPOCH, HIGHEST_CER = 16, 0.15  # until then the real lines still have more to teach
LATEST_SHARE = 0.5  # of a run against the clock; later, it would not pay
_TOLERANCE, _TRIES = 0.12, 40  # of a new line's width


def find_cuts(
    ink: np.ndarray, logits: np.ndarray, symbols: Sequence[str], spec: ModelSpec
) -> list[float] | None:
    """The ends of a line and the gaps between its words, as shares of its width."""
    from htrkit.decoding.align import align  # numba is slow to import

    found = align(logits, [spec.labels[symbol] for symbol in symbols])
    if found is None or not symbols or SPACE in (symbols[0], symbols[-1]):
        return None
    width, spans = ink.shape[1], found.spans
    emissions = Emissions(logits, Crop.whole(255 - ink))
    ink_map = InkMap(emissions.crop, vertical=False)
    gaps = (
        ink_map.gap(*emissions.along_crop(np.array([spans[place - 1].end, spans[place + 1].start])))
        for place, symbol in enumerate(symbols)
        if symbol == SPACE
    )
    return [0, *(round(gap / width, 4) for gap in gaps), 1]


@dataclass(frozen=True)
class Splicer:
    """`donors` holds an index into the store, and that line's cuts."""

    store: LineStore
    spec: ModelSpec
    donors: Sequence[tuple[int, Sequence[float]]]

    @classmethod
    def of(
        cls, store: LineStore, spec: ModelSpec, cuts: Mapping[str, Sequence[float]]
    ) -> "Splicer | None":
        """`cuts` are by key, since a run may be resumed with other pages."""
        donors = [
            (index, cuts[sample.key])
            for index, sample in enumerate(store if cuts else ())
            if len(cuts.get(sample.key, ())) == sample.symbols.count(SPACE) + 2
        ]
        return cls(store, spec, donors) if donors else None

    def _words(self, rng: np.random.Generator) -> tuple[np.ndarray, Sequence[str]]:
        index, cuts = self.donors[int(rng.integers(len(self.donors)))]
        sample = self.store[index]
        ink, symbols = sample.ink(self.spec), sample.symbols
        first = int(rng.integers(len(cuts) - 1))
        last = min(first + int(rng.integers(1, 3)), len(cuts) - 1)
        spaces = [-1, *(i for i, symbol in enumerate(symbols) if symbol == SPACE), len(symbols)]
        left, right = (round(cuts[end] * ink.shape[1]) for end in (first, last))
        return ink[:, left:right], symbols[spaces[first] + 1 : spaces[last]]

    def line(
        self, shape: tuple[int, ...], rng: np.random.Generator
    ) -> tuple[np.ndarray, Sequence[str]] | None:
        """Ink of about this shape, and its symbols; None if no words fit."""
        parts, symbols, width = [], list[str](), 0
        for _ in range(_TRIES):
            ink, more = self._words(rng)
            if len(ink) == shape[0] and width + ink.shape[1] <= shape[1] * (1 + _TOLERANCE):
                parts.append(ink)
                symbols += [SPACE, *more]
                width += ink.shape[1]
            if width >= shape[1] * (1 - _TOLERANCE):
                return np.hstack(parts), symbols[1:]
        return None
