"""htr-decode."""

import math
import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from htrkit.cli.pylaia.groups import CommonOptions, DataOptions, LoggingOptions
from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import atomic_write, refuse_existing
from htrkit.core.model import ModelSpec
from htrkit.core.result import INVOCATION, Result
from htrkit.core.transcript import BLANK, SPACE, Hypothesis
from htrkit.nn.options import HardwareOptions, at_least

if TYPE_CHECKING:
    import numpy as np

    from htrkit.core.crop import Crop
    from htrkit.runtime.models import Model


@dataclass(frozen=True)
class DecodeOptions:
    """Decoding, and what is printed.

    Args:
        include_img_ids: Start each row with its id.
        separator: What follows the id and the confidence.
        join_string: What goes between symbols; null prints a list.
        use_symbols: Print symbols, not their indices.
        convert_spaces: Print input_space as output_space.
        input_space: The symbol for a space.
        output_space: What to print for it.
        segmentation: Print boxes as (text, x1, y1, x2, y2), counted from 1, ends included.
        temperature: Divides the logits.
        print_line_confidence_scores: Print the mean probability of the line's symbols.
        print_word_confidence_scores: Print that of each word's symbols.
        use_language_model: By default, the model's own is used if it has one.
        language_model_path: An ARPA file to use instead; it may be gzipped.
        language_model_weight: How much its log10 probability counts.
        language_model_bonus: What each symbol earns, against a liking for short texts.
        tokens_path: PyLaia's list of symbols, which is checked against the model's.
        lexicon_path: PyLaia's lexicon. With one, the search is PyLaia's, and so is the text.
        unk_token: The language model's name for what it does not know.
        blank_token: The blank's name in tokens_path.
        n_best: Rows for each line, best first; more than 1 needs a language model.
    """

    include_img_ids: bool = True
    separator: str = " "
    join_string: str | None = " "
    use_symbols: bool = True
    convert_spaces: bool = False
    input_space: str = SPACE
    output_space: str = " "
    segmentation: Literal["char", "word"] | None = None
    temperature: float = 1.0
    print_line_confidence_scores: bool = False
    print_word_confidence_scores: bool = False
    use_language_model: bool | None = None
    language_model_path: Path | None = None
    language_model_weight: float | None = None
    language_model_bonus: float | None = None
    tokens_path: Path | None = None
    lexicon_path: Path | None = None
    unk_token: str = "<unk>"
    blank_token: str = BLANK
    n_best: int = 1

    def __post_init__(self) -> None:
        at_least(self, temperature=1e-3, n_best=1)


def _decoder(
    model: "Model", options: DecodeOptions
) -> "Callable[[np.ndarray, int], list[Hypothesis]]":
    from htrkit.decoding.greedy import greedy

    own, path = model.spec.language_model, options.language_model_path
    # As in PyLaia, naming a file is not yet asking for it.
    if not (own if options.use_language_model is None else options.use_language_model):
        if options.n_best > 1:
            raise HtrError("n-best lists need a language model")
        return lambda log_probs, n_best: [greedy(log_probs)]
    from htrkit.core.files import text_lines
    from htrkit.decoding.beam import BeamSearch
    from htrkit.formats.arpa import read_arpa
    from htrkit.formats.lexicon import read_lexicon
    from htrkit.runtime.models import load_ngrams

    weight, bonus = options.language_model_weight, options.language_model_bonus
    if own and not (path and options.use_language_model):
        ngrams = load_ngrams(model.folder)
        weight, bonus = (
            own.weight if weight is None else weight,
            own.bonus if bonus is None else bonus,
        )
    elif path is None or weight is None:
        fix = "give --decode.language_model_path and --decode.language_model_weight"
        raise HtrError("the language model needs a file and a weight", fix=fix)
    else:
        ngrams = read_arpa(path)
    symbols = model.spec.symbols
    if options.tokens_path:
        tokens = [line.strip(" \t") for line in text_lines(options.tokens_path)]
        if list(filter(None, tokens)) != [options.blank_token, *symbols[1:]]:
            raise HtrError("does not list the model's symbols, in order", path=options.tokens_path)
    lexicon = read_lexicon(options.lexicon_path) if options.lexicon_path else None
    names = options.input_space, options.unk_token
    return BeamSearch(
        ngrams, symbols, weight, bonus or 0, None, *names, lexicon=lexicon, pylaia=bool(lexicon)
    ).search


