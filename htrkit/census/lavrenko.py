"""A baseline: 25 features, a Gaussian for each value, and an HMM along each row.

The features are Lavrenko's, and their use on a census is that of Packer, Nina and Raykhel.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from htrkit.census.table import BLANK, Proposal, Proposals, Table, blank_proposal
from htrkit.imaging.binarize import kittler

FEATURES = 25
_POOLED_EXAMPLES, _RIDGE = 2 * FEATURES, 0.05


def word_features(grey: np.ndarray) -> np.ndarray:
    """Height, width, their ratio and product, and seven values of each of three profiles' DFT."""
    ink = grey <= kittler(grey)
    if ink.mean() > 0.6:  # the threshold has only parted the paper's own shades
        ink = grey <= kittler(grey[ink])
    x, y, width, height = cv2.boundingRect(ink.view(np.uint8))
    if not width:
        return np.zeros(FEATURES)
    ink, columns = ink[y : y + height, x : x + width], np.arange(width)
    inked = columns[ink.any(axis=0)]
    edges = (np.interp(columns, inked, side.argmax(axis=0)[inked]) for side in (ink, ink[::-1]))
    profiles = np.stack([ink.sum(axis=0), *edges]) / height
    spectra = profiles @ np.exp(-2j * np.pi * np.outer(columns, range(4)) / width) / width
    shape = height, width, width / height, width * height
    return np.r_[shape, np.c_[spectra.real, spectra.imag[:, 1:]].ravel()]


def log_densities(examples: np.ndarray, values: np.ndarray, features: np.ndarray) -> np.ndarray:
    """`[N, values]`, from examples whose `values` count from 0.

    Each covariance is shrunk towards the pooled one, so a single example is enough.
    """
    mean, deviation = examples.mean(axis=0), examples.std(axis=0) + 1e-6
    examples, features = (
        (examples - mean) / deviation,
        ((features - mean) / deviation).clip(-1e3, 1e3),
    )
    means = np.array([examples[values == v].mean(axis=0) for v in range(values.max() + 1)])
    residues, ridge = examples - means[values], np.eye(examples.shape[1])
    pooled = (residues.T @ residues + 3 * ridge) / (len(examples) - len(means) + 3) + _RIDGE * ridge
    densities = np.zeros((len(features), len(means)))
    for value, centre in enumerate(means):
        spread = residues[values == value]
        covariance = (spread.T @ spread + _POOLED_EXAMPLES * pooled) / (
            len(spread) - 1 + _POOLED_EXAMPLES
        )
        root = np.linalg.cholesky(covariance)
        distances = np.square((features - centre) @ np.linalg.inv(root).T).sum(axis=1)
        densities[:, value] = -distances / 2 - np.log(root.diagonal()).sum()
    return densities - len(ridge) * np.log(2 * np.pi) / 2


def log_transitions(pairs: np.ndarray, before: int, shares: np.ndarray) -> np.ndarray:
    """`[before, after]`, from `[N, 2]` values seen together, smoothed towards the `shares`."""
    counts = np.zeros((before, len(shares)))
    np.add.at(counts, tuple(pairs.T), 1)
    smoothing = np.maximum((counts > 0).sum(axis=1, keepdims=True), 1)  # after Witten and Bell
    return np.log((counts + smoothing * shares) / (counts.sum(axis=1, keepdims=True) + smoothing))


def viterbi(scores: Sequence[np.ndarray], transitions: Sequence[np.ndarray]) -> list[int]:
    """The best path through steps that each have their own states. All are logarithms."""
    best, sources = scores[0], []
    for step_scores, transition in zip(scores[1:], transitions, strict=True):
        ways = best[:, None] + transition
        sources.append(ways.argmax(axis=0))
        best = ways.max(axis=0) + step_scores
    path = [int(best.argmax())]
    for source in reversed(sources):
        path.append(int(source[path[-1]]))
    return path[::-1]


