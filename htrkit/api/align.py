"""htr-align."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Literal

from htrkit.core.calls import library_call
from htrkit.core.errors import Failures, log
from htrkit.core.result import Result
from htrkit.nn.options import Gpus, HardwareOptions, Precision


@library_call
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
    precision: Precision = "auto",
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
    from htrkit.collection.jobs import Made, PageJob, Results, run_job
    from htrkit.collection.outputs import files_of
    from htrkit.collection.scans import OpenScan
    from htrkit.formats.documents import find_sources, line_keys, select
    from htrkit.recognize.alignment import aligned
    from htrkit.recognize.loading import open_for_pages, open_reader
    from htrkit.runtime.models import fingerprint

    failures = Failures()
    sources = select(find_sources(pages, failures), only)
    loaded = open_for_pages(model, symbols, line_height)
    reader = open_reader(loaded, HardwareOptions(gpus, precision=precision))
    place = partial(aligned, spec=loaded.spec, tolerance=tolerance)

    def work(scan: OpenScan) -> Made:
        done = [
            reader.read(image, page, {x.id for x in page.lines if x.text}, place, scan.source.path)
            for page, image in scan.pages
        ]
        made = files_of(scan, [page for page, _ in done], format)
        for page, errors in done:
            keys = line_keys(page)
            misfits = [[keys[x.id], x.id, x.text] for x in page.lines if x.text and not x.words]
            made.rows.append([page.name, sum(bool(line.words) for line in page.lines), misfits])
            made.errors += errors
        return made

    options = format, tolerance, precision, bool(gpus)
    recipe = {"command": "align", "options": options, "models": fingerprint(loaded)}
    results = Results(PageJob(work, recipe, out, ".xml", images), overwrite)
    count, flagged, rows = 0, [], []
    for name, its_count, misfits in run_job(results, sources, failures, jobs, on_gpu=bool(gpus)):
        count += its_count
        flagged += [{"page": name, "line": line, "text": text} for _, line, text in misfits]
        rows += [f"{key} {text}" for key, _, text in misfits]
    log.info("%d lines are aligned; %d do not fit their image", count, len(flagged))
    return Result({"aligned": count, "flagged": flagged}, "\n".join(rows), failures.messages)
