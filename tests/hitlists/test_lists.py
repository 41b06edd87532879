import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from htrkit.hitlists import posteriors
from htrkit.hitlists.classes import HitLists, macro_f1
from htrkit.hitlists.cover import Cover
from htrkit.hitlists.experiment import holm
from htrkit.hitlists.mosaics import cross_validation, mosaics
from htrkit.hitlists.samplers import draw, place_probabilities
from htrkit.search.words import unit


def blobs(sizes, seed=0, noise=0.08):
    rng, truth = np.random.default_rng(seed), np.repeat(range(len(sizes)), sizes)
    centres = unit(rng.standard_normal((len(sizes), 24)))
    return unit(centres[truth] + rng.normal(0, noise, (len(truth), 24))).astype("f4"), truth


@given(st.lists(st.dictionaries(st.integers(0, 59), st.sampled_from(["", *"abcd"]), max_size=5)))
def test_updates_equal_classifying_anew(steps):
    vectors, labels = blobs([20] * 3, noise=0.3)[0], {}
    lists = HitLists(vectors)
    for step in steps:
        lists.write(step)
        labels = {word: text for word, text in (labels | step).items() if text}
        texts = sorted(set(labels.values()))
        if not texts:
            assert (lists.nearest.point == -1).all()
            continue
        centres = [vectors[[w for w in labels if labels[w] == text]].mean(axis=0) for text in texts]
        squared = np.square(vectors[:, None] - np.array(centres)).sum(axis=2)
        assert np.allclose(lists.nearest.squared, squared.min(axis=1), atol=1e-5)
        assert [lists.texts[n] for n in lists.nearest.point] == [
            texts[n] for n in squared.argmin(1)
        ]


def test_mean_f1_and_error_curves():
    assert macro_f1(np.array([0, 0, 1, 2]), np.array([0, 1, 1, 1])) == pytest.approx(
        (2 / 3 + 1 / 2) / 2
    )
    lists = HitLists(np.array([[0], [2], [4], [9]], "f4")).write(dict(enumerate("aabb")))
    accepts, rejects = lists.error_curves(0, np.array([1.5, 2.5, 3.5, 8.5]))
    assert (accepts.tolist(), rejects.tolist()) == ([0, 0, 0.5, 1], [1, 0, 0, 0])


def test_the_priors_are_integrated_over_bins():
    priors = posteriors.priors()
    assert np.allclose(priors.sum(axis=1), 1) and priors.min() > 0
    assert (priors[0, 0].round(4), priors[5, 24].round(4)) == (0.0624, 0.6089)
    assert (priors.argmax(axis=1) + 1).tolist() == [3, 7, 12, 16, 21, 25]


@pytest.mark.parametrize("influence", [np.sin(np.arange(25.0)), np.eye(25)[0], -np.ones(25)])
def test_the_chain_finds_the_exact_posterior(influence):
    rng = np.random.default_rng(0)
    for exact in posteriors.exact_posteriors(posteriors.likelihood(influence)):
        assert np.abs(posteriors.metropolis_hastings(exact, 40_000, rng) - exact).sum() / 2 < 0.03


def test_the_thesis_takes_one_from_each_long_list_round_after_round():
    lists, rng = (
        [np.arange(0, 40), np.arange(100, 125), np.arange(200, 205)],
        np.random.default_rng(0),
    )
    free = np.arange(205) != 24
    chances = place_probabilities("posterior-6", lists, posteriors.priors(), None)
    drawn = np.array(draw(lists, chances, free, 999, 25, rng))
    assert sorted(drawn) == sorted(set(np.concatenate(lists)) - {24})
    assert (np.sort(drawn[:48].reshape(-1, 2) // 100) == [0, 1]).all() and (
        drawn[49:54] >= 200
    ).all()
    firsts = [max(draw(lists, chances, free, 2, 25, rng)) for _ in range(1000)]
    assert firsts.count(124) / 1000 == pytest.approx(0.609, abs=0.05)
    rated = place_probabilities(
        "all-posteriors", lists, np.eye(6, 25), lambda top: np.array([4.9, 21])
    )
    assert rated.argmax(axis=1).tolist() == [0, 5, 0]


def test_cover_finds_every_class_from_no_labels_and_can_go_back():
    vectors, truth = blobs([30, 12, 8, 5, 5, 3])
    cover, free = Cover(vectors, 1), np.ones(len(truth), bool)
    chosen = cover.choose(6, free)
    assert sorted(truth[chosen]) == list(range(6)) and truth[chosen[0]] == 0
    cover.mark(np.array(chosen[:3]), np.ones(3, bool))
    assert cover.choose(3, free) == chosen[3:]
    cover.mark(np.array(chosen[:3]), np.zeros(3, bool))
    assert cover.choose(6, free) == chosen


@pytest.mark.parametrize("fillers", ["random", "similar"])
def test_no_word_is_on_both_sides_of_a_fold(fillers):
    vectors, truth = blobs([90, 40, 9, 9, 9, *[1] * 90])
    for leaky in (False, True):
        for train, valid in cross_validation(
            truth, vectors, 90, 3, fillers, leaky, np.random.default_rng(0)
        ):
            assert bool(np.intersect1d(train.words, valid.words).size) == leaky
            assert (len(train.right), len(valid.right)) == (60, 30)
            first = truth[valid.words[:, :1]]
            assert ((truth[valid.words] == first).sum(axis=1) == valid.right).all()


def test_mosaics_run_row_by_row():
    tiles = np.broadcast_to(np.arange(25)[:, None, None], (1, 25, 30, 60))
    assert mosaics(tiles)[0, ::30, ::60].ravel().tolist() == list(range(25))


def test_holm():
    assert np.allclose(holm([0.04, 0.01, 0.03, 0.9]), [0.09, 0.04, 0.09, 0.9])
