"""From marked pages to a segmenter's file: what `htr-train-segmenter` does."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import naming, write_bytes
from htrkit.core.model import Weights
from htrkit.core.progress import track
from htrkit.formats.documents import Source, read_document
from htrkit.imaging.baselines import given_traces
from htrkit.imaging.files import ImageFinder
from htrkit.imaging.scans import PageImage
from htrkit.layout.network import weights_bytes
from htrkit.parallel import catching, cores, parallel_map, spaced
from htrkit.synth.hands import default_fonts
from htrkit.synth.layouts import DrawnWord, draw_layout, draw_stock
from htrkit.training.segmenter import train_segmenter
from htrkit.training.segmenter_pages import STORED_SIZE, TrainingPage, make_training_page

_MOST_PAGES, _MOST_PIXELS = 500, 6e6
_DRAWN_A_CORE_MINUTE, _MOST_DRAWN, _PAGES_A_HAND = 25, 600, 8
_EXIT_SECONDS = 2


@dataclass(frozen=True)
class _PageLoader:
    images: Path | None
    complete: bool
    finder: ImageFinder = field(default_factory=ImageFinder)

    def __call__(self, source: Source) -> list[TrainingPage]:
        document, pages = read_document(source), []
        for page in document.pages if document else ():
            image = PageImage(self.finder.page(page, source.path, self.images), page.frame)
            if sizes := [trace.size for trace in given_traces(image.upright(page).lines) if trace]:
                most = (_MOST_PIXELS / image.size[0] / image.size[1]) ** 0.5
                grey, factors = image.at_zoom(min(STORED_SIZE / float(np.median(sizes)), most))
                lines = image.upright(page, factors).lines
                pages.append(make_training_page(grey, lines, self.complete))
        return pages


def marked_pages(
    sources: Sequence[Source],
    images: Path | None,
    complete: bool,
    failures: Failures,
    jobs: int | None,
) -> list[TrainingPage]:
    """`complete` says that all the writing on them is marked."""
    if len(sources) > _MOST_PAGES:
        log.warning("%d of these pages are used, evenly spaced", _MOST_PAGES)
        sources = spaced(sources, _MOST_PAGES)
    loaded = parallel_map(catching(_PageLoader(images, complete)), sources, jobs, forked=True)
    files = failures.sift(track(loaded, "Loading", len(sources)))
    if pages := [page for file in files for page in file]:
        return pages
    raise HtrError("there is no page with marked lines to train on")


def _stock(fonts: Sequence[Path], seed: int, number: int) -> list[DrawnWord]:
    with naming(font := fonts[number % len(fonts)]):
        return draw_stock(font, np.random.default_rng([abs(seed), 0, number]))


def _drawn(stocks: list[list[DrawnWord]], seed: int, number: int) -> TrainingPage:
    rng = np.random.default_rng([abs(seed), 1, number])
    return make_training_page(*draw_layout(stocks, rng), True)


def drawn_pages(
    fonts: Sequence[Path] | None, minutes: float, seed: int, jobs: int | None
) -> list[TrainingPage]:
    """As many as a run of this length has a use for."""
    count = int(min(_DRAWN_A_CORE_MINUTE * minutes * cores(jobs), _MOST_DRAWN)) + _PAGES_A_HAND
    stock = partial(_stock, fonts or default_fonts(), seed)
    stocks = list(parallel_map(stock, range(count // _PAGES_A_HAND), jobs, forked=True))
    pages = parallel_map(partial(_drawn, stocks, seed), range(count), jobs, forked=True)
    return list(track(pages, "Drawing", count))


def write_segmenter(
    out: Path,
    marked: list[TrainingPage],
    drawn: list[TrainingPage],
    start: "Weights | None",
    deadline: float,
    seed: int,
    jobs: int | None,
) -> dict[str, Any]:
    """Train until `deadline`, on `time.monotonic`, and give the run's figures."""
    # From nothing, the variety of the drawn pages matters most; later, the user's own do.
    groups = [marked, drawn, marked if start else drawn]
    seconds = max(deadline - _EXIT_SECONDS - time.monotonic(), 1)
    weights, losses = train_segmenter(groups, start, seconds, cores(jobs), seed)
    write_bytes(out, weights_bytes(weights))
    tenth = len(losses) // 10 + 1
    first, last = float(np.mean(losses[:tenth])), float(np.mean(losses[-tenth:]))
    return {"pages": len(marked), "steps": len(losses), "first_loss": first, "last_loss": last}
