"""htr-train-segmenter."""

from collections.abc import Sequence
from pathlib import Path

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import refuse_existing
from htrkit.core.result import Result, time_of_start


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
    deadline = time_of_start() + 60 * minutes
    if not 0 < minutes < 1e6:
        raise HtrError(f"--minutes must be above 0, not {minutes}")
    refuse_existing(out, overwrite)
    from htrkit.formats.documents import find_sources, select
    from htrkit.layout.network import SHIPPED, read_weights
    from htrkit.training.segmenter_run import drawn_pages, marked_pages, write_segmenter

    start = None if scratch else read_weights(from_ or SHIPPED)
    failures = Failures()
    sources = select(find_sources(pages, failures), only)
    marked = marked_pages(sources, images, complete, failures, jobs)
    drawn = drawn_pages(fonts, minutes, seed, jobs)
    figures = write_segmenter(out, marked, drawn, start, deadline, seed, jobs)
    summary = "the loss went from {first_loss:.3f} to {last_loss:.3f}".format(**figures)
    return Result(figures, f"{out}: {summary}", failures.messages)
