"""Learning features from words' crops, with no label: the layers, and then a metric.

The metric plays down the ways in which a word differs from distorted copies of itself.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from htrkit.core.errors import HtrError
from htrkit.imaging.draw import tiled
from htrkit.parallel.sharded import Sharded, Sums
from htrkit.search.features import STEP_SIZE, Features
from htrkit.search.layers import Learnt
from htrkit.search.learners import (
    learn_layer,
    mean_and_covariance,
    moments,
    some_patches,
    whitening,
)
from htrkit.search.options import Design, Layer

_PATCH_VALUES, _MOST_PATCHES = 40_000_000, 120_000  # over all parts
_SUBSPACE, _POWER_STEPS = 300, 3
_DRAWN_AXES = 48


class Part(NamedTuple):
    """Some `shrunk` crops, with a seed that is theirs alone."""

    crops: list[np.ndarray]
    seed: tuple[int, ...]


class _Described(NamedTuple):
    images: np.ndarray
    plain: np.ndarray
    distorted: np.ndarray
    step_moments: Sums


def _patches(part: Part, features: Features, layer: Layer, words: int) -> np.ndarray:
    rng, extractor = np.random.default_rng(part.seed), layer.config_feature_extractor
    size = extractor.feature_dim1 * extractor.feature_dim2 * _depth(features)
    count = max(min(_PATCH_VALUES // size, _MOST_PATCHES) // words, 1)
    found = (some_patches(features.maps(features.image(c)), layer, count, rng) for c in part.crops)
    return np.vstack([np.zeros((0, size), np.float32), *found])


def _depth(features: Features) -> int:
    """The channels that the layers so far give. One that only pools keeps them."""
    counts = [len(each.filters) for each in features.layers if each.layer.filters]
    return counts[-1] if counts else 1


def _describe(part: Part, features: Features) -> _Described:
    rng, blank = np.random.default_rng(part.seed), np.zeros(features.design.input_size[::-1], "u1")
    # The blank stands first only so that a part with no words has arrays of the right shape.
    images = np.array([blank, *map(features.image, part.crops)])
    plain, steps = (np.array(x)[1:] for x in zip(*map(features.described, images), strict=True))
    distorted = [features.described(features.image(crop, rng))[0] for crop in part.crops]
    step_moments = moments(steps.reshape(-1, steps.shape[2]))
    return _Described(images[1:], plain, np.reshape(distorted, plain.shape), step_moments)


def _summed_descriptions(part: Part, features: Features) -> Sums:
    return (sum(features.described(features.image(crop))[0] for crop in part.crops),)


def _leading(covariance: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    values, vectors = np.linalg.eigh(covariance)
    return values[::-1][:count].clip(1e-9), vectors[:, ::-1][:, :count]


def _subspace(parts: Sharded[_Described], mean: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Where the descriptions vary most, by power iteration: their covariance would be too large."""

    def stretched(part: _Described, basis: np.ndarray) -> Sums:
        centred = part.plain - mean
        return (centred.T @ (centred @ basis),)

    basis = rng.standard_normal((len(mean), min(_SUBSPACE, len(mean))), np.float32)
    for _ in range(_POWER_STEPS):
        basis = np.linalg.qr(parts.sum(partial(stretched, basis=basis))[0])[0]
    return basis


def _metric(
    parts: Sharded[_Described], dimensions: int, rng: np.random.Generator
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """The metric, and a picture of what each of its first axes responds to."""
    count, total = parts.sum(lambda part: (len(part.plain), part.plain.sum(axis=0, dtype=float)))
    # Drawn towards nothing, so that the only word of a tiny collection keeps a direction.
    mean = (total / (count + 1)).astype(np.float32)
    basis = _subspace(parts, mean, rng)

    def scatter(part: _Described) -> Sums:
        plain, moved = (part.plain - mean) @ basis, (part.distorted - part.plain) @ basis
        looks: np.ndarray | float = 0.0
        if len(plain):
            pixels = part.images.reshape(len(plain), -1).astype(np.float32)
            looks = plain.T @ (pixels - pixels.mean(axis=0))
        return plain.T @ plain, moved.T @ moved, looks, *part.step_moments

    between, within, looks, *step_sums = parts.sum(scatter)
    matrix = whitening(within, 0.5 * within.trace() / len(within) + 1e-9)
    axes = matrix @ _leading(matrix @ between @ matrix, dimensions)[1]
    step_mean, covariance = mean_and_covariance(tuple(step_sums))
    values, step_axes = _leading(covariance, STEP_SIZE)
    step_axes = step_axes / values**0.15 / np.sqrt((values**0.7).sum())
    metric = {
        "mean": mean,
        "projection": basis @ axes,
        "step_mean": step_mean,
        "step_axes": step_axes,
    }
    return {k: v.astype(np.float32) for k, v in metric.items()}, axes[:, :_DRAWN_AXES].T @ looks


def _sheet(filters: np.ndarray) -> np.ndarray:
    """Each filter, `[height, width, C]`, with its channels one below the other. Dark is for ink."""
    tiles = filters.transpose(0, 3, 1, 2).reshape(len(filters), -1, filters.shape[2])
    zoom = max(64 // max(tiles.shape[1:]), 2)
    scaled = (127.5 - 127.5 * tile / (np.abs(tile).max() + 1e-9) for tile in tiles)
    grown = (cv2.resize(x, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_NEAREST) for x in scaled)
    return tiled([tile.astype(np.uint8) for tile in grown])


def learn(
    parts: Sharded[Part], design: Design, seed: int
) -> tuple[Features, dict[str, np.ndarray]]:
    """The features, and pictures of their filters by name."""
    (words,) = parts.sum(lambda part: (len(part.crops),))
    if not words:
        raise HtrError("there are no words to learn from: these pages or boxes have no writing")
    features, pictures, rng = Features(design), {}, np.random.default_rng(abs(seed))
    for number, layer in enumerate(design.layers, 1):
        learnt = Learnt(layer, np.zeros(0, np.float32), np.zeros(0, np.float32))
        if layer.filters:
            patches = parts.map(partial(_patches, features=features, layer=layer, words=words))
            learnt, looks = learn_layer(patches, layer, rng)
            pictures[f"filters-{number}"] = _sheet(looks[:256])
        features = replace(features, layers=(*features.layers, learnt))
    if not design.refine:
        (total,) = parts.sum(partial(_summed_descriptions, features=features))
        return replace(features, metric={"mean": total / np.float32(words + 1)}), pictures
    described = parts.map(partial(_describe, features=features))
    metric, looks = _metric(described, design.dimensions, rng)
    pictures["filters-metric"] = _sheet(looks.reshape(len(looks), *design.input_size[::-1], 1))
    return replace(features, metric=metric), pictures
