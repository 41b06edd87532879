"""Estimating n-gram models by interpolated modified Kneser-Ney smoothing."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from htrkit.core.errors import HtrError
from htrkit.core.ngrams import END, NEVER, START, UNKNOWN, Grams, NGrams

_RESERVED = UNKNOWN, START, END
_START, _END = _RESERVED.index(START), _RESERVED.index(END)
_FALLBACK_DISCOUNTS = np.array([0.0, 0.5, 1.0, 1.5])


class _Counts(NamedTuple):
    """The N distinct n-grams of one order."""

    tokens: np.ndarray  # [N, n]
    seen: np.ndarray  # [N]: occurrences
    context: np.ndarray  # [N]: the row, one order down, without the last token
    suffix: np.ndarray  # [N]: the row, one order down, without the first token


def estimate(sentences: Iterable[Sequence[str]], order: int) -> NGrams:
    """A model of `sentences`, each a sequence of tokens without `<s>` and `</s>`.

    Its order is lower than `order` only if no sentence is long enough to fill that.
    """
    if order < 1:
        raise HtrError(f"a language model's order must be at least 1, not {order}")
    vocabulary, text = _encode(sentences)
    levels = _count(text, len(vocabulary), order)
    orders: list[Grams] = []
    lower = np.array([1 / (len(vocabulary) - 1)])  # uniform over all but <s>
    for n, level in enumerate(levels, 1):
        counts = level.seen
        if n < len(levels):
            # A lower order counts the distinct tokens before it; nothing comes before <s>.
            preceding = np.bincount(levels[n].suffix, minlength=len(counts))
            counts = np.where(level.tokens[:, 0] == _START, counts, preceding)
        discounts = _discounts(counts)[np.minimum(counts, 3)]
        totals = np.bincount(level.context, counts, len(lower))
        freed = np.bincount(level.context, discounts, len(lower))
        backoffs = np.divide(freed, totals, out=np.ones(len(lower)), where=totals > 0)
        discounted = (counts - discounts) / totals[level.context]
        lower = discounted + backoffs[level.context] * lower[level.suffix]
        if orders:
            orders[-1].backoffs[:] = np.log10(backoffs)
        log_probs = np.log10(lower).astype(np.float32)
        orders.append(Grams(level.tokens, log_probs, np.zeros_like(log_probs)))
    orders[0].log_probs[_START] = NEVER
    return NGrams(vocabulary, tuple(orders))


def _encode(sentences: Iterable[Sequence[str]]) -> tuple[tuple[str, ...], np.ndarray]:
    """The vocabulary, and all sentences as one array of ids, each between <s> and </s>."""
    ids: dict[str, int] = defaultdict(count(len(_RESERVED)).__next__)
    ids.update(zip(_RESERVED, count()))
    text = array("i")
    for number, sentence in enumerate(sentences, 1):
        row = list(map(ids.__getitem__, sentence))
        if _START in row or _END in row:
            raise HtrError(f"sentence {number} holds {START} or {END}", fix="remove these marks")
        text.extend([_START, *row, _END])
    if not text:
        raise HtrError("there is no text to build a language model from")
    return tuple(ids), np.asarray(text)


def _count(text: np.ndarray, size: int, order: int) -> list[_Counts]:
    seen = np.bincount(text, minlength=size)
    seen[_START] = 0  # it is never predicted
    nothing = np.zeros(size, np.int64)
    levels = [_Counts(np.arange(size, dtype=np.int32)[:, None], seen, nothing, nothing)]
    ends = np.arange(len(text))  # where an n-gram of the current order ends
    rows = text.astype(np.int64)  # at those places, the n-gram's row in its level
    while len(levels) < order and len(ends := ends[text[ends] != _END] + 1):
        keys = rows[ends - 1] * size + text[ends]
        keys, found, seen = np.unique(keys, return_inverse=True, return_counts=True)
        context, last = np.divmod(keys, size)
        suffix = np.empty_like(context)
        suffix[found] = rows[ends]
        rows[ends] = found
        tokens = np.column_stack([levels[-1].tokens[context], last.astype(np.int32)])
        levels.append(_Counts(tokens, seen, context, suffix))
    return levels


def _discounts(counts: np.ndarray) -> np.ndarray:
    """What to take from a count of 0, 1, 2, and 3 or more."""
    often = np.bincount(np.minimum(counts, 5), minlength=6)[1:5]  # n-grams counted 1 to 4 times
    if often.all():
        k = np.arange(1, 4)
        discounts = k - (k + 1) * often[0] / (often[0] + 2 * often[1]) * often[1:] / often[:-1]
        if (discounts > 0).all():
            return np.append(0.0, discounts)
    # Tiny or repeated text, and small alphabets, have too few rare n-grams for the estimate.
    return _FALLBACK_DISCOUNTS
