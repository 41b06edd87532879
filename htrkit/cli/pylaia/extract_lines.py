"""htr-extract-lines."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from htrkit.core.errors import Failures
from htrkit.core.line_settings import LineSettings
from htrkit.core.result import Result


def extract_lines(
    pages: Sequence[Path],
    *,
    out: Path,
    transcripts: Path | None = None,
    color_mode: Literal["L", "RGB"] = "L",
    only: Path | None = None,
    images: Path | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    settings: LineSettings = LineSettings(),
) -> Result:
    """Cut each line of some pages into `<page>.<line>.png`.

    Each file records its settings and its place on the page. A model that is trained on the
    files takes the settings over.

    Args:
        pages: PAGE or ALTO files, or folders of them.
        out: The folder for the lines.
        transcripts: A file for `<page>.<line> text` rows, for the lines that people wrote.
        color_mode: Grey or colour.
    """
    from htrkit.formats.documents import find_sources, select
    from htrkit.imaging.lines import PageCutter
    from htrkit.recognize.line_files import LineExtractor

    failures = Failures()
    sources = select(find_sources(pages, failures), only)
    extractor = LineExtractor(PageCutter(settings, images, color_mode), out, overwrite)
    counts = extractor.run(sources, transcripts, failures, jobs)
    text = f"{counts['lines']} lines in {out}, {counts['transcribed']} with text"
    return Result(counts, text, failures.messages)
