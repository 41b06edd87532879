from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from htrkit.census import lavrenko
from htrkit.census.context import Link, numbers_of
from htrkit.core.probabilities import log_softmax
from htrkit.decoding.align import align, text_scores


@given(st.integers(0, 999), st.lists(st.integers(1, 3), min_size=1, max_size=4))
def test_viterbi_and_marginals_against_brute_force(seed, sizes):
    rng = np.random.default_rng(seed)
    scores = [rng.normal(size=size) for size in sizes]
    links = [rng.normal(size=shape) for shape in zip(sizes, sizes[1:], strict=False)]

    def total(path):
        steps = sum(link[a, b] for link, a, b in zip(links, path, path[1:], strict=False))
        return steps + sum(own[state] for own, state in zip(scores, path, strict=True))

    paths = list(product(*map(range, sizes)))
    assert tuple(lavrenko.viterbi(scores, links)) == max(paths, key=total)
    for step, marginal in enumerate(lavrenko._marginals(scores, links)):
        assert np.isclose(
            marginal[0], np.logaddexp.reduce([total(p) for p in paths if not p[step]])
        )


def test_the_25_features_of_a_known_shape():
    grey = np.full((30, 50), 220, np.uint8)
    grey[10:20, 5:15] = grey[15:20, 35:45] = 30
    features = lavrenko.word_features(grey)
    assert features[:4].tolist() == [10, 40, 4, 400] and len(features) == 25
    projection = np.fft.fft(np.repeat([1, 0, 0.5], [10, 20, 10]))[:4] / 40
    assert np.allclose(features[4:11], np.r_[projection.real, projection.imag[1:]])
    assert np.allclose(features[18:], 0)  # the lower profile is flat
    assert not lavrenko.word_features(np.full((1, 1), 200, np.uint8)).any()


def test_one_example_is_enough_and_near_beats_far():
    examples = np.random.default_rng(0).normal(size=(3, 25))
    densities = lavrenko.log_densities(examples, np.arange(3), examples + 0.1)
    assert densities.argmax(axis=1).tolist() == [0, 1, 2] and np.isfinite(densities).all()
    chances = np.exp(lavrenko.log_transitions(np.array([[0, 1]]), 2, np.array([0.5, 0.5])))
    assert np.allclose(chances, [[0.25, 0.75], [0.5, 0.5]])


def ratios(texts, sequence, given_text):
    values = np.array([texts.index(text) for text in sequence])
    link = Link(
        np.c_[values[:-1], values[1:]], np.bincount(values, minlength=len(texts)), numbers_of(texts)
    )
    own = link(np.array([[texts.index(given_text)]]), np.ones((1, 1)), np.arange(len(texts))[None])
    return dict(zip(texts, own[0], strict=True))


def test_links_learn_rising_dates_and_a_wife_after_a_head():
    days = [str(day) for day in range(1, 32)]
    after = ratios(days, [day for day in days[:15] for _ in range(2)], "25")  # never seen itself
    assert min(after["25"], after["26"]) > 1 and max(after["5"], after["20"]) < -1
    after = ratios(["head", "wife", "son"], ["head", "wife", "son", "son"] * 8, "head")
    assert after["wife"] > 1 > -1 > after["son"]
    noise = np.random.default_rng(0).choice(list("abc"), 200).tolist()
    assert max(map(abs, ratios(list("abc"), noise, "a").values())) < 0.3


@given(st.integers(1, 6), st.lists(st.integers(1, 2), max_size=7))
def test_text_scores_agree_with_alignment(frames, labels):
    log_probs = log_softmax(np.random.default_rng(frames).normal(size=(frames, 3)).astype("f4"))
    (score,) = text_scores(
        log_probs, np.array(labels, np.int64), np.array([0]), np.array([len(labels)])
    )
    found = align(log_probs, labels)
    assert np.isclose(score, found.score if found else -np.inf, atol=1e-4)
