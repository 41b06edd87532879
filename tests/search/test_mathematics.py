from functools import cache

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import check_grad

from htrkit.parallel.sharded import sharded
from htrkit.search import by_example, learners
from htrkit.search.clusters import cluster_words, word_graph
from htrkit.search.layers import Learnt, max_pooled
from htrkit.search.options import Autoencoder, Extractor, KMeans, Layer, Pooler, Preprocess
from htrkit.search.scoring import precision_at_hits
from htrkit.search.words import unit

sides = st.integers(1, 6)


@given(sides, sides, st.integers(1, 3), sides, st.booleans())
def test_fft_and_matrix_products_agree(width, height, depth, more, whitens):
    rng = np.random.default_rng(more)
    extractor = Extractor(feature_dim1=width, feature_dim2=height)
    layer = Layer(Pooler(), Preprocess() if whitens else None, KMeans(4), None, extractor)
    learnt = Learnt(
        layer, rng.standard_normal((4, height, width, depth), "f4"), rng.random(4, "f4")
    )
    maps = 255 * rng.random((height + more - 1, width + 7, depth), "f4")
    assert np.allclose(learnt.by_fft(maps), learnt.by_matrix(maps), atol=2e-3)


@given(sides, sides, sides, sides)
def test_pooling_keeps_partial_blocks(width, height, across, down):
    maps = np.random.default_rng(width).random((height, width, 2))
    blocks = [
        [maps[y : y + down, x : x + across].max(axis=(0, 1)) for x in range(0, width, across)]
        for y in range(0, height, down)
    ]
    assert np.array_equal(max_pooled(maps, Pooler(across, down)), blocks)


def test_zca_whitens_and_k_means_finds_planted_directions():
    rng = np.random.default_rng(0)
    covariance = np.cov((rng.standard_normal((500, 5)) @ rng.standard_normal((5, 5))).T)
    matrix = learners.whitening(covariance, 1e-9)
    assert np.allclose(matrix, matrix.T) and np.allclose(
        matrix @ covariance @ matrix, np.eye(5), atol=1e-3
    )
    planted = unit(rng.standard_normal((3, 20), "f4"))
    rows = planted[rng.integers(3, size=600)] + 0.05 * rng.standard_normal((600, 20), "f4")
    with sharded(np.split(rows, 3), 2, None) as parts:
        centres = learners.k_means(parts, 20, KMeans(12), rng)
    assert (planted @ centres.T).max(axis=1).min() > 0.98


def test_the_autoencoders_gradient_and_sparsity():
    rng, options = np.random.default_rng(0), Autoencoder(3, 200, 0.1, 10)
    rows = rng.standard_normal((200, 4))
    parts = [lambda flat, n=n: learners.autoencoder_loss(rows, flat, options)[n] for n in (1, 2)]
    assert check_grad(*parts, rng.normal(0, 0.3, 2 * 12 + 3 + 4)) < 1e-2
    with sharded([rows], 1, None) as whole:
        weights, bias = learners.autoencoder(whole, 4, options, rng)
    assert np.allclose(learners.sigmoid(rows @ weights.T + bias).mean(axis=0), 0.1, atol=0.04)


@given(st.integers(0, 99), sides)
def test_alignment_against_brute_force(seed, steps):
    query, other = np.random.default_rng(seed).integers(-90, 90, (2, steps, 3), np.int8)

    @cache
    def cost(i, j):
        if i < 0 or j < 0:
            return 0 if (i, j) == (-1, -1) else np.inf
        before = min(
            cost(i - 1, j - 1), min(cost(i - 1, j), cost(i - 1, j - 2)) + by_example._DETOUR
        )
        return before + np.square(query[i] / 127 - other[j] / 127).sum()

    found = by_example.alignment_costs(query, other[None])[0]
    assert np.isclose(found, cost(steps - 1, steps - 1) / steps, atol=1e-4)


@given(st.integers(1, 3000), st.integers(1, 20))
def test_the_best_are_the_best(size, count):
    scores = np.random.default_rng(size).integers(500, size=size).astype(np.float32)
    assert scores[by_example.best(scores, count)].tolist() == sorted(scores, reverse=True)[:count]


def test_average_precision():
    assert precision_at_hits(np.array([1, 0, 1, 0]), 3).tolist() == [1, 2 / 3, 0]


def test_spectral_cuts_part_groups_that_touch():
    rng = np.random.default_rng(0)
    centres = unit(np.ones((3, 16)) + 0.8 * rng.standard_normal((3, 16)))
    truth = np.repeat([0, 1, 2], [300, 150, 40])
    vectors = centres[truth] + 0.05 * rng.standard_normal((490, 16))
    bridges = [(1 - share) * centres[0] + share * centres[1] for share in np.linspace(0, 1, 25)]
    vectors = unit(np.vstack([vectors, bridges]))
    graph = word_graph(vectors, None, 30, 0.5, 1)
    assert len(cluster_words(graph, vectors, 0, 0)[0]) > 450  # without cuts they are one
    groups = cluster_words(graph, vectors, 0.03, 0)
    assert [set(truth[group[group < 490]]) for group in groups[:3]] == [{0}, {1}, {2}]
    assert len(groups[0]) > 280
