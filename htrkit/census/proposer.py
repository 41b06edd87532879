"""All the evidence on each value that a cell may have, weighed by validation on typed rows.

The typed rows are split into folds. Each fold's cells are proposed from the other folds alone, and
the weights are those that would have made their typed values likeliest. So the same fit says which
evidence to trust and calibrates the confidences.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from htrkit.census.context import Link, ditto_cells, numbers_of
from htrkit.census.evidence import (
    DITTO,
    FEATURES,
    OTHER,
    READ,
    USUAL_WEIGHTS,
    Candidates,
    CandidateScorer,
    Reader,
    Values,
    spelled,
)
from htrkit.census.table import BLANK, Proposal, Proposals, Table, blank_proposal
from htrkit.core.probabilities import log_softmax
from htrkit.parallel import chunked, parallel_map

CONTEXT = ("cell above", "cell below", "same row")
_USUAL_CONTEXT = np.array([0.8, 0.8, 0.5])
_FIRMNESS = np.array([0.1, 0.1, 1, 2, 0.5, 2, 2, 0.3, 1, 4, 4, 4])  # of each usual weight
_FEWEST_TO_READ, _ROWS_TOGETHER, _BELIEFS = 24, 3, 4
# From sets of images with their symbols to a reader for each set.
TrainReaders = Callable[[list[list[tuple[np.ndarray, list[str]]]]], list[Reader]]


@dataclass(frozen=True)
class CellImages:
    """Each cell's image, for a reader, and its vector. A cell with no ink has None and zeros."""

    inks: Sequence[np.ndarray | None]
    vectors: np.ndarray

    @property
    def inked(self) -> np.ndarray:
        return np.array([ink is not None for ink in self.inks])


def _probabilities(found: Candidates, weights: np.ndarray) -> np.ndarray:
    return np.exp(log_softmax(np.where(found.real, found.features @ weights, -np.inf)))


def _joined(parts: Sequence[Candidates]) -> Candidates:
    return Candidates(*(np.concatenate([vars(p)[name] for p in parts]) for name in vars(parts[0])))


