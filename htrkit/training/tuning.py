"""What validation lines settle after training: int8, the language model and confidences."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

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
from htrkit.recognize.confidence import calibrate, evidence, right_words, split_words
from htrkit.recognize.decoders import Decoder
from htrkit.runtime.models import Model, save_ngrams, save_spec
from htrkit.runtime.onnx_network import OnnxNetwork
from htrkit.training.store import LineStore

INT8_TOLERANCE = 0.05  # points of CER
_MOST_KEPT_LINES = 1500  # whose outputs stay in memory for the language model and confidences


class _Validation:
    def __init__(self, model: Model, store: LineStore, jobs: int | None) -> None:
        self.spec, self._model, self._store, self._jobs = model.spec, model, store, jobs

    def _edits(self, hypothesis: Hypothesis, truth: Sequence[str]) -> tuple[int, int]:
        characters = characters_of(truth)
        read = characters_of(self.spec.symbols[label] for label in hypothesis.labels)
        return distance(characters, read), len(characters)

    def run(self, int8: bool) -> tuple[float, list[tuple[np.ndarray, Sequence[str]]]]:
        """The CER of all the lines, and the output and the text of an even sample of them."""
        network = OnnxNetwork(self.spec.architecture, self._model.weights, int8)
        every = -(-len(self._store) // _MOST_KEPT_LINES)
        kept, totals = [], np.zeros(2)

        def read(index: int) -> tuple[np.ndarray, Sequence[str]]:
            sample = self._store[index]
            return log_softmax(network([sample.ink(self.spec)])[0]), sample.symbols

        for index, line in enumerate(parallel_map(read, range(len(self._store)), self._jobs)):
            totals += self._edits(greedy(line[0]), line[1])
            if index % every == 0:
                kept.append(line)
        return 100 * totals[0] / max(totals[1], 1), kept

    def decode(
        self, lines: Sequence[tuple[np.ndarray, Sequence[str]]], decode: Decoder
    ) -> tuple[float, list[Hypothesis]]:
        parts = parallel_map(lambda c: [decode(x) for x, _ in c], chunked(lines, 32), self._jobs)
        found = [hypothesis for part in parts for hypothesis in part]
        counts = [self._edits(h, truth) for h, (_, truth) in zip(found, lines, strict=True)]
        edits, total = np.sum(counts, axis=0)
        return 100 * edits / max(total, 1), found


def _calibration(
    spec: ModelSpec, lines: Sequence[tuple[np.ndarray, Sequence[str]]], found: Sequence[Hypothesis]
) -> tuple[float, ...]:
    rows, right = [], []
    for (log_probs, truth), hypothesis in zip(lines, found, strict=True):
        words = split_words(hypothesis, spec)
        if not words:
            continue
        rows.append(evidence(log_probs, hypothesis, words, spec))
        logical = [s for _, s in reorder(truth, spec.labels)] if spec.right_to_left else truth
        right += right_words([unspell(s for _, s in w) for w in words], unspell(logical).split())
    return calibrate(np.vstack(rows), np.array(right, bool)) if rows else ()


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


def tune(
    model: Model,
    valid: LineStore,
    ngrams: NGrams | None,
    jobs: int | None,
    deadline: float | None = None,
) -> dict[str, float | bool]:
    """Write the settings into the model's folder, and return the validation figures."""
    validation = _Validation(model, valid, jobs)
    (cer, lines), (int8_cer, int8_lines) = validation.run(False), validation.run(True)
    int8 = bool(int8_cer - cer < INT8_TOLERANCE)
    log.info("validation CER is %.2f%%, and %.2f%% in int8", cer, int8_cer)
    lines = int8_lines if int8 else lines
    plain_cer, found = validation.decode(lines, greedy)
    figures = {"cer": int8_cer if int8 else cer, "cer_fp32": cer, "cer_int8": int8_cer}
    calibration, use = _calibration(model.spec, lines, found), None
    if ngrams:
        from htrkit.decoding.beam import BeamSearch  # numba is slow to import

        search = BeamSearch(ngrams, model.spec.symbols, 1.0)

        def score(use: LanguageModelUse) -> float:
            weighted = search.reweighted(use.weight, use.bonus)
            return validation.decode(lines, lambda x: weighted.search(x)[0])[0]

        best = _climb(score, deadline)
        best_cer, found = validation.decode(
            lines, search.reweighted(best.weight, best.bonus).explained
        )
        log.info("the language model takes it from %.2f%% to %.2f%%", plain_cer, best_cer)
        if best_cer < plain_cer:
            figures["cer"] = best_cer
            use = replace(best, calibration=_calibration(model.spec, lines, found))
            save_ngrams(model.folder, ngrams)
    save_spec(
        model.folder, replace(model.spec, int8=int8, language_model=use, calibration=calibration)
    )
    return {**{k: float(v) for k, v in figures.items()}, "int8": int8, "language_model": bool(use)}
