"""htr-patches."""

import io
import zlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Literal

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import atomic_write, refuse_foreign, relative
from htrkit.core.result import Result
from htrkit.parallel import Lazy

_HEADER = "image", "x", "y", "width", "height", "frame", "page", "line", "file", "index"


def patches(
    scans: Sequence[Path],
    *,
    out: Path,
    sizes: list[int | tuple[int, int]] | None = None,
    method: Literal["box", "outline", "random"] = "box",
    deviation: float = 10.0,
    segmenter: Path | None = None,
    ignore_layout: bool = False,
    only: Path | None = None,
    images: Path | None = None,
    overwrite: bool = False,
    spark: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Cut patches from inside the lines: an array for each page and size, listed in patches.csv.

    Args:
        out: The folder for them.
        sizes: Sides, or widths and heights, as in [32,[128,32]]; by default [32,64].
        method: In steps through a line's box, in steps wholly inside its outline, or at random
            places in its box.
        deviation: A patch from a box is dropped if its grey levels deviate less than this.
    """
    import numpy as np

    from htrkit.collection.jobs import Made, PageJob, Results, run_job
    from htrkit.collection.scans import OpenScan, file_digest, find_scans
    from htrkit.collection.word_sources import WordFinder
    from htrkit.formats.documents import select
    from htrkit.formats.spreadsheets import csv_text
    from htrkit.imaging.boxes import cut_box
    from htrkit.layout.network import SHIPPED
    from htrkit.layout.pages import Segmenter
    from htrkit.search.patches import patch_corners

    shapes = sorted({(s, s) if isinstance(s, int) else (s[0], s[1]) for s in sizes or (32, 64)})
    if not all(2 <= side <= 4096 for shape in shapes for side in shape):
        raise HtrError(f"a patch's sides must be from 2 to 4096 pixels, not {sizes}")
    refuse_foreign(table := out / "patches.csv", ",".join(_HEADER).encode(), overwrite)
    failures = Failures()
    sources = select(find_scans(scans, failures, images, out, not ignore_layout), only)
    finder = WordFinder(Lazy(partial(Segmenter, segmenter)), images)

    def work(scan: OpenScan) -> Made:
        made = Made()
        for given, image in scan.pages:
            page, grey, rows = (
                finder.layout(scan, given, image, words=False),
                image.scan().image,
                [],
            )
            rng = np.random.default_rng([abs(seed), zlib.crc32(page.name.encode())])
            name = relative(image.path, out)
            for size in shapes:
                file = "{}.{}x{}.npy".format(page.name, *size)
                found = [
                    (line.id, (*corner, *size))
                    for line in page.lines
                    if line.polygon
                    for corner in patch_corners(
                        grey, line.polygon, size, method, deviation, rng
                    ).tolist()
                ]
                cut = np.array([cut_box(grey, box) for _, box in found], np.uint8)
                np.save(buffer := io.BytesIO(), cut.reshape(-1, *size[::-1]))
                made.files[file] = buffer.getvalue()
                where = image.frame + 1, page.name
                rows += [[name, *box, *where, key, file, n] for n, (key, box) in enumerate(found)]
            made.rows.append([len(rows), csv_text(rows)])
        return made

    options = shapes, method, deviation, seed, file_digest(segmenter or SHIPPED)
    job = PageJob(work, {"command": "patches", "options": options}, out, ".npy", images)
    results, counts = Results(job, overwrite), []
    with atomic_write(table) as file:
        file.write(csv_text([_HEADER]).encode())
        for count, text in run_job(results, sources, failures, jobs, spark):
            counts.append(count)
            file.write(text.encode())
    return results.reported({"pages": len(counts), "patches": sum(counts)}, failures)
