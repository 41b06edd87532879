"""What one cell says of another: down a column, or across a row."""

import re
from collections.abc import Sequence

import numpy as np

_FARTHEST = 40  # between two numbers
_UNSEEN = 0.3  # the count of a value that has none


def numbers_of(texts: Sequence[str]) -> np.ndarray:
    """The whole number that each text starts with, as in a date or an age; else NaN."""
    return np.array([float(m[0]) if (m := re.match(r"\d{1,9}", t)) else np.nan for t in texts])


class Link:
    """The probability of a cell's value, given another cell's, over its probability alone.

    It is a mixture, fitted to the typed pairs: no bearing; the same value; a step between two
    numbers, such as dates that rise; and the pair itself, such as a wife after a head.
    """

    def __init__(self, pairs: np.ndarray, counts: np.ndarray, numbers: np.ndarray) -> None:
        """`pairs` is `[N, 2]`, the given value first. `counts` are of the values in the column."""
        self._numbers, self._size = numbers, len(numbers)
        self._shares = (counts + _UNSEEN) / (
            counts.sum() + _UNSEEN * (np.count_nonzero(counts) + 5)
        )
        given, value = pairs.T
        self._keys, self._pairs = np.unique(
            np.r_[given * self._size + value, self._size**2], return_counts=True
        )
        self._totals = np.bincount(given, minlength=self._size)
        steps = self._step(given, value)
        self._steps = np.bincount(steps[steps > 0], minlength=2 * _FARTHEST + 2).astype(float)
        self._step_total = self._steps.sum()
        self._near = np.convolve(self._steps, [0.1, 0.2, 0, 0.2, 0.1], "same")
        # Each pair is judged by the others alone, or the pairs themselves would explain all.
        parts, self._weights = self._parts(given, value, left_out=1), np.full(4, 0.25)
        for _ in range(20):
            shares = self._weights[:, None] * parts
            self._weights = (shares / shares.sum(axis=0)).sum(axis=1) + [3, 0.05, 0.05, 0.05]
            self._weights /= self._weights.sum()

    def _step(self, given: np.ndarray, value: np.ndarray) -> np.ndarray:
        """From 1; 0 if they are not two numbers near each other."""
        steps = self._numbers[value] - self._numbers[given]
        return np.where(np.abs(steps) <= _FARTHEST, steps + _FARTHEST + 1, 0).astype(int)

    def _parts(self, given: np.ndarray, value: np.ndarray, left_out: int = 0) -> np.ndarray:
        given, value = np.broadcast_arrays(given, value)
        alone, steps, keys = (
            self._shares[value],
            self._step(given, value),
            given * self._size + value,
        )
        stepping = (0.4 * (self._steps[steps] - left_out) + self._near[steps]) / (
            self._step_total + 1
        )
        stepping = np.where(steps > 0, stepping, np.where(np.isnan(self._numbers[given]), alone, 0))
        places = np.searchsorted(self._keys, keys)
        together = np.where(self._keys[places] == keys, self._pairs[places], 0) - left_out
        paired = (together + alone) / (self._totals[given] - left_out + 1)
        return np.stack([alone, given == value, stepping, paired]) / alone

    def __call__(
        self, values: np.ndarray, probabilities: np.ndarray, candidates: np.ndarray
    ) -> np.ndarray:
        """The log of that ratio for `candidates`, `[N, K]`, where the other cells have `values`.

        Those have `probabilities`, `[N, M]`. What they lack of 1 is for a value that is not known.
        """
        parts = self._parts(values[:, :, None], candidates[:, None])
        ratios = np.einsum("p,pnmk,nm->nk", self._weights, parts, probabilities)
        return np.log(ratios + (1 - probabilities.sum(axis=1, keepdims=True)).clip(0) + 1e-9)


def ditto_cells(
    cells: np.ndarray, above: np.ndarray, values: np.ndarray, vectors: np.ndarray
) -> np.ndarray:
    """Of a column's typed cells, those that show a ditto mark but were typed as what it stands for.

    Such a cell repeats the one above, as do all that look like it, and it is unlike the cells
    where its value is written out. `values` is -1 where nothing is typed.
    """
    before = np.where(above[cells] >= 0, values[above[cells]], -2)
    typed = values[cells]
    repeats, fresh = before == typed, (before != typed) & (before != -1)
    found = []
    for place in np.flatnonzero(repeats).tolist() if len(cells) > 4 else ():
        similarity = vectors[cells] @ vectors[cells[place]]
        nearest = np.argsort(-similarity)[1:4]
        written = similarity[fresh & (typed == typed[place])]
        if (
            not fresh[nearest].any()
            and len(written)
            and written.max() < 0.45 * similarity[nearest].min()
        ):
            found.append(place)
    return cells[found] if len(found) > 1 else cells[:0]
