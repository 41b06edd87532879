"""htr-transcribe."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from htrkit.cli.result import Result
from htrkit.core.errors import Failures
from htrkit.core.files import refuse_existing, write_bytes
from htrkit.core.page import Line
from htrkit.formats.tables import table_bytes
from htrkit.nn.options import Gpus, HardwareOptions, Precision


def _unread(line: Line) -> Line:
    """The text of a line that cannot be cut must not pass for a reading."""
    return replace(line, text="", confidence=0.0)


def transcribe(
    scans: Sequence[Path],
    *,
    model: Path,
    out: Path,
    format: Literal["page", "alto", "txt"] = "page",
    check_first: Path | None = None,
    language_model: bool = True,
    only: Path | None = None,
    images: Path | None = None,
    symbols: Path | None = None,
    line_height: int | None = None,
    overwrite: bool = False,
    gpus: Gpus = None,
    precision: Precision = "auto",
    jobs: int | None = None,
) -> Result:
    """Read pages whose lines are marked, into text with word boxes and confidences.

    Args:
        scans: PAGE or ALTO files, or folders of them.
        out: The folder for the results, one for each file.
        format: What to write. An input in the same format keeps all but its text and words.
        check_first: A file for `line confidence text` rows, the least confident first.
        language_model: Whether to use the model's own, if it has one.
        precision: auto is int8 on a CPU if the model allows it, and otherwise 32.
    """
    from htrkit.cli.loading import open_for_pages, open_network
    from htrkit.cli.page_jobs import Output, process_pages
    from htrkit.decoding.greedy import greedy
    from htrkit.formats.documents import find_sources, line_keys, select
    from htrkit.recognize.decoders import own_decoder
    from htrkit.recognize.pages import PageReader, Seen, worded

    if check_first:
        refuse_existing(check_first, overwrite)
    failures = Failures()
    sources = select(find_sources(scans, failures), only)
    loaded = open_for_pages(model, symbols, line_height)
    network = open_network(loaded, HardwareOptions(gpus, precision=precision))
    decoder = own_decoder(loaded) if language_model else greedy
    reader = PageReader.of(loaded.spec, network, images)

    def read(seen: Seen) -> Line:
        return worded(seen, decoder(seen.log_probs), loaded.spec)

    output, figures, rows = Output(out, format, overwrite), {"pages": 0, "lines": 0}, []
    for page in process_pages(sources, reader, read, output, failures, jobs, _unread):
        figures["pages"] += 1
        figures["lines"] += len(page.lines)
        if check_first:
            keys = line_keys(page)
            rows += [(line.confidence or 0, keys[line.id], line.text) for line in page.lines]
    if check_first:
        write_bytes(
            check_first, table_bytes((key, f"{c:.3f}", text) for c, key, text in sorted(rows))
        )
    summary = "{pages} pages, {lines} lines".format(**figures) + f" in {out}"
    return Result(figures, summary, failures.messages)
