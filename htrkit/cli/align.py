"""htr-align."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from htrkit.cli.result import Result
from htrkit.core.errors import Failures, log
from htrkit.core.page import Line
from htrkit.nn.options import Gpus, HardwareOptions


def align(
    pages: Sequence[Path],
    *,
    model: Path,
    out: Path,
    format: Literal["page", "alto"] | None = None,
    tolerance: float = 0.5,
    only: Path | None = None,
    images: Path | None = None,
    symbols: Path | None = None,
    line_height: int | None = None,
    overwrite: bool = False,
    gpus: Gpus = None,
    jobs: int | None = None,
) -> Result:
    """Give existing transcripts word and character boxes.

    Prints `line text` for each line whose text does not fit its image, and leaves it as it is.

    Args:
        pages: PAGE or ALTO files, or folders of them.
        out: The folder for the results, one for each file.
        format: What to write; by default each file's own format.
        tolerance: The share of characters in which a transcript may differ from what is read.
    """
    from htrkit.cli.loading import open_for_pages, open_network
    from htrkit.cli.page_jobs import Output, process_pages
    from htrkit.formats.documents import find_sources, line_keys, select
    from htrkit.recognize.alignment import aligned
    from htrkit.recognize.pages import PageReader, Seen

    failures = Failures()
    sources = select(find_sources(pages, failures), only)
    loaded = open_for_pages(model, symbols, line_height)
    reader = PageReader.of(loaded.spec, open_network(loaded, HardwareOptions(gpus)), images)

    def place(seen: Seen) -> Line:
        return aligned(seen, loaded.spec, tolerance)

    count, flagged, rows = 0, [], []
    for page in process_pages(
        sources, reader, place, Output(out, format, overwrite), failures, jobs
    ):
        keys = line_keys(page)
        count += sum(bool(line.words) for line in page.lines)
        for line in page.lines:
            if line.text and not line.words:
                flagged.append({"page": page.name, "line": line.id, "text": line.text})
                rows.append(f"{keys[line.id]} {line.text}")
    log.info("%d lines are aligned; %d do not fit their image", count, len(flagged))
    return Result({"aligned": count, "flagged": flagged}, "\n".join(rows), failures.messages)
