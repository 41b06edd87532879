"""From a network's output to symbols in reading order."""

from collections.abc import Callable, Sequence

import numpy as np

from htrkit.core.model import ModelSpec
from htrkit.core.text import reorder
from htrkit.core.transcript import Hypothesis
from htrkit.decoding.greedy import greedy
from htrkit.runtime.models import Model, load_ngrams

Decoder = Callable[[np.ndarray], Hypothesis]


def own_decoder(model: Model) -> Decoder:
    """Beam search if the model has a language model, or else the best path."""
    use = model.spec.language_model
    if use is None:
        return greedy
    from htrkit.decoding.beam import BeamSearch  # numba is slow to import

    return BeamSearch(
        load_ngrams(model.folder), model.spec.symbols, use.weight, use.bonus
    ).explained


def in_reading_order(labels: Sequence[int], spec: ModelSpec) -> list[tuple[int, str]]:
    """The symbols that were read from left to right, as (position on the line, symbol)."""
    symbols = [spec.symbols[label] for label in labels]
    return reorder(symbols, spec.labels) if spec.right_to_left else list(enumerate(symbols))
