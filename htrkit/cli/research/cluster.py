"""htr-cluster."""

from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.files import refuse_existing
from htrkit.core.result import Result
from htrkit.formats.boxes import boxes_table
from htrkit.formats.results import deliver


def cluster(
    index: Path,
    *,
    html: Path | None = None,
    out: Path | None = None,
    neighbours: int = 20,
    likeness: float = 0.65,
    conductance: float = 0.05,
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Group the words that recur, by spectral clustering. Prints boxes with a `cluster` column.

    Clusters count from 0, the largest first. A word that is like no other is left out.

    Args:
        html: A sheet of each cluster's words.
        out: A file for the CSV.
        neighbours: Two words are linked if each is among so many of the other's nearest.
        likeness: Linked words must also score above this as each other's hits, from 0 to 1.
        conductance: A group is split if that cuts less than this share of the smaller side's links.
    """
    from htrkit.search.clusters import find_clusters

    if out:
        refuse_existing(out, overwrite)
    clusters = find_clusters(index, neighbours, likeness, conductance, seed=seed, jobs=jobs)
    failures, words = Failures(), [word for group in clusters for word in group]
    if html:
        from htrkit.report.word_sheets import write_clusters_sheet

        write_clusters_sheet(html, clusters, failures, overwrite, jobs)
    figures = {"clusters": len(clusters), "words": len(words)}
    return deliver(figures, *boxes_table(words, out, ["cluster"]), out, failures)