@dataclass(frozen=True)
class _Printer:
    """PyLaia's rows."""

    spec: ModelSpec
    options: DecodeOptions

    def _runs(self, ordered: list[tuple[int, str]]) -> list[list[tuple[int, str]]]:
        """Words, and each space on its own."""
        runs = groupby(ordered, lambda item: item[1] == self.options.input_space)
        return [part for gap, run in runs for part in ([[s] for s in run] if gap else [list(run)])]

    def _text(self, ordered: list[tuple[int, str]]) -> str:
        options, symbols = self.options, [symbol for _, symbol in ordered]
        items: list[str] | list[int] = symbols
        if not options.use_symbols:
            items = [self.spec.labels[symbol] for symbol in symbols]
        elif options.convert_spaces:
            items = [options.output_space if s == options.input_space else s for s in symbols]
        if options.join_string is None:
            return str(items)
        return options.join_string.join(map(str, items)).strip()

    def row(
        self, key: str, found: Hypothesis, frames: int, crop: "Crop", shape: tuple[int, ...]
    ) -> str:
        from htrkit.recognize.boxes import pylaia_boxes
        from htrkit.recognize.decoders import in_reading_order

        options, ordered = self.options, in_reading_order(found.labels, self.spec)

        def mean(part: list[tuple[int, str]]) -> str:
            total = math.fsum(found.spans[index].probability for index, _ in part)
            return f"{total / max(len(part), 1):.2f}"

        fields = [key] if options.include_img_ids else []
        if options.print_word_confidence_scores:
            words = (run for run in self._runs(ordered) if run[0][1] != options.input_space)
            fields.append(str([mean(word) for word in words]))
        elif options.print_line_confidence_scores:
            fields.append(mean(ordered))
        if options.segmentation is None:
            return options.separator.join([*fields, self._text(ordered)])
        boxes = pylaia_boxes(found.spans, frames, crop, shape, self.spec)
        entries = []
        for part in self._runs(ordered) if options.segmentation == "word" else zip(ordered):
            first, last = boxes[min(part)[0]], boxes[max(part)[0]]
            entries.append(("".join(symbol for _, symbol in part), *first[:2], *last[2:]))
        return options.separator.join([*fields, str(entries)])


def decode(
    syms: Path,
    img_list: Path,
    *,
    img_dirs: list[Path] | None = None,
    out: Path | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    common: CommonOptions = CommonOptions(),
    data: DataOptions = DataOptions(),
    decode: DecodeOptions = DecodeOptions(),
    trainer: HardwareOptions = HardwareOptions(),
    logging: LoggingOptions = LoggingOptions(),
) -> Result:
    """Read line images, and print a row for each, in the order of the list.

    Args:
        out: A file for the rows, instead of stdout.
    """
    from htrkit.cli.pylaia.experiment import open_experiment
    from htrkit.core.probabilities import log_softmax
    from htrkit.recognize.loading import map_line_images, open_network
    from htrkit.runtime.models import complete

    logging.apply(common)
    if out:
        refuse_existing(out, overwrite)
    model = complete(open_experiment(common, data), syms)
    network, search = open_network(model, trainer), _decoder(model, decode)
    printer = _Printer(model.spec, decode)

    def finish(key: str, crop: "Crop", shape: tuple[int, ...], logits: "np.ndarray") -> list[str]:
        found = search(log_softmax(logits / decode.temperature), decode.n_best)
        return [printer.row(key, one, len(logits), crop, shape) for one in found]

    failures, invocation = Failures(), INVOCATION.get()
    results = map_line_images(finish, img_list, img_dirs or [], model.spec, network, jobs)
    if not out and (not invocation or invocation.json):
        lines = list(failures.sift(results))
        figures = {"lines": len(lines), "rows": [row for rows in lines for row in rows]}
        return Result(figures, failures=failures.messages)
    count = 0
    with atomic_write(out) if out else nullcontext(sys.stdout.buffer) as file:
        for rows in failures.sift(results):
            file.writelines(f"{row}\n".encode() for row in rows)
            count += 1
    return Result({"lines": count}, failures=failures.messages)
