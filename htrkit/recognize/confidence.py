"""The chance that a word is right, from the network's output and a fit on validation lines."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from htrkit.core.model import ModelSpec
from htrkit.core.page import Line
from htrkit.core.probabilities import sigmoid
from htrkit.core.text import unspell
from htrkit.core.transcript import SPACE, Hypothesis
from htrkit.metrics import differences
from htrkit.recognize.decoders import in_reading_order

Symbols = list[tuple[int, str]]
_FEWEST_OF_EACH = 15  # right and wrong words that a fit needs


def split_words(
    hypothesis: Hypothesis, spec: ModelSpec, right_to_left: bool | None = None
) -> list[Symbols]:
    """The words in reading order, each as its symbols with their indices among the spans."""
    ordered = in_reading_order(hypothesis.labels, spec, right_to_left)
    runs = groupby(ordered, lambda item: item[1] == SPACE)
    return [list(word) for is_space, word in runs if not is_space]


def _network_evidence(
    log_probs: np.ndarray, hypothesis: Hypothesis, words: list[Symbols]
) -> np.ndarray:
    """How strongly other symbols, or none, compete with each word's own.

    A neighbour in time is no competitor: a symbol that merely starts a frame early is no error.
    """
    spans, frames = hypothesis.spans, len(log_probs)
    probabilities = np.exp(log_probs)
    path = np.zeros(frames + 2, int)
    for span in spans:
        path[span.start + 1 : span.end + 1] = span.label
    allowed = np.zeros_like(probabilities, bool)
    for labels in (path[:-2], path[1:-1], path[2:], 0):
        allowed[np.arange(frames), labels] = True
    stray = -np.log(np.maximum((probabilities * allowed).sum(axis=1), 1e-6))
    # A symbol is missing only if none of its frames has it.
    misses = np.where(path[1:-1], 1 - probabilities[np.arange(frames), path[1:-1]], 1)
    absent = np.multiply.reduceat(misses, [span.start for span in spans])
    weak = -np.log(np.maximum(1 - absent, 1e-6))
    overruled = np.maximum(log_probs.max(axis=1) - log_probs[np.arange(frames), path[1:-1]], 0)
    rows = np.zeros((len(words), 8))
    for row, word in zip(rows, words, strict=True):
        first, last = min(word)[0], max(word)[0]
        # The spaces on either side belong to the word: losing one joins it to its neighbour.
        around = slice(max(first - 1, 0), last + 2)
        end = spans[last + 1].start if last + 1 < len(spans) else frames
        inside = slice(spans[first - 1].end if first else 0, end)
        doubts = stray[inside].sum(), weak[first : last + 1].sum(), weak[around].sum()
        row[0] = -(doubts[0] + doubts[1])
        row[1:4] = np.log(np.maximum([doubts[0] + doubts[2], *doubts[:2]], 0) + 1e-3)
        row[4:] = np.log1p(overruled[inside].sum()), np.log(len(word)), first == 0, end == frames
    return rows


def right_words(read: Sequence[str], truth: Sequence[str]) -> list[bool]:
    """For each word that was read, whether `truth` has it in that place."""
    return [a == b for a, b in differences(truth, read) for _ in b]


def _language_evidence(
    hypothesis: Hypothesis, words: list[Symbols], spec: ModelSpec, right_to_left: bool | None
) -> np.ndarray:
    """How odd each word is, and how much of the rival readings' weight is against it."""
    assert hypothesis.lm_scores
    surprises, rivals = hypothesis.lm_scores

    def texts(labels: Sequence[int]) -> list[str]:
        ordered = in_reading_order(labels, spec, right_to_left)
        return unspell([symbol for _, symbol in ordered]).split()

    read = [unspell(symbol for _, symbol in word) for word in words]
    scores = np.array([score for _, score in rivals])
    weights = np.exp(0.7 * (scores - scores.max()))  # the scores are surer than they should be
    agrees = np.array([right_words(read, texts(labels)) for labels, _ in rivals])
    against = np.log(1.003 - weights @ agrees / weights.sum())
    odd = [surprises[min(word)[0] : max(word)[0] + 2] for word in words]
    return np.c_[[sum(costs) / len(costs) for costs in odd], list(map(max, odd)), against]


def evidence(
    log_probs: np.ndarray,
    hypothesis: Hypothesis,
    words: list[Symbols],
    spec: ModelSpec,
    right_to_left: bool | None = None,
) -> np.ndarray:
    """A row for each word: the log of its own probability, other evidence of doubt, and a 1."""
    parts = [_network_evidence(log_probs, hypothesis, words)]
    if hypothesis.lm_scores:
        parts.append(_language_evidence(hypothesis, words, spec, right_to_left))
    return np.hstack([*parts, np.ones((len(words), 1))])


def confidences(rows: np.ndarray, calibration: Sequence[float]) -> np.ndarray:
    if len(calibration) != rows.shape[1]:
        return np.minimum(np.exp(rows[:, 0]), 1)
    return sigmoid(rows @ np.array(calibration))


def calibrate(rows: np.ndarray, right: np.ndarray) -> tuple[float, ...]:
    """A logistic regression by Newton's method; nothing if there are too few words to fit one."""
    if min(right.sum(), (~right).sum()) < _FEWEST_OF_EACH:
        return ()
    coefficients, ridge = np.zeros(rows.shape[1]), np.diag([2.0] * (rows.shape[1] - 1) + [1e-3])
    for _ in range(20):
        predicted = confidences(rows, coefficients.tolist())
        gradient = rows.T @ (predicted - right) + ridge @ coefficients
        curvature = (rows.T * predicted * (1 - predicted)) @ rows + ridge
        coefficients -= np.linalg.solve(curvature, gradient)
    return tuple(coefficients.round(5).tolist())


def share_right(line: Line) -> float:
    """How many of a model's characters are likely to be right, from its words' confidences.

    A word is right only if each of its characters is, and the space after it.
    """
    words = [(len(w.text) + 1, w.confidence) for w in line.words if w.confidence is not None]
    if not words:
        return line.confidence or 0.0
    right = sum(length * confidence ** (1 / length) for length, confidence in words)
    return right / sum(length for length, _ in words)
