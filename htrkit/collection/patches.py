"""The job that cuts patches from inside the lines of pages."""

import io
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np

from htrkit.collection.outputs import PageOutput
from htrkit.collection.runner import Runner
from htrkit.collection.scans import OpenScan
from htrkit.collection.workers import PageJob
from htrkit.core.box import Box
from htrkit.core.errors import HtrError
from htrkit.core.files import atomic_write, refuse_foreign, relative
from htrkit.core.page import Page
from htrkit.core.result import Result
from htrkit.formats.documents import Source
from htrkit.formats.spreadsheets import csv_text
from htrkit.imaging.boxes import cut_box
from htrkit.imaging.scans import PageImage
from htrkit.layout.segmenter import Segmenter
from htrkit.search.patches import patch_corners

_HEADER = "image", "x", "y", "width", "height", "frame", "page", "line", "file", "index"


def patch_shapes(sizes: Sequence[int | tuple[int, int]]) -> list[tuple[int, int]]:
    """Widths and heights, from those or from sides."""
    shapes = sorted({(s, s) if isinstance(s, int) else (s[0], s[1]) for s in sizes})
    if not all(2 <= side <= 4096 for shape in shapes for side in shape):
        raise HtrError(f"a patch's sides must be from 2 to 4096 pixels, not {sizes}")
    return shapes


@dataclass
class Patching(PageJob):
    """Each page's row is its number of patches, and their rows of the table as text."""

    segmenter: Segmenter
    folder: Path
    shapes: list[tuple[int, int]]
    method: Literal["box", "outline", "random"]
    deviation: float
    seed: int
    command = "patches"
    format = None
    uses_results = False

    @property
    def suffix(self) -> str:
        return ".npy"

    def settings(self) -> Any:
        return [self.shapes, self.method, self.deviation, self.seed, self.segmenter.settings]

    def __call__(self, page: Page, image: PageImage, scan: OpenScan) -> tuple[Page, PageOutput]:
        page = image.upright(page) if scan.document else self.segmenter.segment(image, page.name)
        grey, image_name = image.scan().image, relative(image.path, self.folder)
        rng = np.random.default_rng([abs(self.seed), zlib.crc32(page.name.encode())])
        files, rows = {}, []
        for width, height in self.shapes:
            file, patches = f"{page.name}.{width}x{height}.npy", list[np.ndarray]()
            for line in (line for line in page.lines if line.polygon):
                how = (width, height), self.method, self.deviation
                for x, y in patch_corners(grey, line.polygon, *how, rng).tolist():
                    box = Box(x, y, width, height)
                    rows.append(
                        [image_name, *box, image.frame + 1, page.name, line.id, file, len(patches)]
                    )
                    patches.append(cut_box(grey, box))
            np.save(buffer := io.BytesIO(), np.array(patches, np.uint8).reshape(-1, height, width))
            files[file] = buffer.getvalue()
        return page, PageOutput(files, rows=[[len(rows), csv_text(rows)]])


def write_patches(
    runner: Runner, sources: Sequence[Source], jobs: int | None, spark: str | None
) -> Result:
    """Run a `Patching` job, and list all its patches in one table."""
    table, counts = runner.folder / "patches.csv", []
    refuse_foreign(table, ",".join(_HEADER).encode(), runner.overwrite)
    with atomic_write(table) as file:
        file.write(csv_text([_HEADER]).encode())
        for count, text in runner.run(sources, jobs, spark):
            counts.append(count)
            file.write(text.encode())
    return runner.result({"pages": len(counts), "patches": sum(counts)})
