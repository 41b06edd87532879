"""htr-train-segmenter."""

import time
from collections.abc import Sequence
from pathlib import Path

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import naming, refuse_existing, write_bytes
from htrkit.core.progress import track
from htrkit.core.result import INVOCATION, Result
from htrkit.parallel import catching, cores, parallel_map, spaced

_MOST_PAGES, _MOST_PIXELS = 500, 6e6
_DRAWN_A_CORE_MINUTE, _MOST_DRAWN, _PAGES_A_HAND = 25, 600, 8


def train_segmenter(
    pages: Sequence[Path],
    *,
    out: Path,
    minutes: float = 2,
    complete: bool = False,
    from_: Path | None = None,
    scratch: bool = False,
    fonts: list[Path] | None = None,
    only: Path | None = None,
    images: Path | None = None,
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Train the segmenter further on pages whose lines are marked. They need no text.

    Drawn pages are mixed in, so that it keeps what it knows of words and of other layouts.

    Args:
        pages: PAGE or ALTO files, or folders of them.
        out: The file to make, for --segmenter.
        minutes: Time for the whole command.
        complete: All the writing is marked, so that other ink, such as stamps, is to be ignored.
        from_: The segmenter to start from; by default htrkit's own.
        scratch: Start from nothing.
        fonts: Font files for the drawn pages, as in [a.ttf,b.otf].
    """
    invocation = INVOCATION.get()
    began = invocation.started if invocation else time.monotonic()
    if not 0 < minutes < 1e6:
        raise HtrError(f"--minutes must be above 0, not {minutes}")
    refuse_existing(out, overwrite)
    import numpy as np

    from htrkit.formats.documents import Source, find_sources, read_document, select
    from htrkit.imaging.baselines import given_traces
    from htrkit.imaging.files import ImageFinder
    from htrkit.imaging.scans import PageImage
    from htrkit.layout.network import SHIPPED, read_weights, weights_bytes
    from htrkit.synth.hands import default_fonts
    from htrkit.synth.layouts import DrawnWord, draw_layout, draw_stock
    from htrkit.training import segmenter
    from htrkit.training.segmenter_pages import STORED_SIZE, TrainingPage, make_training_page

    start = None if scratch else read_weights(from_ or SHIPPED)
    failures, finder, faces = Failures(), ImageFinder(), fonts or default_fonts()
    sources = select(find_sources(pages, failures), only)
    if len(sources) > _MOST_PAGES:
        log.warning("%d of these pages are used, evenly spaced", _MOST_PAGES)
        sources = spaced(sources, _MOST_PAGES)

    def marked(source: Source) -> list[TrainingPage]:
        document, lessons = read_document(source), []
        for page in document.pages if document else ():
            image = PageImage(finder.page(page, source.path, images), page.frame)
            if sizes := [t.size for t in given_traces(image.upright(page).lines) if t]:
                most = (_MOST_PIXELS / image.size[0] / image.size[1]) ** 0.5
                grey, factors = image.at_zoom(min(STORED_SIZE / float(np.median(sizes)), most))
                lessons.append(
                    make_training_page(grey, image.upright(page, factors).lines, complete)
                )
        return lessons

    def stock(number: int) -> list[DrawnWord]:
        with naming(font := faces[number % len(faces)]):
            return draw_stock(font, np.random.default_rng([abs(seed), 0, number]))

    def drawn(number: int) -> TrainingPage:
        return make_training_page(
            *draw_layout(stocks, np.random.default_rng([abs(seed), 1, number])), True
        )

    loaded = parallel_map(catching(marked), sources, jobs, forked=True)
    results = track(loaded, "Loading", len(sources))
    real = [lesson for lessons in failures.sift(results) for lesson in lessons]
    if not real:
        raise HtrError("there is no page with marked lines to train on")
    count = int(min(_DRAWN_A_CORE_MINUTE * minutes * cores(jobs), _MOST_DRAWN)) + _PAGES_A_HAND
    stocks = list(parallel_map(stock, range(count // _PAGES_A_HAND), jobs, forked=True))
    made_up = list(track(parallel_map(drawn, range(count), jobs, forked=True), "Drawing", count))
    # From nothing, the variety of the drawn pages matters most; later, the user's own do.
    groups = [real, made_up, made_up if scratch else real]
    seconds = max(began + 60 * minutes - 2 - time.monotonic(), 1)
    weights, losses = segmenter.train_segmenter(groups, start, seconds, cores(jobs), seed)
    write_bytes(out, weights_bytes(weights))
    tenth = len(losses) // 10 + 1
    first, last = float(np.mean(losses[:tenth])), float(np.mean(losses[-tenth:]))
    figures = {"pages": len(real), "steps": len(losses), "first_loss": first, "last_loss": last}
    return Result(
        figures, f"{out}: the loss went from {first:.3f} to {last:.3f}", failures.messages
    )
