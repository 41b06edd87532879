"""HTML sheets of a search's hits, and of the words that recur."""

from collections.abc import Sequence
from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.formats.boxes import BoxRow
from htrkit.parallel import spaced
from htrkit.report.sheets import Group, Tile, write_sheet
from htrkit.search.spotting import Spotted

_MOST_QUERIES, _MOST_HITS = 100, 100
_MOST_CLUSTERS, _MOST_WORDS = 300, 24


def write_hits_sheet(
    path: Path, spotted: Spotted, failures: Failures, overwrite: bool, jobs: int | None
) -> None:
    """Each query, and then its hits, which lead to their places on their pages."""
    groups = []
    for number, query, hits in spotted.answers[:_MOST_QUERIES]:
        tiles, shown = [Tile(query, "the query", marked=True)], hits.take(slice(_MOST_HITS))
        for page, box, score in zip(shown.pages, shown.boxes, shown.scores, strict=True):
            tiles.append(Tile(spotted.index.place(page, box), f"{score:.2f}", linked=True))
        groups.append(Group(f"Query {number}", tiles))
    write_sheet(path, "Hits", groups, len(spotted.answers), failures, overwrite, jobs)


def write_clusters_sheet(
    path: Path,
    clusters: Sequence[Sequence[BoxRow]],
    failures: Failures,
    overwrite: bool,
    jobs: int | None,
) -> None:
    """Some words of each cluster, from the most typical to the least."""
    groups = [
        Group(f"Cluster {number}: {len(words)} words", list(map(Tile, spaced(words, _MOST_WORDS))))
        for number, words in enumerate(clusters[:_MOST_CLUSTERS])
    ]
    write_sheet(path, "Recurring words", groups, len(clusters), failures, overwrite, jobs)
