from itertools import groupby, product

import numpy as np
import pytest

from htrkit.core.probabilities import log_softmax
from htrkit.decoding.align import align
from htrkit.decoding.greedy import greedy


@pytest.mark.parametrize("frames", range(7))
def test_matches_brute_force(frames):
    log_probs = log_softmax(np.random.default_rng(frames).normal(size=(frames, 3)) * 2)
    best = {}
    for path in product(range(3), repeat=frames):
        labels = tuple(label for label, _ in groupby(path) if label)
        score = sum(log_probs[t, label] for t, label in enumerate(path))
        best[labels] = max(best.get(labels, -np.inf), score)
    for length in range(frames + 2):
        for labels in product((1, 2), repeat=length):
            found = align(log_probs, labels)
            if labels in best:
                assert found.labels == list(labels)
                assert found.score == pytest.approx(best[labels])
            else:
                assert found is None


def test_the_greedy_text_gets_the_greedy_spans():
    log_probs = log_softmax(np.random.default_rng(0).normal(size=(200, 6)).astype(np.float32))
    best = greedy(log_probs)
    assert align(log_probs, best.labels).spans == best.spans


def test_impossible_labels_are_still_placed():
    found = align(np.array([[0, -np.inf]] * 3), [1, 1])
    assert (found.labels, found.score) == ([1, 1], -np.inf)


@pytest.mark.parametrize("label", [-1, 0, 3])
def test_labels_outside_the_alphabet_are_refused(label):
    with pytest.raises(ValueError, match="between 1 and 2"):
        align(np.zeros((4, 3)), [label])
