"""htr-transcribe."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from htrkit.core.calls import library_call
from htrkit.core.errors import Failures
from htrkit.core.files import refuse_foreign, relative, write_bytes
from htrkit.core.page import Author, Line, Origin
from htrkit.core.result import Result
from htrkit.formats.tables import table_bytes
from htrkit.nn.options import Gpus, HardwareOptions, Precision
from htrkit.parallel import Lazy


@library_call
def transcribe(
    scans: Sequence[Path],
    *,
    model: Path,
    out: Path,
    format: Literal["page", "alto", "txt", "pdf", "html"] = "page",
    keep_text: bool = False,
    check_first: Path | None = None,
    language_model: bool = True,
    segmenter: Path | None = None,
    ignore_layout: bool = False,
    only: Path | None = None,
    images: Path | None = None,
    symbols: Path | None = None,
    line_height: int | None = None,
    overwrite: bool = False,
    gpus: Gpus = None,
    precision: Precision = "auto",
    spark: str | None = None,
    jobs: int | None = None,
) -> Result:
    """Read scans into text with word boxes and confidences.

    Run again, it skips each page whose scan, model and options are the same.

    Args:
        out: The folder for the results.
        format: What to write. An input in the same format keeps all but its text and words.
        keep_text: Read only the lines that have no text yet.
        check_first: A file for `line confidence text` rows, the least confident first.
        language_model: Whether to use the model's own, if it has one.
    """
    from htrkit.collection.jobs import Made, PageJob, Results, run_job
    from htrkit.collection.outputs import files_of, suffix_of
    from htrkit.collection.scans import OpenScan, earlier_result, file_digest, find_scans
    from htrkit.decoding.greedy import greedy
    from htrkit.formats.documents import line_keys, select
    from htrkit.layout.network import SHIPPED
    from htrkit.layout.pages import Segmenter
    from htrkit.recognize.decoders import own_decoder
    from htrkit.recognize.loading import open_for_pages, open_reader
    from htrkit.recognize.pages import Seen, worded
    from htrkit.runtime.models import fingerprint

    if check_first:
        refuse_foreign(check_first, rb"\A\S+ [01]\.\d{3}\s", overwrite)
    failures = Failures()
    sources = select(find_scans(scans, failures, images, out, not ignore_layout), only)
    if keep_text and format in ("page", "alto"):
        sources = [earlier_result(source, out) or source for source in sources]
    loaded = Lazy(partial(open_for_pages, model, symbols, line_height))
    reader = Lazy(lambda: open_reader(loaded(), HardwareOptions(gpus, precision=precision)))
    decoder = Lazy(lambda: own_decoder(loaded()) if language_model else greedy)
    finder = Lazy(partial(Segmenter, segmenter, right_to_left=loaded().spec.right_to_left))
    for needed in () if spark else (reader, decoder, finder)[: 2 + bool(segmenter)]:
        needed()  # a fault in a model is reported once, not for each page
    identity = fingerprint(loaded())
    credit = f"model {model.resolve().name!r} (sha256 {identity[:16]})"

    def unread(line: Line) -> Line:
        """The old text of a line that cannot be cut must not pass for a reading."""
        return (
            line
            if keep_text and line.text
            else replace(line, text="", words=(), origin=Origin(Author.MODEL, "", 0.0))
        )

    def read(seen: Seen) -> Line:
        return worded(seen, decoder()(seen.log_probs), loaded().spec)

    def work(scan: OpenScan) -> Made:
        pages, errors = [], []
        for page, image in scan.pages:
            if not scan.document:
                page = finder().segment(image, page.name, relative(image.path, out))
            page = page.map_lines(unread)
            wanted = {line.id for line in page.lines if line.is_read}
            page, own = reader().read(image, page, wanted, read, scan.source.path)
            pages.append(page)
            errors += own
        made = files_of(scan, pages, format, credit)
        for page in pages:
            keys, lines = line_keys(page), [line for line in page.lines if line.is_read]
            made.rows.append([[line.confidence, keys[line.id], line.text] for line in lines])
        return replace(made, errors=errors)

    options = format, keep_text, language_model, precision, bool(gpus)
    models = identity, file_digest(segmenter or SHIPPED)
    recipe = {"command": "transcribe", "options": options, "models": models}
    results = Results(PageJob(work, recipe, out, suffix_of(format), images), overwrite, keep_text)
    counts, doubts = [], list[list]()
    for rows in run_job(results, sources, failures, jobs, spark, bool(gpus)):
        counts.append(len(rows))
        doubts += rows if check_first else []
    if check_first:
        table = table_bytes((key, f"{c:.3f}", text) for c, key, text in sorted(doubts))
        write_bytes(check_first, table)
    figures = {"pages": len(counts), "lines": sum(counts)}
    return results.reported(figures, failures)
