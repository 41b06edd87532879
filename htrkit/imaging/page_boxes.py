"""The rows of a CSV file of boxes, page by page, so that each image is decoded once."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from htrkit.core.errors import HtrError
from htrkit.formats.boxes import BoxRow
from htrkit.imaging.boxes import cut_box
from htrkit.imaging.scans import PageImage


class PageBoxes(NamedTuple):
    """The rows of a CSV file that are on one page."""

    path: Path
    rows: list[BoxRow]

    def __str__(self) -> str:
        return f"{self.path}: {self.rows[0].image}"

    @property
    def image(self) -> PageImage:
        return PageImage(self.rows[0].image, self.rows[0].frame)

    def crops(self, image: PageImage | None = None) -> list[np.ndarray | HtrError]:
        grey, crops = (image or self.image).scan().image, list[np.ndarray | HtrError]()
        for row in self.rows:
            try:
                crops.append(cut_box(grey, row.box))
            except HtrError as error:
                crops.append(HtrError(str(error), path=self.path, line=row.line))
        return crops


def by_page(path: Path, rows: Iterable[BoxRow]) -> list[PageBoxes]:
    pages = defaultdict(list)
    for row in rows:
        pages[row.image, row.frame].append(row)
    return [PageBoxes(path, on_page) for on_page in pages.values()]
