"""A back-off n-gram model as plain arrays: what an ARPA file holds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

START = "<s>"
END = "</s>"
UNKNOWN = "<unk>"
NEVER = -99.0  # ARPA's stand-in for log10(0)


class Grams(NamedTuple):
    """The N distinct n-grams of one order, in any order of rows."""

    tokens: np.ndarray  # int32 [N, n]: indices into the vocabulary, oldest first
    log_probs: np.ndarray  # float32 [N]: log10 P(last token | the others)
    backoffs: np.ndarray  # float32 [N]: log10 back-off weight as a context, 0 if there is none


@dataclass(frozen=True, eq=False)
class NGrams:
    """`orders[n - 1]` holds the n-grams. Row i of the unigrams is `vocabulary[i]`."""

    vocabulary: tuple[str, ...]
    orders: tuple[Grams, ...]

    @property
    def order(self) -> int:
        return len(self.orders)


def row_digests(rows: np.ndarray) -> np.ndarray:
    """A 64-bit digest of each row of whole numbers. Some are stored, so this must not change."""
    digests = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        digests ^= digests >> np.uint64(29)
        digests += column.astype(np.uint64)
        digests *= np.uint64(0x9E3779B97F4A7C15)
    return digests
