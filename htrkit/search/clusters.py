"""Spectral clustering of words, on the graph of their mutual nearest neighbours.

Groups are split by normalised cuts (Shi and Malik, 2000) for as long as a cheap cut exists. That
needs one eigenvector at a time, and no number of clusters.
"""

from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

from htrkit.core.process import faiss_threads
from htrkit.core.ranges import check_range, check_share
from htrkit.formats.boxes import BoxRow
from htrkit.parallel import cores, parallel_map
from htrkit.search.by_example import alignment_costs
from htrkit.search.index import open_index

_EXACT_UP_TO, _DENSE_UP_TO, _AT_ONCE = 30_000, 120, 1000


def nearest(vectors: np.ndarray, wanted: int, threads: int) -> tuple[np.ndarray, np.ndarray]:
    """Each unit vector's similarity to its nearest, itself among them, and their numbers.

    A large set is searched only in the parts of it that are near, so a few may be missed.
    """
    import faiss

    vectors, total = np.ascontiguousarray(vectors, np.float32), len(vectors)
    kind = "Flat" if total <= _EXACT_UP_TO else f"IVF{int(2 * total**0.5)},Flat"
    finder: Any = faiss.index_factory(vectors.shape[1], kind, faiss.METRIC_INNER_PRODUCT)
    with faiss_threads(threads):
        if total > _EXACT_UP_TO:
            finder.nprobe, finder.cp.max_points_per_centroid = 6, 50
            finder.train(vectors)
        finder.add(vectors)
        similarity, numbers = finder.search(vectors, min(wanted, total))
    return np.where(numbers < 0, 0, similarity), numbers.clip(0)


def word_graph(
    vectors: np.ndarray, sequences: np.ndarray | None, neighbours: int, least: float, threads: int
) -> sparse.csr_array:
    """Links between mutual neighbours whose similarity, as htr-spot scores it, is above `least`."""
    similarity, numbers = nearest(vectors, neighbours + 1, threads)
    rows = np.broadcast_to(np.arange(len(vectors))[:, None], numbers.shape)
    kept, shape = (numbers != rows) & (similarity > max(2 * least - 1, 0)), (len(vectors),) * 2
    graph = sparse.csr_array((similarity[kept], (rows[kept], numbers[kept])), shape)
    links = sparse.triu(graph.minimum(graph.T), format="coo")

    def aligned(start: int) -> np.ndarray:
        assert sequences is not None
        return alignment_costs(
            *(sequences[ends[start : start + _AT_ONCE]] for ends in links.coords)
        )

    if sequences is not None and links.nnz:
        costs = list(parallel_map(aligned, range(0, links.nnz, _AT_ONCE), threads))
        links.data = (1 + links.data - np.concatenate(costs)) / 2
    links.data = (links.data - least).clip(0) ** 2
    return sparse.csr_array(links + links.T, dtype=float)


def _cut(graph: sparse.csr_array, cheap: float, seed: int) -> tuple[float, np.ndarray]:
    """A connected graph's cut along its Fiedler vector, as its conductance and one side of it."""
    degrees, size = graph.sum(axis=1), graph.shape[0]
    scale = sparse.diags_array(degrees**-0.5)
    normal = scale @ graph @ scale
    if size <= _DENSE_UP_TO:
        vector = np.linalg.eigh(normal.toarray())[1][:, -2]
    else:
        start = np.random.default_rng(abs(seed)).standard_normal(size)
        pair = linalg.eigsh(normal, 2, which="LA", v0=start, tol=1e-2)[1]
        first = pair.T @ np.sqrt(degrees)  # the leading vector is known, and says nothing
        vector = pair @ [first[1], -first[0]]
    order = np.argsort(scale @ vector, kind="stable")
    volume = degrees[order].cumsum()[:-1]
    inside = sparse.tril(graph[order][:, order]).sum(axis=1).cumsum()[:-1]
    smaller = np.minimum(volume, degrees.sum() - volume)
    conductance = (volume - 2 * inside) / smaller
    # Among cuts that are about as good, the most even one keeps the recursion shallow.
    good = conductance <= max(1.5 * conductance.min(), cheap / 5)
    place = int(np.where(good, smaller, 0).argmax())
    return float(conductance.min()), np.isin(np.arange(size), order[: place + 1])


def cluster_words(
    graph: sparse.csr_array, vectors: np.ndarray, cheap: float, seed: int
) -> list[np.ndarray]:
    """Groups of two or more words, the largest first, each with its most typical word first."""
    done, waiting = [], [(np.arange(len(vectors)), graph)]
    while waiting:
        members, subgraph = waiting.pop()
        parts, labels = csgraph.connected_components(subgraph, directed=False)
        if parts == 1:
            cost, labels = _cut(subgraph, cheap, seed) if len(members) > 3 else (1, labels)
            if cost >= cheap:
                done.append(members)
                continue
        order = np.argsort(labels, kind="stable")
        ends, subgraph = np.cumsum([0, *np.bincount(labels)]), subgraph[order][:, order]
        waiting += [
            (members[order[a:b]], subgraph[a:b, a:b]) for a, b in pairwise(ends) if b - a > 1
        ]
    done.sort(key=lambda members: (-len(members), members.min()))
    return [
        m[np.argsort(-vectors[m] @ vectors[m].sum(axis=0), kind="stable")]
        for m in done
        if len(m) > 1
    ]


def find_clusters(
    folder: Path,
    neighbours: int,
    least_similarity: float,
    conductance: float,
    *,
    seed: int = 0,
    jobs: int | None = None,
) -> list[list[BoxRow]]:
    """The words that recur in the index in `folder`, each with its `cluster`, the largest first.

    Two words are linked if each is among the other's nearest `neighbours`, and they are similar
    enough. A group is split if that cuts less than the share `conductance` of one side's links.
    """
    check_range("--neighbours", neighbours, 1, 200)
    check_share("--likeness", least_similarity)
    check_share("--conductance", conductance)
    index = open_index(folder)
    graph = word_graph(index.vectors, index.sequences, neighbours, least_similarity, cores(jobs))
    groups = cluster_words(graph, index.vectors, conductance, seed)
    return [[index.row(word, cluster=n) for word in group] for n, group in enumerate(groups)]