def _marginals(scores: Sequence[np.ndarray], transitions: Sequence[np.ndarray]) -> list[np.ndarray]:
    def total(values: np.ndarray, axis: int) -> np.ndarray:
        return np.logaddexp.reduce(values, axis=axis)

    forward, backward = [scores[0]], [np.zeros_like(scores[-1])]
    for step, transition in enumerate(transitions, 1):
        forward.append(total(forward[-1][:, None] + transition, 0) + scores[step])
        backward.append(total(transitions[-step] + backward[-1] + scores[-step], 1))
    return [a + b for a, b in zip(forward, reversed(backward), strict=True)]


@dataclass(frozen=True)
class _Column:
    """`scores` has each cell's log densities; a typed or a blank cell is held to its value."""

    values: list[str]
    shares: np.ndarray
    known: dict[int, int]
    scores: dict[int, np.ndarray]

    def proposal(self, scores: np.ndarray, chosen: int) -> Proposal:
        probabilities = np.exp(scores - np.logaddexp.reduce(scores))
        others = [self.values[v] for v in np.argsort(-probabilities)[:4] if v != chosen][:3]
        return Proposal(self.values[chosen], float(probabilities[chosen]), tuple(others))


def _column(
    table: Table, cells: np.ndarray, typed: np.ndarray, features: np.ndarray, inked: np.ndarray
) -> _Column:
    examples = cells[typed[cells]]
    names, values = np.unique([table.texts[cell] for cell in examples], return_inverse=True)
    scores = dict(
        zip(cells.tolist(), log_densities(features[examples], values, features[cells]), strict=True)
    )
    known = dict(zip(examples.tolist(), values.tolist(), strict=True))
    blank = names.tolist().index(BLANK) if BLANK in names else None
    for cell in cells.tolist():
        if typed[cell] or not inked[cell]:
            value = known.get(cell, blank)
            if value is None:  # no ink, and no typed blank to hold it to
                scores[cell] = np.zeros(len(names))
            else:
                scores[cell] = np.where(np.arange(len(names)) == value, 0, -1e4)
    return _Column(names.tolist(), np.bincount(values) / len(values), known, scores)


def propose(
    table: Table, typed: np.ndarray, wanted: np.ndarray, features: np.ndarray, inked: np.ndarray
) -> Proposals:
    """`typed`, `wanted` and `inked` are masks of the cells. Each wanted column has a typed cell."""
    columns = {}
    for number in np.unique(table.column_of[typed]).tolist():
        cells = np.flatnonzero((table.column_of == number) & (typed | wanted))
        columns[number] = _column(table, cells, typed, features, inked)
    links: dict[tuple[int, int], np.ndarray] = {}

    def link(a: int, b: int) -> np.ndarray:
        if (a, b) not in links:
            first, second = columns[a], columns[b]
            pairs = [
                (first.known.get(x, -1), second.known.get(y, -1)) for x, y in table.grid[:, [a, b]]
            ]
            both = np.array([pair for pair in pairs if min(pair) >= 0], int).reshape(-1, 2)
            links[a, b] = log_transitions(both, len(first.values), second.shares)
        return links[a, b]

    found, blank = Proposals({}, {}), blank_proposal(table, typed, inked)
    for row in table.grid[np.unique(table.row_of[wanted])].tolist():
        steps = [(n, column, row[n]) for n, column in columns.items() if row[n] in column.scores]
        scores = [column.scores[cell] for _, column, cell in steps]
        chain = [scores[0] + np.log(steps[0][1].shares), *scores[1:]]
        transitions = [link(a[0], b[0]) for a, b in pairwise(steps)]
        linked = zip(_marginals(chain, transitions), viterbi(chain, transitions), strict=True)
        for (_, column, cell), alone, together in zip(steps, scores, linked, strict=True):
            if wanted[cell]:
                found.alone[cell] = (
                    column.proposal(alone, int(alone.argmax())) if inked[cell] else blank
                )
                found.linked[cell] = column.proposal(*together) if inked[cell] else blank
    return found
