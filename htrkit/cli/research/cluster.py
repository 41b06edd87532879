"""htr-cluster."""

from pathlib import Path

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import refuse_existing
from htrkit.core.result import Result
from htrkit.formats.boxes import boxes_table
from htrkit.formats.results import deliver
from htrkit.parallel import cores, spaced

_MOST_SHOWN_CLUSTERS, _MOST_SHOWN_WORDS = 300, 24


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
        likeness: And if each would score above this as a hit for the other.
        conductance: A group is split if that cuts less than this share of the smaller side's links.
    """
    from htrkit.search.clusters import cluster_words, word_graph
    from htrkit.search.index import open_index

    if not 1 <= neighbours <= 200 or not 0 <= likeness < 1 or not 0 <= conductance < 1:
        raise HtrError("--neighbours must be 1 to 200, and --likeness and --conductance 0 to 1")
    if out:
        refuse_existing(out, overwrite)
    opened, failures = open_index(index), Failures()
    graph = word_graph(opened.vectors, opened.sequences, neighbours, likeness, cores(jobs))
    groups = cluster_words(graph, opened.vectors, conductance, seed)
    rows = [[opened.row(word, cluster=n) for word in group] for n, group in enumerate(groups)]
    if html:
        from htrkit.report.sheets import Group, Tile, write_sheet

        shown = [
            Group(f"Cluster {n}: {len(own)} words", list(map(Tile, spaced(own, _MOST_SHOWN_WORDS))))
            for n, own in enumerate(rows[:_MOST_SHOWN_CLUSTERS])
        ]
        write_sheet(html, "Recurring words", shown, len(rows), failures, overwrite, jobs)
    table = boxes_table([row for own in rows for row in own], out, ["cluster"])
    return deliver({"clusters": len(rows), "words": sum(map(len, rows))}, *table, out, failures)
