"""htr-segment."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from htrkit.core.calls import library_call
from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import relative, write_lines
from htrkit.core.result import Result
from htrkit.parallel import Lazy

if TYPE_CHECKING:
    from htrkit.formats.documents import Source


@library_call
def segment(
    scans: Sequence[Path],
    *,
    out: Path,
    format: Literal["page", "alto"] = "page",
    crops: bool = False,
    failed: bool = False,
    line_json: bool = False,
    overlays: bool = False,
    binary: bool = False,
    binarize: Literal["sauvola", "otsu", "kittler"] = "sauvola",
    right_to_left: bool = False,
    segmenter: Path | None = None,
    ignore_layout: bool = False,
    only: Path | None = None,
    images: Path | None = None,
    overwrite: bool = False,
    spark: str | None = None,
    jobs: int | None = None,
) -> Result:
    """Find the lines, words, regions and reading order of scans.

    Args:
        out: The folder for the results, one for each page.
        format: What to write.
        crops: Also write each page without its borders, to crops/.
        failed: Also copy each scan that fails, with the reason, to failed/.
        line_json: Also write each page's lines and words as JSON, to lines/.
        overlays: Also draw what was found on each page, to overlays/.
        binary: Also write each page in black and white, to binary/.
        binarize: The threshold that tells ink from paper, for that and for the words' boxes.
        right_to_left: Columns and words are read from the right.
    """
    from htrkit.collection.jobs import Made, PageJob, Results, run_job
    from htrkit.collection.outputs import files_of
    from htrkit.collection.scans import OpenScan, file_digest, find_scans
    from htrkit.formats.documents import select
    from htrkit.layout import extras
    from htrkit.layout.network import SHIPPED
    from htrkit.layout.pages import Segmenter

    failures = Failures()
    sources = select(find_scans(scans, failures, images, out, not ignore_layout), only)
    if kept := sum(source.frame is None for source in sources):
        log.info("%d layouts are used as they are; --ignore_layout finds the lines anew", kept)
    finder = Lazy(partial(Segmenter, segmenter, binarize, right_to_left))
    finder()
    wanted = {
        "crops/{}.png": crops and extras.cropped,
        "lines/{}.json": line_json and extras.line_json,
        "overlays/{}.jpg": overlays and extras.overlay,
        "binary/{}.png": binary and partial(extras.binary, method=binarize),
    }
    makers = {pattern: maker for pattern, maker in wanted.items() if maker}

    def work(scan: OpenScan) -> Made:
        pages = [
            page if scan.document else finder().segment(image, page.name, relative(image.path, out))
            for page, image in scan.pages
        ]
        # A layout's own words must stay in its file as they are.
        bare = [p.map_lines(lambda line: replace(line, words=())) for p in pages]
        made = files_of(scan, bare if scan.document else pages, format)
        for page, (_, image) in zip(pages, scan.pages, strict=True):
            made.rows.append([len(page.lines), sum(len(line.words) for line in page.lines)])
            for pattern, maker in makers.items():
                made.files[pattern.format(page.name)] = maker(image.upright(page), image)
        return made

    options = format, list(makers), binarize, right_to_left, file_digest(segmenter or SHIPPED)
    job = PageJob(work, {"command": "segment", "options": options}, out, ".xml", images, True)
    results = Results(job, overwrite)
    rows = list(run_job(results, sources, failures, jobs, spark))
    if failed:
        _note_failures(out / "failed", sources, results.failed)
    lines, words = (sum(row[place] for row in rows) for place in (0, 1))
    return results.reported({"pages": len(rows), "lines": lines, "words": words}, failures)


def _note_failures(
    folder: Path, sources: "Sequence[Source]", failed: "Sequence[tuple[Source, HtrError]]"
) -> None:
    """A scan that has been put right loses its reason. Its copy stays: that may be the good one."""
    for source in sources:
        (folder / f"{source.name}.txt").unlink(missing_ok=True)
    copied = set()
    for source, error in failed:
        write_lines(folder / f"{source.name}.txt", [str(error)])
        copy = folder / f"{source.name}{source.path.suffix}"
        if source.path not in copied and not copy.exists() and os.access(source.path, os.R_OK):
            copied.add(source.path)
            shutil.copyfile(source.path, copy)
