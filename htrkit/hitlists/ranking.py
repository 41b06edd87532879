"""Every word of an index in the hit list of its nearest class, and how good those lists are."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from htrkit.core.errors import Failures
from htrkit.formats.boxes import BoxRow
from htrkit.hitlists.classes import TOP, HitLists, long_lists
from htrkit.hitlists.words import Words, read_labels


@dataclass(frozen=True)
class Classified:
    """`rows` has each class's words by its number in `lists`, the nearest first.

    A row's columns are `text`, `rank` from 1, `distance` to the class's centroid, and `labelled`.
    """

    lists: HitLists
    rows: dict[int, list[BoxRow]]
    labelled: int


class RatedList(NamedTuple):
    """`rating` is how many of its top 25 words a rater takes to be right."""

    text: str
    words: int
    rating: float


def classify_words(words: Words, labels: Path, failures: Failures) -> Classified:
    """Give each word the text of the class with the nearest centroid. A label is kept as it is."""
    texts = read_labels(words.index, labels, failures)
    lists, rows = HitLists(words.vectors).write(texts), dict[int, list[BoxRow]]()
    for number, members in lists.ranked(trusting=True).items():
        pairs = zip(members.tolist(), lists.distances(members, number).tolist(), strict=True)
        rows[number] = [
            words.index.row(
                word,
                text=lists.texts[number],
                rank=rank,
                distance=f"{distance:.4f}",
                labelled=int(word in texts),
            )
            for rank, (word, distance) in enumerate(pairs, 1)
        ]
    return Classified(lists, rows, len(texts))


def rate_lists(words: Words, labels: Path, rater: Path, failures: Failures) -> list[RatedList]:
    """Each hit list that has 25 words or more, the best first."""
    network = words.load_rater(rater)
    lists = HitLists(words.vectors).write(read_labels(words.index, labels, failures))
    ranked = lists.ranked(trusting=True)
    long = {number: members for number, members in ranked.items() if len(members) >= TOP}
    ratings = words.ratings(network, long_lists(list(long.values()))).round(2).tolist()
    rated = [
        RatedList(lists.texts[number], len(members), rating)
        for (number, members), rating in zip(long.items(), ratings, strict=True)
    ]
    return sorted(rated, key=lambda each: -each.rating)
