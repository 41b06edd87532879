"""Best-path decoding."""

import numpy as np

from htrkit.core.transcript import Hypothesis, Span


def spans_of(path: np.ndarray, log_probs: np.ndarray) -> tuple[Span, ...]:
    """Collapse a label for each frame, `[T]`, into symbols. The blank is 0."""
    starts = np.flatnonzero(np.diff(path, prepend=-1))
    ends = np.append(starts[1:], len(path))[: len(starts)]
    kept = path[starts] != 0
    starts, ends = starts[kept], ends[kept]
    labels = path[starts]
    columns = labels, starts, ends, np.exp(log_probs[starts, labels])
    return tuple(map(Span._make, zip(*(column.tolist() for column in columns), strict=True)))


def greedy(log_probs: np.ndarray) -> Hypothesis:
    """The likeliest label of each frame of `log_probs`, `[T, C]`."""
    path = log_probs.argmax(axis=1)
    return Hypothesis(spans_of(path, log_probs), float(log_probs.max(axis=1).sum()))
