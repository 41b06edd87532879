"""Laying a reading on its reference lines by the text alone, where positions cannot tell."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from htrkit.metrics import edits_between


def cut_like(lines: Sequence[str], reading: str) -> list[str]:
    """`reading`, cut into a part for each of `lines`."""
    reference = " ".join(lines)
    starts = [0, *accumulate(len(line) + 1 for line in lines[:-1])]
    cuts, stretches = [0], iter(edits_between(reference, reading).as_opcodes())
    stretch = None
    for start in starts[1:]:
        while stretch is None or stretch.src_end < start:
            stretch = next(stretches)
        cuts.append(min(stretch.dest_start + start - stretch.src_start, stretch.dest_end))
    return [reading[start:end].strip() for start, end in pairwise([*cuts, len(reading)])]


def without_untranscribed(lines: Sequence[str], reading: str) -> str:
    """`reading`, less the words that fall where one of `lines` is empty.

    The words of both are aligned at the least cost in characters, and an empty line takes any
    number of words for nothing.
    """
    import numpy as np
    from rapidfuzz.process import cdist

    words = [word for line in lines for word in line.split() or [""]]
    read = reading.split()
    distances = cdist(words, read, scorer=Levenshtein.distance, dtype=np.int32)
    # costs[i][j] is that of the first i words against the first j that were read.
    inserted = np.cumsum([0, *(len(word) + 1 for word in read)], dtype=np.int32)
    costs = [inserted]
    for word, distance in zip(words, distances, strict=True):
        if word:
            row = costs[-1] + len(word) + 1
            row[1:] = np.minimum(row[1:], costs[-1][:-1] + distance)
            costs.append(np.minimum.accumulate(row - inserted) + inserted)
        else:
            costs.append(np.minimum.accumulate(costs[-1]))
    kept, i, j = [], len(words), len(read)
    while i and j:
        cost, word = costs[i][j], words[i - 1]
        if not word:
            if cost == costs[i - 1][j]:
                i -= 1
            else:
                j -= 1
        elif cost == costs[i - 1][j - 1] + distances[i - 1, j - 1]:
            kept.append(read[j - 1])
            i, j = i - 1, j - 1
        elif cost == costs[i - 1][j] + len(word) + 1:
            i -= 1
        else:
            kept.append(read[j - 1])
            j -= 1
    return " ".join([*read[:j], *reversed(kept)])
