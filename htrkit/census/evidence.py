"""The values that a cell may have, and what its image says of each."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from htrkit.census.table import BLANK
from htrkit.core.probabilities import log_softmax
from htrkit.core.text import normal_text
from htrkit.decoding.align import text_scores
from htrkit.decoding.greedy import greedy
from htrkit.search.words import even_ink, ink_of, unit

DITTO = "\0ditto"  # stands for a ditto mark whose cell was typed as the value above
OTHER = 0  # the number of a value that is none of the candidates
KNOWN, READ = 8, 3  # the most candidates of each kind
# What is measured of each candidate value, and weighed.
FEATURES = ("nearest example", "mean example", "reading", "frequency", "new", "new pattern",
            "novelty", "other", "other doubt")  # fmt: skip
USUAL_WEIGHTS = np.array([4.0, 4.0, 1.5, 0.5, -1.0, 0.5, 1.0, -2.0, 0.5])
_MOST_SCORED = 300


def spelled(text: str) -> list[str]:
    if text == BLANK:
        return []
    return [DITTO] if text == DITTO else list(text)


def reader_input(crop: np.ndarray) -> np.ndarray:
    """`[32, W, 1]`, from a cleaned cell."""
    width = int(np.clip(42 * crop.shape[1] / len(crop), 24, 320))
    return even_ink(cv2.resize(ink_of(crop), (width, 32), interpolation=cv2.INTER_AREA))[:, :, None]


@dataclass(frozen=True)
class Reader:
    """A CTC recogniser that was trained on typed cells. Its first symbol is the blank."""

    symbols: list[str]
    network: Callable[[Sequence[np.ndarray]], list[np.ndarray]]

    def log_probs(self, ink: np.ndarray) -> np.ndarray:
        return log_softmax(self.network([cv2.copyMakeBorder(ink, 0, 0, 6, 6, 0)[:, :, None]])[0])

    def text(self, log_probs: np.ndarray) -> str:
        symbols = [self.symbols[label] for label in greedy(log_probs).labels]
        return "" if DITTO in symbols else normal_text("".join(symbols))


@dataclass
class Values:
    """Every text that is typed or read, by number."""

    texts: list[str] = field(default_factory=lambda: [""])
    numbers: dict[str, int] = field(default_factory=lambda: {"": OTHER})

    def __call__(self, text: str) -> int:
        if text not in self.numbers:
            self.numbers[text] = len(self.texts)
            self.texts.append(text)
        return self.numbers[text]


@dataclass(frozen=True)
class Candidates:
    """`values` is `[N, K]`, the last being `OTHER`; `features` is `[N, K, S]`. Some are padding."""

    cells: np.ndarray
    values: np.ndarray
    features: np.ndarray
    real: np.ndarray


def _pattern(text: str) -> str:
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d", "9", text))


@dataclass(frozen=True)
class CandidateScorer:
    """`known` has each cell's value, or -1. `outputs` has each reader's output for each cell."""

    values: Values
    known: np.ndarray
    vectors: np.ndarray
    readers: Sequence[Reader]
    outputs: Sequence[dict[int, np.ndarray]]

    def _similarity(self, cells: np.ndarray, values: np.ndarray) -> np.ndarray:
        """`[N, V, 2]`. A value's examples may be in any column: a 12 is a 12 everywhere."""
        features, vectors = np.zeros((len(cells), len(values), 2), np.float32), self.vectors[cells]
        for place, value in enumerate(values.tolist()):
            examples = self.vectors[self.known == value][:500]
            if examples.any():
                features[:, place, 0] = (vectors @ examples.T).max(axis=1) - 0.5
                features[:, place, 1] = vectors @ unit(examples.sum(axis=0)) - 0.5
            elif vectors.any():
                features[:, place] = -0.3
        return features

    def _spellings(self, values: Sequence[int]) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each reader, all the values' labels in a row, and where each value's start."""
        spellings = []
        for reader in self.readers:
            labels = {symbol: label for label, symbol in enumerate(reader.symbols)}
            sequences = [[labels.get(s, 0) for s in spelled(self.values.texts[v])] for v in values]
            flat = np.array([label for each in sequences for label in each], np.int64)
            spellings.append((flat, np.cumsum([0, *map(len, sequences)])))
        return spellings

    def _reading(
        self, cell: int, spellings: list[tuple[np.ndarray, np.ndarray]], chosen: np.ndarray
    ) -> np.ndarray:
        """How far short of its best path the readers put each chosen value; 0 at best."""
        short = np.zeros(len(chosen))
        for outputs, (labels, starts) in zip(self.outputs, spellings, strict=True):
            scores = text_scores(outputs[cell], labels, starts[chosen], starts[chosen + 1])
            short += (outputs[cell].max(axis=1).sum() - scores).clip(0, 60) / len(self.outputs)
        return 1 - np.sqrt(short + 1)

    def candidates(self, cells: np.ndarray, typed: np.ndarray) -> Candidates:
        """For some cells of a column, whose `typed` values are given."""
        seen, counts = np.unique(typed, return_counts=True)
        patterns, size = Counter(_pattern(self.values.texts[v]) for v in seen), KNOWN + READ + 1
        read = [
            [
                self.values(r.text(out[cell]))
                for r, out in zip(self.readers, self.outputs, strict=True)
            ]
            for cell in cells.tolist()
        ]
        new = np.setdiff1d(
            [value for readings in read for value in readings], [OTHER, *seen]
        ).astype(int)
        every, places = np.r_[seen, new], {v: n for n, v in enumerate(new.tolist(), len(seen))}
        similarity, spellings = self._similarity(cells, seen), self._spellings(every.tolist())
        novelty = np.log(((counts == 1).sum() + 0.5) / (counts.sum() + 1))
        found = Candidates(
            cells,
            np.zeros((len(cells), size), int),
            np.zeros((len(cells), size, len(FEATURES)), np.float32),
            np.zeros((len(cells), size), bool),
        )
        found.real[:, -1], found.features[:, -1, 6:8] = True, (novelty, 1)
        for row, cell in enumerate(cells.tolist()):
            fresh = np.array(list(dict.fromkeys(places[v] for v in read[row] if v in places)), int)
            likely = np.argsort(-similarity[row, :, 0], kind="stable")[:_MOST_SCORED]
            reading = self._reading(cell, spellings, np.r_[likely, fresh])
            features = np.c_[
                similarity[row, likely], reading[: len(likely)], np.log(counts[likely])
            ]
            best = np.argsort(-features @ USUAL_WEIGHTS[:4], kind="stable")[:KNOWN]
            total = len(best) + len(fresh)
            found.values[row, :total] = every[np.r_[likely[best], fresh]]
            found.real[row, :total] = True
            found.features[row, : len(best), :4] = features[best]
            for slot, (value, score) in enumerate(
                zip(every[fresh], reading[len(likely) :], strict=True), len(best)
            ):
                usual = np.log(
                    (patterns[_pattern(self.values.texts[value])] + 0.1) / (len(seen) + 1)
                )
                found.features[row, slot, 2:7] = score, 0, 1, usual, novelty
            doubts = [-outputs[cell].max(axis=1).sum() for outputs in self.outputs]
            found.features[row, -1, 8] = np.log1p(np.mean(doubts or [0]))
        return found
