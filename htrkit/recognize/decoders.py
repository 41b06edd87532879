"""From a network's output to symbols in reading order."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from htrkit.core.model import ModelSpec
from htrkit.core.ngrams import NGrams
from htrkit.core.text import reorder
from htrkit.core.transcript import Hypothesis
from htrkit.decoding.greedy import greedy
from htrkit.runtime.models import Model, load_ngrams

Decoder = Callable[[np.ndarray], Hypothesis]


def _beam_search(ngrams: NGrams, spec: ModelSpec) -> Decoder:
    from htrkit.decoding.beam import BeamSearch  # numba is slow to import

    assert spec.language_model
    use = spec.language_model
    return BeamSearch(ngrams, spec.symbols, use.weight, use.bonus).explained


def _best_path() -> Decoder:
    return greedy


def decoder_of(model: Model, language_model: bool) -> Callable[[], Decoder]:
    """How to make the model's decoder, anywhere: its files are read now."""
    if language_model and model.spec.language_model:
        return partial(_beam_search, load_ngrams(model.folder), model.spec)
    return _best_path


def in_reading_order(
    labels: Sequence[int], spec: ModelSpec, right_to_left: bool | None = None
) -> list[tuple[int, str]]:
    """The symbols that were read from left to right, as (position on the line, symbol)."""
    symbols = [spec.symbols[label] for label in labels]
    if not spec.reorders:
        return list(enumerate(symbols))
    return reorder(symbols, spec.labels, right_to_left)
