"""Comparing samplers on words whose text is known."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from scipy import stats

from htrkit.core.errors import HtrError
from htrkit.hitlists.classes import TOP, HitLists, macro_f1
from htrkit.hitlists.cover import Cover
from htrkit.hitlists.posteriors import seeded
from htrkit.hitlists.samplers import THESIS, Rate, draw, long_lists, place_chances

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
        after = start.copy().label(own := np.array(words, int), truth[own]).nearest.point
        for scope, old, gain in zip(scopes, before, gains, strict=True):
            gain[name] = macro_f1(after[scope], truth[scope]) - old
    return gains


def _covering(cover: Cover, start: HitLists, count: int) -> list[int]:
    cover.reset()
    cover.mark(own := np.flatnonzero(start.labels >= 0), np.ones(len(own), bool))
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
    chances = {name: place_chances(name, lists, posteriors, rate) for name in THESIS}
    ours, free = _covering(Cover(vectors, threads), start, len(lists)), start.labels < 0
    rounds = []
    for _ in range(iterations):
        drawn = {
            name: draw(lists, own, free, len(lists), TOP, rng) for name, own in chances.items()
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
            chances = place_chances(name, lists, posteriors, None)
            for suffix, shortest in (("", TOP), (", short lists too", 1)):
                chosen[name + suffix] = draw(
                    lists, chances, start.labels < 0, budget, shortest, rng
                )
        rows.append(_gains(start, truth, chosen)[1])
        firsts.append(macro_f1(start.nearest.point[start.labels < 0], truth[start.labels < 0]))
    gains = {name: float(np.mean(own)) for name, own in _by_sampler(rows).items()}
    report = {"labels": budget, "starts": starts, "words": len(truth)}
    return report | {"starting_f1": float(np.mean(firsts)), "gains": gains}


def holm(chances: Sequence[float]) -> np.ndarray:
    order, adjusted = np.argsort(chances), np.zeros(len(chances))
    adjusted[order] = np.maximum.accumulate(np.sort(chances) * np.arange(len(chances), 0, -1))
    return adjusted.clip(0, 1)


def compared(gains: Gains) -> dict[str, Any]:
    """Shapiro-Wilk for each sampler, and two-sided Mann-Whitney tests of each pair.

    The thesis's 28 pairs are corrected as one family, and the 8 with ours as another.
    """
    samplers = {
        name: {
            "mean": float(np.mean(own)),
            "median": float(np.median(own)),
            "shapiro_p": float(stats.shapiro(own).pvalue) if np.ptp(own) > 1e-12 else None,
            "gains": own,
        }
        for name, own in gains.items()
    }
    pairs = []
    for family in (list(combinations(THESIS, 2)), [(name, OURS) for name in THESIS]):
        tests = [stats.mannwhitneyu(gains[a], gains[b]) for a, b in family]
        raw = [float(np.nan_to_num(test.pvalue, nan=1)) for test in tests]
        for (a, b), test, p, corrected in zip(family, tests, raw, holm(raw).tolist(), strict=True):
            higher = a if test.statistic > len(gains[a]) * len(gains[b]) / 2 else b
            pairs.append({"first": a, "second": b, "higher": higher, "p": p, "holm_p": corrected})
    return {"samplers": samplers, "mann_whitney": pairs}
