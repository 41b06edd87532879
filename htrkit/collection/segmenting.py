"""The job that finds the lines of pages, with the pictures that can be made of them."""

import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from htrkit.collection.outputs import PageOutput
from htrkit.collection.scans import OpenScan
from htrkit.collection.workers import PageJob
from htrkit.core.errors import HtrError
from htrkit.core.files import write_lines
from htrkit.core.page import Page, XmlFormat
from htrkit.formats.documents import Source
from htrkit.imaging.scans import PageImage
from htrkit.layout import extras
from htrkit.layout.segmenter import Segmenter

Extra = Literal["crops", "line_json", "overlays", "binary", "failed"]
_Maker = Callable[[Page, PageImage], bytes]


@dataclass
class Segmenting(PageJob):
    """A page that has a layout already keeps it."""

    segmenter: Segmenter
    format: XmlFormat | None
    extras: Sequence[Extra]
    command = "segment"

    def _makers(self) -> dict[str, _Maker]:
        """By the pattern of the file's name."""
        makers: dict[Extra, tuple[str, _Maker]] = {
            "crops": ("crops/{}.png", extras.cropped),
            "line_json": ("lines/{}.json", extras.line_json),
            "overlays": ("overlays/{}.jpg", extras.overlay),
            "binary": ("binary/{}.png", partial(extras.binary, method=self.segmenter.binarize)),
        }
        return dict(makers[extra] for extra in makers if extra in self.extras)

    def settings(self) -> Any:
        return [self.format, list(self._makers()), self.segmenter.settings]

    def __call__(self, page: Page, image: PageImage, scan: OpenScan) -> tuple[Page, PageOutput]:
        if scan.is_bare:
            page = self.segmenter.segment(image, page.name, page.image_name)
        files = {
            pattern.format(page.name): make(image.upright(page), image)
            for pattern, make in self._makers().items()
        }
        words = sum(len(line.words) for line in page.lines)
        row = {"lines": len(page.lines), "words": words, "given": not scan.is_bare}
        return page, PageOutput(files, rows=[row])


def note_failures(
    folder: Path, sources: Sequence[Source], failed: Sequence[tuple[Source, HtrError]]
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
