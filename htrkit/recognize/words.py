"""From the symbols that were found on a line to its words, with boxes and confidences."""

import math
from collections.abc import Sequence

import numpy as np

from htrkit.core.emissions import Emissions
from htrkit.core.model import ModelSpec
from htrkit.core.page import Points, Word
from htrkit.core.text import unspell
from htrkit.core.transcript import SPACE, Hypothesis
from htrkit.recognize.boxes import InkMap
from htrkit.recognize.confidence import Symbols, confidences, evidence, split_words

Size = tuple[float, float]


def boxes_around(
    groups: Sequence[Symbols],
    emissions: Emissions,
    hypothesis: Hypothesis,
    spec: ModelSpec,
    page_size: Size,
) -> list[Points]:
    """The box on the page around the ink of each group of the hypothesis's symbols."""
    ink, spans = InkMap(emissions.crop, emissions.vertical), hypothesis.spans
    centres = emissions.along_crop(np.array([(span.start + span.end) / 2 for span in spans]))
    extents = ink.extents(centres.tolist(), [spec.symbols[span.label] == SPACE for span in spans])
    of_groups = (extents[[index for index, _ in group]] for group in groups)
    return ink.boxes(np.array([(each.min(), each.max()) for each in of_groups]), page_size)


def read_words(
    emissions: Emissions,
    hypothesis: Hypothesis,
    spec: ModelSpec,
    page_size: Size,
    right_to_left: bool | None = None,
) -> tuple[tuple[Word, ...], float]:
    """The words in reading order, and the probability that all of them are right."""
    words = split_words(hypothesis, spec, right_to_left)
    if not words:
        return (), math.exp(emissions.log_probs[:, 0].sum())
    use = spec.language_model
    calibration = use.calibration if use and hypothesis.lm_scores else spec.calibration
    rows = evidence(emissions.log_probs, hypothesis, words, spec, right_to_left)
    probabilities = confidences(rows, calibration).tolist()
    texts = [unspell(symbol for _, symbol in word) for word in words]
    boxes = boxes_around(words, emissions, hypothesis, spec, page_size)
    return tuple(map(Word, texts, boxes, probabilities)), math.prod(probabilities)
