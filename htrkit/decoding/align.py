"""Forced alignment: the likeliest CTC path that spells a given text."""

from collections.abc import Sequence

import numba
import numpy as np

from htrkit.core.transcript import Hypothesis
from htrkit.decoding.greedy import spans_of


def floored(log_probs: np.ndarray) -> np.ndarray:
    """A contiguous float32 copy without -inf or NaN, in which any two paths can be compared."""
    return np.fmax(log_probs, -1e4, dtype=np.float32, order="C")


def align(log_probs: np.ndarray, labels: Sequence[int]) -> Hypothesis | None:
    """Place `labels` (no blanks) on the frames of `log_probs`, `[T, C]`.

    The score is the natural log of the path's probability. None means too few frames: each
    label needs one, and so does the blank between two equal labels.
    """
    frames, classes = log_probs.shape
    wanted = np.asarray(labels, np.int64)
    if len(wanted) and not 0 < wanted.min() <= wanted.max() < classes:
        raise ValueError(f"labels must be between 1 and {classes - 1}")
    if frames < len(wanted) + np.count_nonzero(wanted[1:] == wanted[:-1]):
        return None
    states = np.zeros(2 * len(wanted) + 1, np.int64)
    states[1::2] = wanted
    path = np.empty(frames, np.int64)
    scores = np.full(len(states), -np.inf)
    _viterbi(floored(log_probs), states, scores, np.empty((frames, len(states)), np.int8), path)
    score = log_probs[np.arange(frames), path].sum(dtype=np.float64)
    return Hypothesis(spans_of(path, log_probs), float(score))


@numba.njit(cache=True, nogil=True)
def _viterbi(
    log_probs: np.ndarray,
    states: np.ndarray,
    scores: np.ndarray,
    steps: np.ndarray,
    path: np.ndarray,
) -> None:
    """Fill `path`, `[T]`. `scores`, `[S]` of -inf, and `steps`, `[T, S]`, are work space."""
    frames, last = len(path), len(states) - 1
    scores[0] = 0.0
    for t in range(frames):
        # Only this band can be reached from the start and still reach the end. Going down
        # it leaves the previous frame's scores in place until they have been read.
        for s in range(min(last, 2 * t + 1), max(0, last + 1 - 2 * (frames - t)) - 1, -1):
            best, step = scores[s], 0
            if s > 0 and scores[s - 1] > best:
                best, step = scores[s - 1], 1
            if s > 1 and states[s] != states[s - 2] and scores[s - 2] > best:
                best, step = scores[s - 2], 2
            scores[s] = best + log_probs[t, states[s]]
            steps[t, s] = step
    s = last - 1 if last and scores[last - 1] > scores[last] else last
    for t in range(frames - 1, -1, -1):
        path[t] = states[s]
        s -= steps[t, s]


@numba.njit(cache=True, nogil=True)
def text_scores(
    log_probs: np.ndarray, labels: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> np.ndarray:
    """The best path's score for each text, `labels[start:end]`; -inf if it has too few frames."""
    frames, result = len(log_probs), np.full(len(starts), -np.inf)
    path = np.empty(frames, np.int64)
    for text in range(len(starts)):
        states = np.zeros(2 * (ends[text] - starts[text]) + 1, np.int64)
        states[1::2] = labels[starts[text] : ends[text]]
        if len(states) <= 2 * frames + 1:
            scores = np.full(len(states), -np.inf)
            _viterbi(log_probs, states, scores, np.zeros((frames, len(states)), np.int8), path)
            result[text] = scores[-2:].max()
    return result