def _fitted(found: Candidates, truth: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """A conditional logistic regression, drawn towards the `usual` weights."""
    from scipy.optimize import minimize

    matches = (found.values == truth[found.cells, None]) & found.real
    right = np.arange(len(matches)), np.where(matches.any(axis=1), matches.argmax(axis=1), -1)
    firmness = _FIRMNESS[: len(usual)]

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        probabilities, away = _probabilities(found, weights), weights - usual
        gradient = np.einsum("nk,nks->s", probabilities, found.features) - found.features[
            right
        ].sum(axis=0)
        loss = firmness @ away**2 / 2 - np.log(probabilities[right] + 1e-300).sum()
        return loss, gradient + firmness * away

    return minimize(objective, usual, jac=True, method="L-BFGS-B").x


@dataclass
class Proposer:
    """Proposes values for a table's cells. With no `train_readers`, no cell is read."""

    table: Table
    images: CellImages
    train_readers: TrainReaders | None
    jobs: int | None

    def _candidates(self, scorer: CandidateScorer, wanted: np.ndarray) -> Candidates:
        parts = []
        for number in range(len(self.table.columns)):
            in_column = self.table.column_of == number
            typed = scorer.known[in_column & (scorer.known >= 0)]
            parts.append(scorer.candidates(np.flatnonzero(in_column & wanted), typed))
        return _joined(parts)

    def _with_context(
        self, found: Candidates, weights: np.ndarray, scorer: CandidateScorer
    ) -> Candidates:
        """With features from the cells around: their values, or what their images say of them."""
        table, known, values = self.table, scorer.known, scorer.values
        count, numbers, above = len(known), numbers_of(values.texts), table.above()
        # The last row stands for a cell that is not there.
        held, probabilities = np.zeros((count + 1, _BELIEFS), int), np.zeros((count + 1, _BELIEFS))
        untyped = np.where(self.images.inked, OTHER, values.numbers[BLANK])
        held[:-1, 0] = np.where(known >= 0, known, untyped)
        probabilities[:-1, 0] = held[:-1, 0] != OTHER
        from_image = _probabilities(found, weights)[:, :-1]
        best = np.argsort(-from_image, axis=1)[:, :_BELIEFS]
        held[found.cells], probabilities[found.cells] = (
            np.take_along_axis(x, best, 1) for x in (found.values, from_image)
        )
        below = np.full(count + 1, -1)
        below[above] = np.arange(count)
        features, known = (
            np.zeros((*found.values.shape, len(CONTEXT)), np.float32),
            np.r_[known, -1],
        )
        for number, column in enumerate(table.grid.T):
            cells = column[column >= 0]
            rows = np.flatnonzero(table.column_of[found.cells] == number)
            counts = np.bincount(known[cells][known[cells] >= 0], minlength=len(numbers))
            beside = (table.grid[table.row_of, n] for n in range(len(table.columns)) if n != number)
            for kind, others in enumerate((above, below, *beside)):
                pairs = np.c_[known[others[cells]], known[cells]]
                link = Link(pairs[pairs.min(axis=1) >= 0], counts, numbers)
                those = others[found.cells[rows]]
                features[rows, :-1, min(kind, 2)] += link(
                    held[those], probabilities[those], found.values[rows, :-1]
                )
        return replace(found, features=np.concatenate([found.features, features], axis=2))

    def _outputs(self, reader: Reader, wanted: np.ndarray) -> dict[int, np.ndarray]:
        def read(cells: list[int]) -> list[tuple[int, np.ndarray]]:
            return [
                (c, reader.log_probs(ink))
                for c in cells
                if (ink := self.images.inks[c]) is not None
            ]

        chunks = chunked(np.flatnonzero(wanted).tolist(), 50)
        return dict(pair for pairs in parallel_map(read, chunks, self.jobs) for pair in pairs)

    def _known(self, typed: np.ndarray, values: Values) -> np.ndarray:
        known = np.array(
            [
                values(t) if is_typed else -1
                for t, is_typed in zip(self.table.texts, typed, strict=True)
            ]
        )
        marked, above, inked = known.copy(), self.table.above(), self.images.inked
        for number in range(len(self.table.columns)):
            cells = np.flatnonzero((self.table.column_of == number) & typed & inked)[:2000]
            marked[ditto_cells(cells, above, known, self.images.vectors)] = values(DITTO)
        return marked

    def _proposals(
        self, found: Candidates, weights: np.ndarray, values: Values, typed: np.ndarray
    ) -> dict[int, Proposal]:
        """A ditto mark takes whatever is believed of the cell above it."""
        beliefs: dict[int, dict[str, float]] = {}
        above, probabilities = self.table.above(), _probabilities(found, weights)
        for row in np.argsort(self.table.row_of[found.cells], kind="stable").tolist():
            pairs = zip(found.values[row].tolist(), probabilities[row].tolist(), strict=True)
            belief = {
                values.texts[value]: probability for value, probability in pairs if value != OTHER
            }
            cell, ditto = int(found.cells[row]), belief.pop(DITTO, 0)
            if ditto and (before := int(above[cell])) >= 0:
                theirs = (
                    {self.table.texts[before]: 1.0} if typed[before] else beliefs.get(before, {})
                )
                belief |= {
                    text: belief.get(text, 0) + ditto * probability
                    for text, probability in theirs.items()
                }
            beliefs[cell] = dict(sorted(belief.items(), key=lambda pair: -pair[1])[:_BELIEFS])
        ranked = ((cell, list(belief.items()) or [("", 0.0)]) for cell, belief in beliefs.items())
        return {
            cell: Proposal(*belief[0], tuple(text for text, _ in belief[1:]))
            for cell, belief in ranked
        }

    def propose(self, typed: np.ndarray, wanted: np.ndarray) -> tuple[Proposals, dict[str, float]]:
        """For the `wanted` cells, from the `typed` ones. Also gives the weight of each feature."""
        values, inked, vectors = Values(), self.images.inked, self.images.vectors
        values(BLANK)
        known, rows = self._known(typed, values), np.unique(self.table.row_of[typed])
        # Rows go into a fold in short runs, so that some keep their neighbours.
        together = min(max(len(rows) // 15, 1), _ROWS_TOGETHER)
        folds = np.searchsorted(rows, self.table.row_of) // together % READ
        readers: list[Reader] = []
        if self.train_readers and len(rows) >= READ and (typed & inked).sum() >= _FEWEST_TO_READ:
            examples = [
                (folds[cell], (ink, spelled(values.texts[known[cell]])))
                for cell in np.flatnonzero(typed).tolist()
                if (ink := self.images.inks[cell]) is not None
            ]
            sets = [[e for its_fold, e in examples if its_fold != fold] for fold in range(READ)]
            readers = self.train_readers(sets) if all(sets) else []
        trials = []
        for fold in range(READ):
            held, its_readers = typed & (folds == fold), readers[fold : fold + 1]
            outputs = [self._outputs(reader, held) for reader in its_readers]
            scorer = CandidateScorer(
                values, np.where(held, -1, known), vectors, its_readers, outputs
            )
            trials.append((self._candidates(scorer, held & inked), scorer))
        first = _fitted(_joined([found for found, _ in trials]), known, USUAL_WEIGHTS)
        tried = _joined([self._with_context(found, first, scorer) for found, scorer in trials])
        second = _fitted(tried, known, np.r_[USUAL_WEIGHTS, _USUAL_CONTEXT])
        scorer = CandidateScorer(
            values, known, vectors, readers, [self._outputs(r, wanted) for r in readers]
        )
        found = self._candidates(scorer, wanted & inked)
        blank = blank_proposal(self.table, typed, inked)
        blanks = dict.fromkeys(np.flatnonzero(wanted & ~inked).tolist(), blank)
        both = (found, first), (self._with_context(found, first, scorer), second)
        proposals = Proposals(*(self._proposals(*each, values, typed) | blanks for each in both))
        return proposals, dict(zip((*FEATURES, *CONTEXT), second.round(2).tolist(), strict=True))
