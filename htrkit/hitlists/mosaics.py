"""Made-up hit lists to train a rater on, and what each rater sees of a list."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from htrkit.core.errors import HtrError
from htrkit.hitlists.classes import TOP
from htrkit.hitlists.options import Fillers
from htrkit.search.words import ink_of, unit

TILE = 60, 30
_SIMILAR = 60


class Lists(NamedTuple):
    """`words` is `[N, 25]`, in rank order. `right` is how many of each are of its class."""

    words: np.ndarray
    right: np.ndarray


def tile(crop: np.ndarray) -> np.ndarray:
    """True for ink."""
    ink = cv2.resize(ink_of(crop), TILE, interpolation=cv2.INTER_AREA)
    return ink > cv2.threshold(ink, 0, 1, cv2.THRESH_OTSU)[0]


def mosaics(tiles: np.ndarray) -> np.ndarray:
    """From `[N, 25, 30, 60]` to `[N, 150, 300]`, row by row."""
    return tiles.reshape(-1, 5, 5, *TILE[::-1]).swapaxes(2, 3).reshape(-1, 150, 300)


def as_grey(ink: np.ndarray) -> np.ndarray:
    """Black on white."""
    return np.where(ink, np.uint8(0), np.uint8(255))


def similarities(vectors: np.ndarray) -> np.ndarray:
    """From lists' vectors, `[N, 25, D]`, to `[N, 100]`: how alike their words are, sorted."""
    vectors = unit(vectors)
    heads = unit(np.stack([vectors[:, :count].mean(axis=1) for count in (1, 4, 12)], axis=2))
    closest = np.sort(vectors @ vectors.swapaxes(1, 2), axis=2)[:, :, -4:-1].mean(axis=2)
    both = np.concatenate([vectors @ heads, closest[:, :, None]], axis=2)
    return 4 * (np.sort(both, axis=1).reshape(-1, 4 * TOP) - 0.5)


def made_up(
    among: np.ndarray,
    truth: np.ndarray,
    vectors: np.ndarray,
    count: int,
    fillers: Fillers,
    rng: np.random.Generator,
) -> Lists:
    """Lists of the words `among` alone, ranked by their class's centroid among those words.

    Words are repeated in a list only if no class is large enough for its count.
    """
    classes, sizes = np.unique(truth[among], return_counts=True)
    if len(classes) < 2:
        raise HtrError("a fold has fewer than two classes", fix="label more, or use fewer --folds")
    words, right = np.zeros((count, TOP), int), rng.integers(1, TOP + 1, count)
    ranked: dict[int, tuple[np.ndarray, np.ndarray, np.ndarray]] = {}
    for row, wanted in zip(words, right.tolist(), strict=True):
        number = int(rng.choice(classes[sizes >= min(max(wanted, 2), sizes.max())]))
        if number not in ranked:
            members, others = among[truth[among] == number], among[truth[among] != number]
            centroid = vectors[members].mean(axis=0)
            if fillers == "similar":
                others = others[np.argsort(np.square(vectors[others] - centroid).sum(1))[:_SIMILAR]]
            ranked[number] = members, others, centroid
        members, others, centroid = ranked[number]
        parts = (members, wanted), (others, TOP - wanted)
        row[:] = np.concatenate([rng.choice(part, n, replace=n > len(part)) for part, n in parts])
        row[:] = row[np.argsort(np.square(vectors[row] - centroid).sum(axis=1), kind="stable")]
    return Lists(words, right)


def cross_validation(
    truth: np.ndarray,
    vectors: np.ndarray,
    count: int,
    folds: int,
    fillers: Fillers,
    leaky: bool,
    rng: np.random.Generator,
) -> Iterator[tuple[Lists, Lists]]:
    """Training and validation lists for each fold, which share no word unless `leaky`."""
    if leaky:
        every = made_up(np.arange(len(truth)), truth, vectors, count, fillers, rng)
        for fold in range(folds):
            held = np.arange(count) % folds == fold
            yield Lists(*(x[~held] for x in every)), Lists(*(x[held] for x in every))
        return
    order = np.lexsort((rng.random(len(truth)), truth))  # each class is shared out evenly
    for fold in range(folds):
        held, size = np.arange(len(order)) % folds == fold, count // folds
        training = made_up(order[~held], truth, vectors, count - size, fillers, rng)
        yield training, made_up(order[held], truth, vectors, size, fillers, rng)
