"""How good search by example is, on words whose text is known: mean average precision."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.ranges import check_range
from htrkit.formats.boxes import read_labelled
from htrkit.search.index import open_index
from htrkit.search.matching import BoxMatcher
from htrkit.search.spotting import search_boxes

RECALLS = np.linspace(0, 1, 51)


@dataclass(frozen=True)
class SpottingScore:
    """`mean_average_precision` is in percent. `precisions` is the mean at each of `recalls`."""

    mean_average_precision: float
    queries: int
    recalls: np.ndarray
    precisions: np.ndarray


def precision_at_hits(right: np.ndarray, relevant: int) -> np.ndarray:
    """The precision at each relevant item of a ranking; 0 for those that it lacks."""
    ranks = np.flatnonzero(right) + 1
    return np.pad(np.arange(1, len(ranks) + 1) / ranks, (0, relevant - len(ranks)))


def _interpolated(precisions: np.ndarray) -> np.ndarray:
    """At each of `RECALLS`, the best precision at that recall or a higher one."""
    ceiling = np.maximum.accumulate(precisions[::-1])[::-1]
    return ceiling[(np.ceil(RECALLS * len(ceiling) - 1e-9) - 1).clip(0).astype(int)]


def score_spotting(
    folder: Path, labels: Path, failures: Failures, *, top: int, lines: int, jobs: int | None = None
) -> SpottingScore:
    """Search the index in `folder` for each labelled word whose text occurs twice or more.

    A query is left out of its own hits. A hit is right if it is on another word with that text,
    not yet found. Hits on pages with no labels are passed over. A query that fails scores 0.
    """
    check_range("--top", top, 1)
    check_range("--lines", lines, 0)
    index, rows = open_index(folder), read_labelled(labels, failures)
    matcher = BoxMatcher(index, rows)
    indexed = [row for row in rows if matcher.has_page(row)]
    if len(indexed) < len(rows):
        log.warning("%d labels are on pages that are not in the index", len(rows) - len(indexed))
    counts = Counter(row.text for row in indexed)
    queries = [row for row in indexed if counts[row.text] > 1]
    if not queries:
        raise HtrError("no text occurs twice on the pages of the index", path=labels)
    numbers = {row.line: number for number, row in enumerate(rows)}
    # Each row's text as a number. The last place stands for a hit that is on no row.
    classes = np.r_[np.unique([row.text for row in rows], return_inverse=True)[1], -1]
    curves, averages = [], []
    for row, hits in failures.sift(search_boxes(index, labels, queries, top + 1, lines, jobs)):
        query, matched = numbers[row.line], matcher.of_hits(hits)
        matched = matched[(matched != query) & matcher.labelled[hits.pages]][:top]
        is_first = np.isin(np.arange(len(matched)), np.unique(matched, return_index=True)[1])
        right = is_first & (classes[matched] == classes[query])
        precisions = precision_at_hits(right, counts[row.text] - 1)
        averages.append(precisions.mean())
        curves.append(_interpolated(precisions))
    if not averages:
        raise HtrError("no query could be searched", path=labels)
    mean = 100 * float(np.sum(averages)) / len(queries)
    return SpottingScore(mean, len(queries), RECALLS, np.sum(curves, axis=0) / len(queries))
