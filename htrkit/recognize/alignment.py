"""Placing a known transcript on its line."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from htrkit.core.emissions import Emissions
from htrkit.core.model import ModelSpec
from htrkit.core.page import Line, Word
from htrkit.core.text import reorder, spell, unspell
from htrkit.core.transcript import SPACE
from htrkit.decoding.align import align
from htrkit.decoding.greedy import greedy
from htrkit.metrics import distance
from htrkit.recognize.confidence import Symbols
from htrkit.recognize.words import Size, boxes_around

_UNKNOWN_PENALTY = 3.0
_SLACK = 2  # characters: a very short line that is misread is no evidence against its transcript


def _fits(symbols: Sequence[str], emissions: Emissions, spec: ModelSpec, tolerance: float) -> bool:
    read = unspell(spec.symbols[label] for label in greedy(emissions.log_probs).labels)
    errors = distance(unspell(symbols), read)
    return errors <= tolerance * (max(len(symbols), len(read)) + _SLACK)


def _wanted_words(line: Line) -> list[tuple[str, float | None]]:
    """The line's own words and confidences, if they spell its text; or else the text's words."""
    if not line.stale_words and "".join(w.text for w in line.words) == line.text.replace(" ", ""):
        return [(word.text, word.confidence) for word in line.words if word.text]
    return [(text, None) for text in line.text.split()]


def aligned_words(
    line: Line, emissions: Emissions, spec: ModelSpec, page_size: Size, tolerance: float | None
) -> tuple[Word, ...]:
    """The line's words with their glyphs; none if its text does not fit.

    `tolerance` is the share of its characters that may differ from what is read; None for any.
    """
    logical = spell(line.text)
    # A character that the model never learnt may sit wherever it sees any character at all.
    unknown = tuple(sorted(set(logical) - spec.labels.keys()))
    wider = replace(spec, symbols=spec.symbols + unknown)
    anything = emissions.log_probs[:, 1:].max(axis=1, keepdims=True) - _UNKNOWN_PENALTY
    log_probs = np.hstack([emissions.log_probs, anything.repeat(len(unknown), axis=1)])
    on_image = reorder(logical, wider.labels, line.right_to_left)
    symbols = [symbol for _, symbol in on_image]
    if not symbols or (tolerance is not None and not _fits(symbols, emissions, spec, tolerance)):
        return ()
    placed = align(log_probs, [wider.labels[symbol] for symbol in symbols])
    if placed is None:
        return ()
    span_of = {position: index for index, (position, _) in enumerate(on_image)}
    characters = [(span_of[n], symbol) for n, symbol in enumerate(logical) if symbol != SPACE]
    wanted, remaining = _wanted_words(line), iter(characters)
    groups: list[Symbols] = [list(islice(remaining, len(text))) for text, _ in wanted]
    groups += [[character] for character in characters]
    boxes = boxes_around(groups, emissions, placed, wider, page_size)
    glyphs = map(Word, (symbol for _, symbol in characters), boxes[len(wanted) :])
    return tuple(
        Word(text, box, confidence, tuple(islice(glyphs, len(text))))
        for (text, confidence), box in zip(wanted, boxes, strict=False)
    )
