"""Spectral clustering of words, on the graph of their mutual nearest neighbours.

Groups are split by normalised cuts (Shi and Malik, 2000) for as long as a cheap cut exists. That
needs one eigenvector at a time, and no number of clusters.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

from htrkit.parallel import parallel_map
from htrkit.search.by_example import alignment_costs

_EXACT_UP_TO, _DENSE_UP_TO, _AT_ONCE = 30_000, 120, 1000


def nearest(vectors: np.ndarray, wanted: int, threads: int) -> tuple[np.ndarray, np.ndarray]:
    """Each unit vector's likeness to its nearest, itself among them, and their numbers.

    A large set is searched only in the parts of it that are near, so a few may be missed.
    """
    import faiss

    faiss.omp_set_num_threads(threads)
    vectors, total = np.ascontiguousarray(vectors, np.float32), len(vectors)
    kind = "Flat" if total <= _EXACT_UP_TO else f"IVF{int(2 * total**0.5)},Flat"
    finder: Any = faiss.index_factory(vectors.shape[1], kind, faiss.METRIC_INNER_PRODUCT)
    if total > _EXACT_UP_TO:
        finder.nprobe, finder.cp.max_points_per_centroid = 6, 50
        finder.train(vectors)
    finder.add(vectors)
    likeness, numbers = finder.search(vectors, min(wanted, total))
    return np.where(numbers < 0, 0, likeness), numbers.clip(0)


def word_graph(
    vectors: np.ndarray, sequences: np.ndarray | None, neighbours: int, least: float, threads: int
) -> sparse.csr_array:
    """Links between mutual neighbours whose likeness, as htr-spot scores it, is above `least`."""
    likeness, numbers = nearest(vectors, neighbours + 1, threads)
    rows = np.broadcast_to(np.arange(len(vectors))[:, None], numbers.shape)
    kept, shape = (numbers != rows) & (likeness > max(2 * least - 1, 0)), (len(vectors),) * 2
    graph = sparse.csr_array((likeness[kept], (rows[kept], numbers[kept])), shape)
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
    place = int((smaller * (conductance <= max(1.5 * conductance.min(), cheap / 5))).argmax())
    return float(conductance.min()), np.isin(np.arange(size), order[: place + 1])


def cluster_words(
    graph: sparse.csr_array, vectors: np.ndarray, cheap: float, seed: int
) -> list[np.ndarray]:
    """Groups of two or more words, the largest first, each with its most typical word first."""
    done, waiting = [], [(np.arange(len(vectors)), graph)]
    while waiting:
        members, own = waiting.pop()
        parts, labels = csgraph.connected_components(own, directed=False)
        if parts == 1:
            cost, labels = _cut(own, cheap, seed) if len(members) > 3 else (1, labels)
            if cost >= cheap:
                done.append(members)
                continue
        order = np.argsort(labels, kind="stable")
        ends, own = np.cumsum([0, *np.bincount(labels)]), own[order][:, order]
        waiting += [(members[order[a:b]], own[a:b, a:b]) for a, b in pairwise(ends) if b - a > 1]
    done.sort(key=lambda members: (-len(members), members.min()))
    return [
        m[np.argsort(-vectors[m] @ vectors[m].sum(axis=0), kind="stable")]
        for m in done
        if len(m) > 1
    ]
