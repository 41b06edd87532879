"""Samplers that take one word from the top 25 of each long list, round after round."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from htrkit.hitlists.classes import TOP, long_lists
from htrkit.hitlists.posteriors import RATING_EDGES

Rate = Callable[[np.ndarray], np.ndarray]  # from lists, `[N, 25]`, to their ratings
LIST_SAMPLERS = ("all-posteriors", "uniform", *(f"posterior-{number}" for number in range(1, 7)))


def place_probabilities(
    method: str, lists: Sequence[np.ndarray], posteriors: np.ndarray, rate: Rate | None
) -> np.ndarray:
    """`[lists, 25]`. A list too short to be rated counts as one of the worst."""
    if method == "uniform":
        return np.ones((len(lists), TOP))
    if method != "all-posteriors":
        return np.tile(posteriors[int(method[-1]) - 1], (len(lists), 1))
    assert rate
    ratings = np.zeros(len(lists))
    ratings[[len(words) >= TOP for words in lists]] = rate(long_lists(lists))
    return posteriors[np.digitize(ratings, RATING_EDGES)]


def draw(
    lists: Sequence[np.ndarray],
    probabilities: np.ndarray,
    free: np.ndarray,
    count: int,
    shortest: int,
    rng: np.random.Generator,
) -> list[int]:
    """No word is drawn twice. The other lists, and later places, follow when these run out."""

    def queue(words: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The free words in the order in which drawing without replacement would take them."""
        weights = weights[-len(words) :]  # a short list has the last places' weights
        keys = np.log(weights + 1e-300) + rng.gumbel(size=len(weights))
        return (top := words[np.argsort(-keys)])[free[top]]

    def rounds(queues: list[np.ndarray]) -> Iterator[int]:
        for number in range(max(map(len, queues), default=0)):
            yield from rng.permutation([q[number] for q in queues if number < len(q)]).tolist()

    def words() -> Iterator[int]:
        for long in (True, False):
            pairs = zip(lists, probabilities, strict=True)
            yield from rounds([queue(w, c) for w, c in pairs if (len(w) >= shortest) == long])
        yield from rounds([rest[free[rest]] for rest in (w[TOP:] for w in lists)])

    return list(islice(words(), count))
