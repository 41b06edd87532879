"""Language models: a recogniser's own, and those of `htr-lm`."""

from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal

import numpy as np

from htrkit.core.errors import Failures, HtrError
from htrkit.core.ngrams import NGrams, row_digests
from htrkit.core.text import unspell
from htrkit.decoding.kneser_ney import estimate
from htrkit.decoding.mixing import mix
from htrkit.formats.arpa import write_arpa
from htrkit.formats.corpus import in_image_order, read_corpus
from htrkit.training.store import LineStore

_ORDER, _MOST_LINES = 8, 100_000
_USUAL_ORDER = {"char": 6, "word": 3}
_LEAST_INHERITED, _MOST_INHERITED = 0.02, 0.8  # the parent's share of a mixture


def write_language_model(
    text: Sequence[Path],
    out: Path,
    unit: Literal["char", "word"],
    order: int | None,
    ids: bool | None,
    failures: Failures,
) -> dict[str, Any]:
    """Write an ARPA file, and give its counts."""
    lines = list(read_corpus(text, failures, ids))
    if unit == "word":
        lines = [unspell(symbols).split() for symbols in lines]
    if not lines:
        raise HtrError("there is no text to learn from")
    ngrams = estimate(lines, _USUAL_ORDER[unit] if order is None else order)
    write_arpa(out, ngrams)
    counts = [len(grams.tokens) for grams in ngrams.orders]
    return {"lines": len(lines), "tokens": sum(map(len, lines)), "ngrams": counts}


def _inherited_share(fresh: NGrams, parents: NGrams) -> float:
    """How much of the two models' text only the parent has seen."""
    order = min(fresh.order, parents.order)
    ids = {token: number for number, token in enumerate(fresh.vocabulary)}
    new_ids = np.array([ids.get(token, len(ids)) for token in parents.vocabulary], np.int32)
    ours = row_digests(fresh.orders[order - 1].tokens)
    only_theirs = (~np.isin(row_digests(new_ids[parents.orders[order - 1].tokens]), ours)).sum()
    return float(only_theirs / (only_theirs + len(ours)))


def _surprise(ngrams: NGrams, lines: LineStore) -> float:
    from htrkit.decoding.language_model import LanguageModel, surprises  # numba is slow to import

    model = LanguageModel(ngrams)
    rows = (np.array([*map(model.token, sample.symbols), model.end]) for sample in lines)
    return sum(float(surprises(model.trie, model.start, tokens).sum()) for tokens in rows)


def language_model_for(
    train: LineStore, valid: LineStore, more: Sequence[str], parents: NGrams | None
) -> NGrams:
    """Of the training lines and `more`; mixed with the parent's, unless `valid` is against that."""
    from htrkit.decoding.beam import BeamSearch

    # The first search ever compiles. That is done now, while the schedule can still adapt.
    BeamSearch(estimate([["a"]], 2), ["", "a"], 1.0).explained(np.zeros((2, 2), np.float32))
    lines = (sample.symbols for sample in islice(train, _MOST_LINES))
    fresh = estimate(chain(lines, map(in_image_order, more)), _ORDER)
    if parents is None or (share := _inherited_share(fresh, parents)) < _LEAST_INHERITED:
        return fresh
    mixed = mix(fresh, parents, min(share, _MOST_INHERITED))
    if len(valid) and _surprise(fresh, valid) < _surprise(mixed, valid):
        return fresh
    return mixed
