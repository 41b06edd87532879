"""Decoding a line image into the rows that PyLaia prints."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from htrkit.core.emissions import Emissions
from htrkit.core.errors import HtrError
from htrkit.core.files import text_lines
from htrkit.core.model import ModelSpec
from htrkit.core.probabilities import log_softmax
from htrkit.core.transcript import Hypothesis
from htrkit.decoding.greedy import greedy
from htrkit.nn.options import HardwareOptions
from htrkit.recognize.boxes import pylaia_boxes
from htrkit.recognize.decoders import in_reading_order
from htrkit.recognize.line_images import LineImage, map_line_images
from htrkit.recognize.loading import open_network
from htrkit.recognize.pylaia_options import DecodeOptions
from htrkit.runtime.models import Model, load_ngrams

if TYPE_CHECKING:
    from htrkit.decoding.beam import BeamSearch

# Symbols in reading order, each with its position on the line.
Placed = Sequence[tuple[int, str]]


def open_search(model: Model, options: DecodeOptions) -> "BeamSearch | None":
    """The search with the language model that the options ask for; None if they ask for none."""
    built_in, path = model.spec.language_model, options.language_model_path
    wanted = options.use_language_model
    if wanted is None:  # as in PyLaia, naming a file is not yet asking for it
        wanted, path = built_in is not None, None
    if not wanted:
        if options.n_best > 1:
            raise HtrError("n-best lists need a language model")
        return None
    from htrkit.decoding.beam import BeamSearch  # numba is slow to import
    from htrkit.formats.arpa import read_arpa
    from htrkit.formats.lexicon import read_lexicon

    weight, bonus = options.language_model_weight, options.language_model_bonus
    if built_in and not path:
        ngrams = load_ngrams(model.folder)
        weight = built_in.weight if weight is None else weight
        bonus = built_in.bonus if bonus is None else bonus
    elif path is None or weight is None:
        fix = "give --decode.language_model_path and --decode.language_model_weight"
        raise HtrError("the language model needs a file and a weight", fix=fix)
    else:
        ngrams = read_arpa(path)
    symbols = model.spec.symbols
    if options.tokens_path:
        tokens = [line.strip(" \t") for line in text_lines(options.tokens_path)]
        if [token for token in tokens if token] != [options.blank_token, *symbols[1:]]:
            raise HtrError("does not list the model's symbols, in order", path=options.tokens_path)
    lexicon = read_lexicon(options.lexicon_path) if options.lexicon_path else None
    names = options.input_space, options.unk_token
    return BeamSearch(
        ngrams, symbols, weight, bonus or 0, None, *names, lexicon=lexicon, pylaia=bool(lexicon)
    )


def _mean_probability(symbols: Placed, hypothesis: Hypothesis) -> str:
    total = math.fsum(hypothesis.spans[position].probability for position, _ in symbols)
    return f"{total / max(len(symbols), 1):.2f}"


@dataclass(frozen=True)
class RowDecoder:
    """Gives a line's rows, the best reading first. With no `search`, it takes the best path."""

    spec: ModelSpec
    options: DecodeOptions
    search: "BeamSearch | None"

    def __call__(self, line: LineImage, logits: np.ndarray) -> list[str]:
        log_probs = log_softmax(logits / self.options.temperature)
        if self.search is None:
            hypotheses = [greedy(log_probs)]
        else:
            hypotheses = self.search.search(log_probs, self.options.n_best)
        emissions = Emissions(log_probs, line.crop, self.spec.architecture.vertical)
        return [self._row(line, hypothesis, emissions) for hypothesis in hypotheses]

    def _row(self, line: LineImage, hypothesis: Hypothesis, emissions: Emissions) -> str:
        options, symbols = self.options, in_reading_order(hypothesis.labels, self.spec)
        fields = [line.key] if options.include_img_ids else []
        if options.print_word_confidence_scores:
            words = [run for run in self._runs(symbols) if run[0][1] != options.input_space]
            fields.append(str([_mean_probability(word, hypothesis) for word in words]))
        elif options.print_line_confidence_scores:
            fields.append(_mean_probability(symbols, hypothesis))
        if options.segmentation is None:
            fields.append(self._text([symbol for _, symbol in symbols]))
        else:
            boxes = pylaia_boxes(hypothesis.spans, emissions, line.shape, self.spec)
            fields.append(self._segmentation(symbols, boxes))
        return options.separator.join(fields)

    def _runs(self, symbols: Placed) -> list[Placed]:
        """Words, and each space by itself."""
        runs: list[Placed] = []
        for is_space, run in groupby(symbols, lambda placed: placed[1] == self.options.input_space):
            if is_space:
                runs += [[space] for space in run]
            else:
                runs.append(list(run))
        return runs

    def _text(self, symbols: list[str]) -> str:
        options = self.options
        items: list[str] | list[int] = symbols
        if not options.use_symbols:
            items = [self.spec.labels[symbol] for symbol in symbols]
        elif options.convert_spaces:
            items = [options.output_space if s == options.input_space else s for s in symbols]
        if options.join_string is None:
            return str(items)
        return options.join_string.join(map(str, items)).strip()

    def _segmentation(self, symbols: Placed, boxes: Sequence[tuple[int, int, int, int]]) -> str:
        by_word = self.options.segmentation == "word"
        entries = []
        for part in self._runs(symbols) if by_word else [[symbol] for symbol in symbols]:
            positions, letters = zip(*part, strict=True)
            first, last = boxes[min(positions)], boxes[max(positions)]
            entries.append(("".join(letters), *first[:2], *last[2:]))
        return str(entries)


def decode_lines(
    model: Model,
    img_list: Path,
    folders: Sequence[Path],
    options: DecodeOptions,
    hardware: HardwareOptions,
    jobs: int | None,
) -> Iterator[list[str] | HtrError]:
    """Stream the rows of each listed line, in the order of the list."""
    network = open_network(model, hardware)
    decoder = RowDecoder(model.spec, options, open_search(model, options))
    return map_line_images(decoder, img_list, folders, model.spec, network, jobs)
