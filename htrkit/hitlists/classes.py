"""The nearest-centroid classifier, which follows each new label without starting over."""

import copy
from collections.abc import Mapping, Sequence

import numpy as np

TOP = 25
_AT_ONCE = 4_000_000  # distances


class Nearest:
    """For each word, the number of the nearest of some points, or -1, and its squared distance."""

    def __init__(self, vectors: np.ndarray) -> None:
        self.vectors, self._lengths = vectors, np.einsum("ij,ij->i", vectors, vectors)
        self.point = np.full(len(vectors), -1)
        self.squared = np.full(len(vectors), np.inf, np.float32)
        self.points = np.zeros((0, vectors.shape[1]), np.float32)
        self._present = np.zeros(0, bool)

    def copy(self) -> "Nearest":
        other = copy.copy(self)
        for name in ("point", "squared", "points", "_present"):
            setattr(other, name, getattr(self, name).copy())
        return other

    def _offer(self, words: np.ndarray | None, numbers: np.ndarray) -> None:
        """Let some words, or all, move to whichever of these points is nearer than their own."""
        if not len(numbers):
            return
        points = self.points[numbers]
        lengths, step = np.einsum("ij,ij->i", points, points), _AT_ONCE // len(points) + 1
        for start in range(0, len(self.vectors if words is None else words), step):
            part = slice(start, start + step) if words is None else words[start : start + step]
            distances = self.vectors[part] @ (-2 * points.T)
            distances += lengths
            best = distances.argmin(axis=1)
            squared = (distances[np.arange(len(best)), best] + self._lengths[part]).clip(0)
            self.point[part] = np.where(
                squared < self.squared[part], numbers[best], self.point[part]
            )
            self.squared[part] = np.minimum(squared, self.squared[part])

    def move(self, numbers: np.ndarray, points: np.ndarray, present: np.ndarray) -> None:
        """Add, shift or take away points. Only the words that they held meet all points again."""
        if (more := numbers.max(initial=-1) + 1 - len(self.points)) > 0:
            self.points = np.pad(self.points, ((0, more), (0, 0)))
            self._present = np.pad(self._present, (0, more))
        self.points[numbers], self._present[numbers] = points, present
        held = np.flatnonzero(np.isin(self.point, numbers))
        before = self.squared[held]
        self.point[held], self.squared[held] = -1, np.inf
        self._offer(None, numbers[present])
        self._offer(held[self.squared[held] >= before], np.flatnonzero(self._present))


class HitLists:
    """`labels` has each word's class, or -1. Classes are numbers, and `texts` has their names."""

    def __init__(self, vectors: np.ndarray, texts: Sequence[str] = ()) -> None:
        self.nearest, self.labels = Nearest(vectors), np.full(len(vectors), -1)
        self.texts, self.numbers = list(texts), {text: n for n, text in enumerate(texts)}

    def copy(self) -> "HitLists":
        other = copy.copy(self)
        other.nearest, other.labels = self.nearest.copy(), self.labels.copy()
        return other

    def label(self, words: np.ndarray, classes: np.ndarray) -> "HitLists":
        """A class of -1 takes a label away."""
        changed = np.setdiff1d(np.r_[self.labels[words], classes], -1).astype(int)
        self.labels[words] = classes
        members = np.flatnonzero(np.isin(self.labels, changed))
        places = np.searchsorted(changed, self.labels[members])
        counts = np.bincount(places, minlength=len(changed))
        sums = np.zeros((len(changed), self.nearest.vectors.shape[1]), np.float32)
        np.add.at(sums, places, self.nearest.vectors[members])
        self.nearest.move(changed, sums / counts.clip(1)[:, None], counts > 0)
        return self

    def write(self, texts: Mapping[int, str]) -> "HitLists":
        """Label words by their text. An empty one takes the label away."""
        for text in texts.values():
            if text and text not in self.numbers:
                self.numbers[text] = len(self.texts)
                self.texts.append(text)
        classes = [self.numbers.get(text, -1) for text in texts.values()]
        return self.label(np.array(list(texts), int), np.array(classes, int))

    def text(self, word: int) -> str:
        return self.texts[self.labels[word]] if self.labels[word] >= 0 else ""

    def distances(self, words: np.ndarray, classes: np.ndarray | int) -> np.ndarray:
        return np.linalg.norm(self.nearest.vectors[words] - self.nearest.points[classes], axis=1)

    def ranked(self, trusting: bool = False) -> dict[int, np.ndarray]:
        """Each class's words, the nearest first. `trusting` keeps labelled words in their class."""
        classes, squared = self.nearest.point.copy(), self.nearest.squared.copy()
        if trusting:
            labelled = np.flatnonzero(self.labels >= 0)
            classes[labelled] = self.labels[labelled]
            squared[labelled] = self.distances(labelled, classes[labelled]) ** 2
        order = np.lexsort((squared, classes))
        numbers, starts = np.unique(classes[order], return_index=True)
        lists = dict(zip(numbers.tolist(), np.split(order, starts[1:]), strict=True))
        return {number: words for number, words in lists.items() if number >= 0}

    def error_curves(
        self, number: int, reaches: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray] | None:
        """The false accepts and false rejects among the labelled words, at each distance.

        A word of the class is measured from the mean of the others. None if there are too few.
        """
        members = np.flatnonzero(self.labels == number)
        others = np.flatnonzero((self.labels >= 0) & (self.labels != number))
        if len(members) < 2 or not len(others):
            return None
        inside = self.distances(members, number) * len(members) / (len(members) - 1)
        accepted = (self.distances(others, number)[:, None] <= reaches).mean(axis=0)
        return accepted, (inside[:, None] > reaches).mean(axis=0)


def long_lists(lists: Sequence[np.ndarray]) -> np.ndarray:
    """`[N, 25]`: the top of each list that has as many words."""
    return np.array([words[:TOP] for words in lists if len(words) >= TOP], int).reshape(-1, TOP)


def macro_f1(predicted: np.ndarray, truth: np.ndarray) -> float:
    """The mean F1 over the classes that have a word here."""
    size = max(predicted.max(initial=0), truth.max(initial=0)) + 1
    true, said = (np.bincount(x[x >= 0], minlength=size) for x in (truth, predicted))
    right = np.bincount(truth[predicted == truth], minlength=size)
    return float(np.mean(2 * right[true > 0] / (true + said)[true > 0])) if len(truth) else 0.0
