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
