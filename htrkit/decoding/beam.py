"""CTC prefix beam search with an n-gram language model."""

import copy
import math
from collections.abc import Sequence

import numpy as np

from htrkit.core.errors import HtrError
from htrkit.core.ngrams import UNKNOWN, NGrams
from htrkit.core.transcript import SPACE, Hypothesis, LmScores
from htrkit.decoding.align import align, floored
from htrkit.decoding.language_model import LanguageModel, surprises
from htrkit.decoding.path_search import search_paths
from htrkit.decoding.prefix_search import Settings, search_prefixes
from htrkit.decoding.spelling import Lexicon, build_speller

BEAM, MARGIN = 16, 6.0
PYLAIA_BEAM, WIDE_MARGIN = 50, 50.0


class BeamSearch:
    """Finds the texts with the best `ln P_ctc + weight * log10 P_lm + bonus * symbols`.

    Spaces at the ends of a line are kept in the result but hidden from the model, which is
    given outer spaces of its own if its text had them. Threads may share one search.

    Args:
        ngrams: A model of symbols or of words, told apart by its vocabulary.
        symbols: The network's outputs, the blank first.
        weight: Of the language model; 0 or more.
        bonus: For each symbol, against the model's liking for short texts.
        beam: How many prefixes last a frame; by default `BEAM`, or `PYLAIA_BEAM`.
        space: The name of the space; `<space>` and " " are understood too.
        unk: The model's token for symbols and words that it lacks.
        lexicon: The spellings of the only tokens to read. Spaces must separate them, unless
            the space is itself a token. Without a lexicon every text can be read.
        margin: Prefixes this far (natural log) behind the best are dropped. By default it is
            `MARGIN`, or `WIDE_MARGIN` where unlikely symbols matter: with a lexicon, for
            n-best lists and for `pylaia`.
        pylaia: Score as PyLaia does, to get its text: the best path counts, not the sum of
            paths; a token's last symbol cannot last two frames; any space may pass unseen by
            the model; and outer spaces are not special.
    """

    def __init__(
        self,
        ngrams: NGrams,
        symbols: Sequence[str],
        weight: float,
        bonus: float = 0.0,
        beam: int | None = None,
        space: str = SPACE,
        unk: str = UNKNOWN,
        lexicon: Lexicon | None = None,
        *,
        margin: float | None = None,
        pylaia: bool = False,
    ) -> None:
        self._set_weights(weight, bonus)
        self.beam = (PYLAIA_BEAM if pylaia else BEAM) if beam is None else beam
        if self.beam < 1:
            raise HtrError(f"the beam must hold at least 1 prefix, not {beam}")
        if margin is not None and not margin > 0:
            raise HtrError(f"the beam's margin must be above 0, not {margin}")
        self._margin = WIDE_MARGIN if margin is None and (pylaia or lexicon) else margin
        self._find = search_paths if pylaia else search_prefixes
        self._classes = len(symbols)
        model = LanguageModel(ngrams, unk)
        self._trie, self._start = model.trie, model.start
        self._tokens = np.array([*map(model.token, symbols), model.end])
        self._speller = build_speller(model, symbols, space, lexicon, pylaia)

    def _set_weights(self, weight: float, bonus: float) -> None:
        if not 0 <= weight < math.inf:
            raise HtrError(f"the language model's weight must be 0 or more, not {weight}")
        if not math.isfinite(bonus):
            raise HtrError(f"the bonus must be a finite number, not {bonus}")
        self.weight, self.bonus = float(weight), float(bonus)

    def reweighted(self, weight: float, bonus: float = 0.0) -> "BeamSearch":
        """A copy that shares this search's tables."""
        other = copy.copy(self)
        other._set_weights(weight, bonus)
        return other

    def search(self, log_probs: np.ndarray, n_best: int = 1) -> list[Hypothesis]:
        """From 1 to `n_best` distinct readings of `log_probs`, `[T, C]`, best first.

        Spans come from forced alignment. A reading stops inside a word of the lexicon only if
        all of the beam does.
        """
        classes = log_probs.shape[1]
        if classes != self._classes:
            raise HtrError(f"the network has {classes} outputs, but {self._classes} symbols")
        if n_best < 1:
            raise HtrError(f"the number of readings must be at least 1, not {n_best}")
        width = max(self.beam, n_best)
        margin = self._margin or (MARGIN if n_best == 1 else WIDE_MARGIN)
        settings = Settings(self.weight, self.bonus, float(margin), best_only=n_best == 1)
        found = self._find(floored(log_probs), self._trie, self._speller, settings, width)
        readings: dict[tuple[int, ...], Hypothesis] = {}
        for labels, score in found:
            # A lexicon can cut one text into tokens in several ways; the best one counts.
            if labels not in readings and (aligned := align(log_probs, labels)):
                readings[labels] = Hypothesis(aligned.spans, score)
                if len(readings) == n_best:
                    break
        return list(readings.values())

    def explained(self, log_probs: np.ndarray) -> Hypothesis:
        """The best reading, with the scores of a model of symbols that confidences draw on."""
        (best,) = self.search(log_probs)
        settings = Settings(self.weight, self.bonus, MARGIN, best_only=False)
        rivals = self._find(floored(log_probs), self._trie, self._speller, settings, self.beam)
        costs = surprises(self._trie, self._start, self._tokens[[*best.labels, -1]])
        return Hypothesis(best.spans, best.score, LmScores(costs.tolist(), list(rivals)))
