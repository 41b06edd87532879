"""Placing a known transcript on its line."""

from dataclasses import replace

import numpy as np

from htrkit.core.model import ModelSpec
from htrkit.core.page import Line
from htrkit.core.text import reorder, spell, unspell
from htrkit.decoding.align import align
from htrkit.decoding.greedy import greedy
from htrkit.metrics import distance
from htrkit.recognize.pages import Seen, worded

_UNKNOWN_PENALTY = 3.0
_SLACK = 2  # characters: a very short line that is misread is no evidence against its transcript


def aligned(seen: Seen, spec: ModelSpec, tolerance: float) -> Line:
    """The line with words and glyphs; as it was if it has no text, or its text does not fit."""
    symbols = spell(seen.line.text)
    # A character that the model never learnt may sit wherever it sees any character at all.
    unknown = tuple(sorted(set(symbols) - spec.labels.keys()))
    wider = replace(spec, symbols=spec.symbols + unknown, calibration=())
    anything = seen.log_probs[:, 1:].max(axis=1, keepdims=True) - _UNKNOWN_PENALTY
    log_probs = np.hstack([seen.log_probs, anything.repeat(len(unknown), axis=1)])
    if spec.right_to_left:
        symbols = [symbol for _, symbol in reorder(symbols, wider.labels)]
    read = unspell(spec.symbols[label] for label in greedy(seen.log_probs).labels)
    errors = distance(unspell(symbols), read)
    if not symbols or errors > tolerance * (max(len(symbols), len(read)) + _SLACK):
        return seen.line
    placed = align(log_probs, [wider.labels[symbol] for symbol in symbols])
    if placed is None:
        return seen.line
    words = worded(replace(seen, log_probs=log_probs), placed, wider, glyphs=True).words
    # Right-to-left text can come back from the order of the image in another order.
    wanted = seen.line.text.split()
    if sorted(word.text for word in words) == sorted(wanted):
        pool = list(words)
        words = tuple(pool.pop([word.text for word in pool].index(text)) for text in wanted)
    else:
        words = tuple(replace(w, text=t) for w, t in zip(words, wanted, strict=True))
    return replace(seen.line, words=words)
