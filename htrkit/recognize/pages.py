"""Reading the lines of a page, or aligning its transcript, into words with boxes."""

import math
from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from htrkit.core.crop import Crop
from htrkit.core.errors import HtrError
from htrkit.core.model import ModelSpec, Network
from htrkit.core.page import Author, Line, Origin, Page, Points, Word
from htrkit.core.probabilities import log_softmax
from htrkit.core.text import unspell
from htrkit.core.transcript import SPACE, Hypothesis
from htrkit.imaging.lines import cut_page
from htrkit.imaging.network_input import to_ink
from htrkit.imaging.scans import PageImage
from htrkit.recognize.boxes import InkMap
from htrkit.recognize.confidence import confidences, evidence, split_words


@dataclass(frozen=True)
class Seen:
    """A line with what the network made of it."""

    line: Line
    crop: Crop
    log_probs: np.ndarray
    page_size: tuple[float, float]


def worded(seen: Seen, hypothesis: Hypothesis, spec: ModelSpec, glyphs: bool = False) -> Line:
    """The line with the text of `hypothesis`. Its confidence is that all its words are right."""
    words = split_words(hypothesis, spec)
    if not words:
        return replace(
            seen.line,
            text="",
            words=(),
            origin=Origin(Author.MODEL, "", math.exp(seen.log_probs[:, 0].sum())),
        )
    ink = InkMap(seen.crop, spec.architecture.vertical)
    pixels_a_frame = ink.width / len(seen.log_probs)
    spans = hypothesis.spans
    centres = [(span.start + span.end) / 2 * pixels_a_frame for span in spans]
    extents = ink.extents(centres, [spec.symbols[span.label] == SPACE for span in spans])
    use = spec.language_model
    calibration = use.calibration if use and hypothesis.lm_scores else spec.calibration
    chances = confidences(evidence(seen.log_probs, hypothesis, words, spec), calibration).tolist()

    own = (extents[[index for index, _ in word]] for word in words)
    wanted = np.array([(each.min(), each.max()) for each in own])
    boxes = ink.boxes(np.vstack([wanted, extents]) if glyphs else wanted, seen.page_size)

    def boxed(symbols: list[tuple[int, str]], box: Points, chance: float) -> Word:
        parts = (
            Word(unspell([symbol]), boxes[len(words) + index], spans[index].probability)
            for index, symbol in symbols * glyphs
        )
        return Word(unspell(symbol for _, symbol in symbols), box, chance, tuple(parts))

    found = tuple(map(boxed, words, boxes, chances))
    text = " ".join(word.text for word in found)
    return replace(
        seen.line, text=text, words=found, origin=Origin(Author.MODEL, "", math.prod(chances))
    )


@dataclass(frozen=True)
class PageReader:
    """Threads may share one."""

    spec: ModelSpec
    network: Network

    def read(
        self,
        image: PageImage,
        page: Page,
        wanted: Container[str],
        change: Callable[[Seen], Line],
        source: Path,
    ) -> tuple[Page, list[HtrError]]:
        """Run the network on the `wanted` lines, and let `change` say what becomes of each.

        A line that fails is left as it was, and its error names `source`.
        """
        assert self.spec.lines, "a model for pages knows how to cut lines"
        scan, crops = cut_page(image, page, self.spec.lines, self.spec.color_mode, source)
        cut, inks, errors = [], [], []
        for line, crop in zip(page.lines, crops, strict=True):
            if line.id in wanted and isinstance(crop, HtrError):
                errors.append(crop)
            elif line.id in wanted and isinstance(crop, Crop):
                try:
                    inks.append(to_ink(crop.image, self.spec))
                    cut.append((line, crop))
                except HtrError as error:
                    errors.append(HtrError(f"line {line.id!r}: {error}", path=source))
        changed = {
            line.id: change(Seen(line, crop, log_softmax(logits), page.size or scan.size))
            for (line, crop), logits in zip(cut, self.network(inks), strict=True)
        }
        return page.map_lines(lambda line: changed.get(line.id, line)), errors
