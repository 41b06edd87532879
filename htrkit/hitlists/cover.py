"""The default sampler: label the word that brings the most words nearer to a labelled one.

It needs no class, so it works from no labels at all, and goes where there are none yet.
"""

import numpy as np

from htrkit.hitlists.classes import Nearest
from htrkit.search.clusters import nearest

_NEIGHBOURS, _AT_ONCE = 40, 256


def _worth(similarity: np.ndarray) -> np.ndarray:
    """Only a high similarity makes it likely that two words are the same."""
    clipped = similarity.clip(0, 1)
    return clipped * clipped * clipped


class Cover:
    """`closest` has each word's nearest labelled word, as its place in `labelled`."""

    def __init__(self, vectors: np.ndarray, threads: int) -> None:
        similarity, self._neighbours = nearest(vectors, _NEIGHBOURS, threads)
        self._offers, self._vectors = _worth(similarity), vectors
        self.reset()

    def reset(self) -> None:
        self.closest, self.labelled = Nearest(self._vectors), dict[int, int]()
        self._ceilings = self._offers.sum(axis=1)  # a word's gain only falls as labels are added

    def mark(self, words: np.ndarray, labelled: np.ndarray) -> None:
        places = [self.labelled.setdefault(word, len(self.labelled)) for word in words.tolist()]
        self.closest.move(np.array(places, int), self._vectors[words], labelled)
        if not labelled.all():
            self._ceilings = self._offers.sum(axis=1)

    def _covered(self) -> np.ndarray:
        return _worth(1 - self.closest.squared / 2)

    def _best(self, covered: np.ndarray, ceilings: np.ndarray, free: np.ndarray) -> int:
        """Lazily: only the words whose ceilings are still above the best gain are looked at."""
        best, highest, waiting, count = -1, -1.0, np.flatnonzero(free), _AT_ONCE
        while len(waiting := waiting[ceilings[waiting] > highest]):
            count = min(4 * count, len(waiting))
            words = np.sort(waiting[np.argpartition(ceilings[waiting], -count)[-count:]])
            gains = (self._offers[words] - covered[self._neighbours[words]]).clip(0).sum(axis=1)
            ceilings[words] = gains
            if gains.max() > highest:
                best, highest = int(words[gains.argmax()]), float(gains.max())
        return best

    def choose(self, count: int, free: np.ndarray) -> list[int]:
        """Of the `free` words, the next to label, each as if those before it were labelled."""
        covered, free, ceilings, chosen = self._covered(), free.copy(), self._ceilings, list[int]()
        while len(chosen) < count and (word := self._best(covered, ceilings, free)) >= 0:
            chosen.append(word)
            if len(chosen) < count:
                if len(chosen) == 1:  # from here on they count on labels that may never come
                    ceilings = ceilings.copy()
                free[word] = False
                covered = np.maximum(covered, _worth(self._vectors @ self._vectors[word]))
        return chosen
