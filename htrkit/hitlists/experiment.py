"""Comparing samplers on words whose text is known."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from scipy import stats

from htrkit.core.errors import HtrError
from htrkit.hitlists.classes import TOP, HitLists, long_lists, macro_f1
from htrkit.hitlists.cover import Cover
from htrkit.hitlists.posteriors import seeded
from htrkit.hitlists.samplers import LIST_SAMPLERS, Rate, draw, place_probabilities

OURS = "cover"
Gains = dict[str, list[float]]


def _gains(
    start: HitLists, truth: np.ndarray, chosen: Mapping[str, Sequence[int]]
) -> tuple[dict[str, float], dict[str, float]]:
    """Each sampler's gain in F1 over all words, and over those that none of them labelled."""
    never = start.labels < 0
    never[[word for words in chosen.values() for word in words]] = False
    scopes = np.ones_like(never), never
    before = [macro_f1(start.nearest.point[scope], truth[scope]) for scope in scopes]
    gains: tuple[dict[str, float], dict[str, float]] = {}, {}
    for name, words in chosen.items():
        labelled = np.array(words, int)
        after = start.copy().label(labelled, truth[labelled]).nearest.point
        for scope, old, gain in zip(scopes, before, gains, strict=True):
            gain[name] = macro_f1(after[scope], truth[scope]) - old
    return gains


def _covering(cover: Cover, start: HitLists, count: int) -> list[int]:
    cover.reset()
    labelled = np.flatnonzero(start.labels >= 0)
    cover.mark(labelled, np.ones(len(labelled), bool))
    return cover.choose(count, start.labels < 0)


def _by_sampler(rows: Sequence[dict[str, float]]) -> Gains:
    return {name: [row[name] for row in rows] for name in rows[0]}


def thesis_experiment(
    vectors: np.ndarray,
    truth: np.ndarray,
    posteriors: np.ndarray,
    rate: Rate,
    iterations: int,
    rng: np.random.Generator,
    threads: int,
) -> dict[str, Any]:
    """Every iteration starts from the same lists, and spends a label for each long one."""
    start = seeded(vectors, truth, rng)
    lists = list(long_lists(list(start.ranked().values())))
    if not lists:
        raise HtrError(f"no hit list has {TOP} words to sample from", fix="label more words")
    probabilities = {
        name: place_probabilities(name, lists, posteriors, rate) for name in LIST_SAMPLERS
    }
    ours, free = _covering(Cover(vectors, threads), start, len(lists)), start.labels < 0
    rounds = []
    for _ in range(iterations):
        drawn = {
            name: draw(lists, weights, free, len(lists), TOP, rng)
            for name, weights in probabilities.items()
        }
        rounds.append(_gains(start, truth, drawn | {OURS: ours}))
    report: dict[str, Any] = {
        "words": len(truth),
        "classes": len(set(truth.tolist())),
        "lists": len(lists),
    }
    report |= {"starting_f1": macro_f1(start.nearest.point, truth), "iterations": iterations}
    on_all, on_unlabelled = map(_by_sampler, zip(*rounds, strict=True))
    return report | {"all_words": compared(on_all), "never_labelled": compared(on_unlabelled)}


def budget_experiment(
    vectors: np.ndarray,
    truth: np.ndarray,
    posteriors: np.ndarray,
    budget: int,
    starts: int,
    rng: np.random.Generator,
    threads: int,
) -> dict[str, Any]:
    """The mean gain from so many labels, on words that no sampler labelled, over random starts."""
    cover, rows, firsts = Cover(vectors, threads), [], []
    for _ in range(starts):
        start = seeded(vectors, truth, rng)
        lists, chosen = list(start.ranked().values()), {OURS: _covering(cover, start, budget)}
        for name in ("uniform", "posterior-6"):
            probabilities = place_probabilities(name, lists, posteriors, None)
            for suffix, shortest in (("", TOP), (", short lists too", 1)):
                chosen[name + suffix] = draw(
                    lists, probabilities, start.labels < 0, budget, shortest, rng
                )
        rows.append(_gains(start, truth, chosen)[1])
        firsts.append(macro_f1(start.nearest.point[start.labels < 0], truth[start.labels < 0]))
    gains = {name: float(np.mean(values)) for name, values in _by_sampler(rows).items()}
    report = {"labels": budget, "starts": starts, "words": len(truth)}
    return report | {"starting_f1": float(np.mean(firsts)), "gains": gains}


def holm(p_values: Sequence[float]) -> np.ndarray:
    order, adjusted = np.argsort(p_values), np.zeros(len(p_values))
    adjusted[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(p_values), 0, -1))
    return adjusted.clip(0, 1)


def compared(gains: Gains) -> dict[str, Any]:
    """Shapiro-Wilk for each sampler, and two-sided Mann-Whitney tests of each pair.

    The 28 pairs of list samplers are corrected as one family, and the 8 with `cover` as another.
    """
    samplers = {
        name: {
            "mean": float(np.mean(values)),
            "median": float(np.median(values)),
            "shapiro_p": float(stats.shapiro(values).pvalue) if np.ptp(values) > 1e-12 else None,
            "gains": values,
        }
        for name, values in gains.items()
    }
    pairs = []
    for family in (list(combinations(LIST_SAMPLERS, 2)), [(name, OURS) for name in LIST_SAMPLERS]):
        tests = [stats.mannwhitneyu(gains[a], gains[b]) for a, b in family]
        raw = [float(np.nan_to_num(test.pvalue, nan=1)) for test in tests]
        for (a, b), test, p, corrected in zip(family, tests, raw, holm(raw).tolist(), strict=True):
            higher = a if test.statistic > len(gains[a]) * len(gains[b]) / 2 else b
            pairs.append({"first": a, "second": b, "higher": higher, "p": p, "holm_p": corrected})
    return {"samplers": samplers, "mann_whitney": pairs}
