"""What validation lines settle after training: int8, the language model and confidences."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from htrkit.core.errors import log
from htrkit.core.model import LanguageModelUse, ModelSpec
from htrkit.core.ngrams import NGrams
from htrkit.core.probabilities import log_softmax
from htrkit.core.text import reorder, unspell
from htrkit.core.transcript import Hypothesis
from htrkit.decoding.greedy import greedy
from htrkit.metrics import characters_of, distance
from htrkit.parallel import chunked, parallel_map
from htrkit.recognize.confidence import evidence, right_words, split_words
from htrkit.runtime.models import (
    LANGUAGE_MODEL,
    Model,
    load_ngrams,
    save_ngrams,
    save_spec,
    save_weights,
)
from htrkit.runtime.onnx_network import OnnxNetwork
from htrkit.training.calibration import calibration_of, cautious_calibration
from htrkit.training.events import Watcher
from htrkit.training.store import LineStore

INT8_TOLERANCE = 0.05  # points of CER
_MOST_KEPT_LINES = 1500  # whose outputs stay in memory for the language model and confidences

Decoder = Callable[[np.ndarray], Hypothesis]


class _Line(NamedTuple):
    number: int
    log_probs: np.ndarray
    truth: Sequence[str]


class _Reading(NamedTuple):
    """`errors` is `[lines, 3]`: each line's number, its edits and its characters."""

    errors: np.ndarray
    calibration: tuple[float, ...] = ()

    @property
    def cer(self) -> float:
        return float(100 * self.errors[:, 1].sum() / max(self.errors[:, 2].sum(), 1))


@dataclass(frozen=True)
class Tuned:
    """A model with its settings, and its validation figures if it has any. See `_Reading`."""

    model: Model
    ngrams: NGrams | None
    errors: np.ndarray = field(default_factory=lambda: np.zeros((0, 3), int))
    cer: float | None = None
    cer_fp32: float | None = None
    cer_int8: float | None = None

    def beats(self, other: "Tuned") -> bool:
        return _Reading(self.errors).cer < _Reading(other.errors).cer

    def save(self, folder: Path) -> None:
        """In such an order that the folder holds a model that reads at every moment."""
        spec = self.model.spec
        save_spec(folder, replace(spec, int8=False, language_model=None))
        save_weights(folder, self.model.weights)
        if self.ngrams and spec.language_model:
            save_ngrams(folder, self.ngrams)
        else:
            (folder / LANGUAGE_MODEL).unlink(missing_ok=True)
        save_spec(folder, spec)


