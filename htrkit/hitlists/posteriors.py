"""Distributions over a list's top 25 places: likelihood, priors and posteriors."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy.special import betainc

from htrkit.core.errors import HtrError, log
from htrkit.hitlists.classes import TOP, HitLists, macro_f1

BETAS = ((3, 21), (7, 17), (11, 13), (15, 9), (19, 5), (23, 1))
RATING_EDGES = (5, 9, 13, 17, 21)
_FLOOR = 0.01  # of the mean likelihood; a zero would wall a chain in
_MOST_STARTS = 200


def priors() -> np.ndarray:
    """`[6, 25]`: each Beta's mass in equal bins, from whichever tail does not cancel."""
    edges, (a, b) = np.linspace(0, 1, TOP + 1), np.array(BETAS).T[:, :, None]
    below, above = betainc(a, b, edges), betainc(b, a, 1 - edges)
    return np.where(below[:, 1:] < 0.5, np.diff(below), -np.diff(above))


def seeded(vectors: np.ndarray, truth: np.ndarray, rng: np.random.Generator) -> HitLists:
    """Lists from one random label for each class."""
    order = rng.permutation(len(truth))
    words = order[np.unique(truth[order], return_index=True)[1]]
    return HitLists(vectors).label(words, truth[words])


def influences(
    vectors: np.ndarray, truth: np.ndarray, lists: int, fewest: int, rng: np.random.Generator
) -> tuple[np.ndarray, int]:
    """What labelling each place adds to the mean F1, summed over lists; and how many lists.

    They are those of classes with `fewest` words. A small collection has few such classes, so
    the starting labels are drawn again until there have been enough lists.
    """
    large = np.bincount(truth) >= fewest

    def rows() -> Iterator[np.ndarray]:
        if not large.any():
            return
        for _ in range(_MOST_STARTS):
            start = seeded(vectors, truth, rng)
            before = macro_f1(start.nearest.point, truth)
            for number, words in start.ranked().items():
                if large[number] and len(words) >= TOP:
                    tried = (start.copy().label(w, truth[w]) for w in words[:TOP, None])
                    yield np.array([macro_f1(each.nearest.point, truth) for each in tried]) - before

    if not (found := list(islice(rows(), lists))):
        cause = f"no class has {fewest} labelled words and a list of {TOP}"
        raise HtrError(cause, fix="label more words, or lower --fewest")
    return np.sum(found, axis=0), len(found)


def likelihood(influence: np.ndarray) -> np.ndarray:
    kept = influence.clip(0)
    if not kept.any():
        log.warning("no place in the lists raised the F1, so the likelihood is flat")
        kept = np.ones(TOP)
    kept = np.maximum(kept, _FLOOR * kept.mean())
    return kept / kept.sum()


def metropolis_hastings(weights: np.ndarray, steps: int, rng: np.random.Generator) -> np.ndarray:
    """The share of a chain's steps at each place, after a burn-in of a tenth as many.

    A proposal moves up to five places either way. One that leaves the list is refused.
    """
    target, place, visits = weights.tolist(), len(weights) // 2, [0] * len(weights)
    total = steps + steps // 10
    moves = (rng.integers(1, 6, total) * rng.choice([-1, 1], total)).tolist()
    for step, (move, threshold) in enumerate(zip(moves, rng.random(total).tolist(), strict=True)):
        if 0 <= place + move < len(target) and threshold * target[place] < target[place + move]:
            place += move
        if step >= total - steps:
            visits[place] += 1
    return np.divide(visits, steps)


def exact_posteriors(likely: np.ndarray) -> np.ndarray:
    joint = priors() * likely
    return joint / joint.sum(axis=1, keepdims=True)
