"""Finding a word's occurrences: an exact scan of the vectors, and a closer look at the best."""

from typing import NamedTuple

import numpy as np

from htrkit.core.errors import HtrError
from htrkit.imaging.boxes import overlaps
from htrkit.search import lines
from htrkit.search.features import Encoded
from htrkit.search.index import Index
from htrkit.search.words import unit

_SHORTLIST, _CLOSER_LOOK, _NEIGHBOURS = 1000, 150, 4
_DETOUR = 0.15  # the cost of each step out of time in an alignment
_FEWEST_WINDOWS, _MOST_WINDOWS, _SAME_WORD = 8, 16, 0.85
_WINDOW_COST = 0.12  # a window may be only a part of a longer word


class Hits(NamedTuple):
    """Best first. `words` are numbers in the index, and -1 for windows along a line."""

    words: np.ndarray
    pages: np.ndarray
    boxes: np.ndarray
    scores: np.ndarray

    def take(self, chosen: np.ndarray | slice) -> "Hits":
        return Hits(*(part[chosen] for part in self))


def best(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest scores, highest first."""
    places = np.arange(len(scores))
    if len(scores) > 100 * count:  # a sample gives a bar that few need to be sorted above
        places = np.flatnonzero(scores >= np.partition(scores[::20], -count)[-count])
    if len(places) > count:
        places = np.sort(places[np.argpartition(scores[places], -count)[-count:]])
    return places[np.argsort(-scores[places], kind="stable")]


def expanded(vectors: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Each vector as the weighted mean of those that are most like it."""
    similarity, count = vectors @ among.T, min(_NEIGHBOURS, len(among))
    total, rows = np.zeros_like(vectors), np.arange(len(vectors))
    for _ in range(count):
        nearest = similarity.argmax(axis=1)
        total += similarity[rows, nearest, None].clip(0) ** 3 * among[nearest]
        similarity[rows, nearest] = -np.inf
    return unit(total)


def alignment_costs(queries: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Of each pair of sequences, or of one query and each of the others, by dynamic time warping.

    Each step of a query takes 0, 1 or 2 steps of the other.
    """
    queries, others = queries * np.float32(1 / 127), others * np.float32(1 / 127)
    count, steps, _ = others.shape
    costs = np.einsum("nij,nij->ni", others, others)[:, None] - 2 * queries @ others.swapaxes(1, 2)
    total = np.full((steps + 2, count), np.inf, np.float32)
    total[1] = 0
    for row in np.ascontiguousarray(costs.transpose(1, 2, 0)):
        total[2:] = row + np.minimum(total[1:-1], np.minimum(total[2:], total[:-2]) + _DETOUR)
        total[1] = np.inf
    return (total[-1] + np.square(queries).sum(axis=(-2, -1))) / steps


def _windows(
    index: Index, crop: np.ndarray, likely: np.ndarray, most_lines: int, count: int
) -> tuple[Hits, Encoded]:
    """The best places along the lines that are not already one of the `likely` words."""
    found = index.words[likely]
    found = found[found["line"] >= 0]
    if len(index.lines) <= most_lines:
        numbers = np.flatnonzero(index.live[index.lines["page"]])
    else:
        numbers = np.unique(found["line"][:most_lines])
    pages, boxes, crops = [], [], []
    if len(numbers) and len(found):
        scale = float(np.median(index.lines["place"]["scale"][found["line"][:5]]))
        ratio = crop.shape[1] / np.median(found["box"][:3, 2])
        # A query is taken to be at the pages' resolution, unless its best hits say otherwise.
        query = lines.template(crop, scale if 0.55 < ratio < 1.8 else scale * ratio)
        first, last = index.lines["columns"][numbers].T
        starts = np.cumsum(np.r_[0, last - first])
        rows = np.arange(starts[-1]) + np.repeat(first - starts[:-1], last - first)
        fits = lines.slide(query, index.columns.take(rows, axis=0))
        taken = np.zeros(len(fits), bool)
        for place in best(fits, 40 * count).tolist():
            if taken[place]:
                continue
            taken[max(place - len(query) // 2, 0) : place + len(query) // 2 + 1] = True
            which = np.searchsorted(starts, place, "right") - 1
            line, start = index.lines[numbers[which]], int(place - starts[which])
            left, scale = line["place"]["left"], line["place"]["scale"]
            span = [left + start * lines.STEP * scale, 0, len(query) * lines.STEP * scale, 1]
            cut = found["box"][found["line"] == numbers[which]]
            cut[:, 1], cut[:, 3] = 0, 1  # only their spans along the line are compared
            if overlaps(np.array([span]), cut).max(initial=0) < _SAME_WORD:
                image, box = lines.window(
                    index.blob(line["jpeg"]), line["place"], start, len(query)
                )
                pages.append(line["page"])
                boxes.append(box)
                crops.append(image)
            if len(crops) == count:
                break
    none = np.full(len(crops), -1)
    hits = Hits(none, np.array(pages, int), np.array(boxes, int).reshape(-1, 4), none)
    return hits, index.features.encode(crops)


def _without_doubles(hits: Hits) -> Hits:
    """Of a window and whatever it mostly lies on, only the better stays."""
    keep = np.ones(len(hits.words), bool)
    for place in np.flatnonzero(hits.words < 0).tolist():
        same = np.flatnonzero((hits.pages == hits.pages[place]) & keep)
        same = same[overlaps(hits.boxes[place, None], hits.boxes[same])[0] > 0.35]
        if keep[place] and same[0] < place:
            keep[place] = False
        elif keep[place]:
            keep[same[1:]] = False
    return hits.take(keep)


def search(index: Index, crop: np.ndarray, top: int, most_lines: int = 1000) -> Hits:
    """`crop` is a grey image of a word. Windows slide along `most_lines` of the likeliest lines."""
    (query,), (sequence,) = index.features.encode([crop])
    if not query.any():
        raise HtrError("the query is blank", fix="cut out a written word, dark on light")
    scores = index.vectors @ query
    likely = best(scores, max(_SHORTLIST, top + _MOST_WINDOWS))
    found, vectors = index.words[likely], index.vectors[likely]
    hits = Hits(likely, found["page"], found["box"], scores[likely])
    extra = index.features.encode([])
    if most_lines and len(index.lines):
        count = min(_FEWEST_WINDOWS + top // 8, _MOST_WINDOWS)
        windows, extra = _windows(index, crop, likely, most_lines, count)
        hits = Hits(*map(np.concatenate, zip(hits, windows, strict=True)))
        vectors = np.vstack([vectors, extra.vectors])
    scores = vectors @ query
    if index.sequences is not None:
        among = vectors[: len(likely)]
        if (
            scores.max() < 0.97
        ):  # a query that is not in the index must count as much as one that is
            among = np.vstack([query, among])
        query = expanded(query[None], among)[0]
        scores = vectors @ query
        close = np.sort(best(scores, _CLOSER_LOOK))
        cut, slid = close[close < len(likely)], close[close >= len(likely)] - len(likely)
        sequences = np.concatenate([index.sequences[likely[cut]], extra.sequences[slid]])
        closer = expanded(vectors[close], vectors[:_SHORTLIST]) @ query
        closer = (1 + closer - alignment_costs(sequence, sequences)) / 2
        scores = scores - scores[close].min() + closer.min() - 1e-3
        scores[close] = closer
    scores[len(likely) :] -= _WINDOW_COST
    order = np.argsort(-scores, kind="stable")
    return _without_doubles(hits._replace(scores=scores).take(order)).take(slice(top))