class _Validation:
    def __init__(self, model: Model, store: LineStore, jobs: int | None) -> None:
        self.spec, self._model, self._store, self._jobs = model.spec, model, store, jobs

    def _errors(self, hypothesis: Hypothesis, line: _Line) -> tuple[int, int, int]:
        characters = characters_of(line.truth)
        read = characters_of(self.spec.symbols[label] for label in hypothesis.labels)
        return line.number, distance(characters, read), len(characters)

    def run(self, int8: bool) -> tuple[float, list[_Line]]:
        """The CER of all the lines, and an even sample of them with the network's output."""
        network = OnnxNetwork(self.spec.architecture, self._model.weights, int8)
        every = -(-len(self._store) // _MOST_KEPT_LINES)
        kept, totals = [], np.zeros(3, int)

        def read(number: int) -> _Line:
            sample = self._store[number]
            return _Line(number, log_softmax(network([sample.ink(self.spec)])[0]), sample.symbols)

        for line in parallel_map(read, range(len(self._store)), self._jobs):
            totals += self._errors(greedy(line.log_probs), line)
            if line.number % every == 0:
                kept.append(line)
        return _Reading(totals[None]).cer, kept

    def decode(self, lines: Sequence[_Line], decode: Decoder, calibrate: bool = True) -> _Reading:
        def read(chunk: list[_Line]) -> list[Hypothesis]:
            return [decode(line.log_probs) for line in chunk]

        found = list(chain.from_iterable(parallel_map(read, chunked(lines, 32), self._jobs)))
        errors = np.array(list(map(self._errors, found, lines)))
        return _Reading(errors, _calibration(self.spec, lines, found) if calibrate else ())


def _calibration(
    spec: ModelSpec, lines: Sequence[_Line], found: Sequence[Hypothesis]
) -> tuple[float, ...]:
    rows, right = [], []
    for (_, log_probs, truth), hypothesis in zip(lines, found, strict=True):
        words = split_words(hypothesis, spec)
        if not words:
            continue
        rows.append(evidence(log_probs, hypothesis, words, spec))
        logical = [s for _, s in reorder(truth, spec.labels)] if spec.reorders else truth
        right += right_words([unspell(s for _, s in w) for w in words], unspell(logical).split())
    if not rows:
        return cautious_calibration(language_model=found[0].lm_scores is not None)
    return calibration_of(np.vstack(rows), np.array(right, bool))


def _climb(score: Callable[[LanguageModelUse], float], deadline: float | None) -> LanguageModelUse:
    """Walk a grid of weights and bonuses downhill, for as long as there is time."""
    scores: dict[tuple[int, int], float] = {}

    def use(place: tuple[int, int]) -> LanguageModelUse:
        weight = round(1.3 ** place[0], 3)
        return LanguageModelUse(weight, round(weight * (0.8 + 0.4 * place[1]), 3))

    places = [(0, 0)]
    while places and len(scores) < 25 and not (scores and deadline and time.monotonic() > deadline):
        scores[places[0]] = score(use(places[0]))
        a, b = min(scores, key=scores.__getitem__)
        places = [p for p in ((a - 1, b), (a + 1, b), (a, b - 1), (a, b + 1)) if p not in scores]
    return use(min(scores, key=scores.__getitem__))


def plain_cer(model: Model, lines: LineStore, jobs: int | None) -> float:
    return _Validation(model, lines, jobs).run(int8=False)[0]


def tune(
    model: Model,
    valid: LineStore,
    ngrams: NGrams | None,
    jobs: int | None,
    deadline: float | None = None,
    watcher: Watcher = Watcher(),
) -> Tuned:
    """The model with the settings that read `valid` best."""
    validation = _Validation(model, valid, jobs)
    (fp32_cer, lines), (int8_cer, int8_lines) = validation.run(False), validation.run(True)
    int8 = int8_cer - fp32_cer < INT8_TOLERANCE
    log.info("validation CER is %.2f%%, and %.2f%% in int8", fp32_cer, int8_cer)
    cer, lines = (int8_cer, int8_lines) if int8 else (fp32_cer, lines)
    reading = plain = validation.decode(lines, greedy)
    use = None
    if ngrams:
        from htrkit.decoding.beam import BeamSearch  # numba is slow to import

        search = BeamSearch(ngrams, model.spec.symbols, 1.0)

        def score(use: LanguageModelUse) -> float:
            watcher.stop_if_cancelled()
            weighted = search.reweighted(use.weight, use.bonus)
            return validation.decode(lines, lambda x: weighted.search(x)[0], calibrate=False).cer

        best = _climb(score, deadline)
        shaped = validation.decode(lines, search.reweighted(best.weight, best.bonus).explained)
        log.info("the language model takes it from %.2f%% to %.2f%%", plain.cer, shaped.cer)
        if shaped.cer < plain.cer:
            reading, cer, use = shaped, shaped.cer, replace(best, calibration=shaped.calibration)
    spec = replace(model.spec, int8=int8, language_model=use, calibration=plain.calibration)
    return Tuned(replace(model, spec=spec), ngrams, reading.errors, cer, fp32_cer, int8_cer)


def as_it_is(model: Model, valid: LineStore, jobs: int | None) -> Tuned:
    """A finished model's figures on `valid`. Only its confidences are fitted anew."""
    spec, validation = model.spec, _Validation(model, valid, jobs)
    (fp32_cer, lines), (int8_cer, int8_lines) = validation.run(False), validation.run(True)
    cer, lines = (int8_cer, int8_lines) if spec.int8 else (fp32_cer, lines)
    reading = validation.decode(lines, greedy)
    spec, ngrams = replace(spec, calibration=reading.calibration), None
    if use := spec.language_model:
        from htrkit.decoding.beam import BeamSearch

        ngrams = load_ngrams(model.folder)
        search = BeamSearch(ngrams, spec.symbols, use.weight, use.bonus)
        reading = validation.decode(lines, search.explained)
        spec = replace(spec, language_model=replace(use, calibration=reading.calibration))
        cer = reading.cer
    return Tuned(replace(model, spec=spec), ngrams, reading.errors, cer, fp32_cer, int8_cer)


def untuned(model: Model, ngrams: NGrams | None, parent: Model | None) -> Tuned:
    """With no lines to validate on: the language model counts as it did for the parent."""
    use = parent.spec.language_model if parent and ngrams else None
    if use:
        use = replace(use, calibration=cautious_calibration(language_model=True))
    calibration = cautious_calibration(language_model=False, has_parent=parent is not None)
    spec = replace(model.spec, int8=False, language_model=use, calibration=calibration)
    return Tuned(replace(model, spec=spec), ngrams)
