"""The words of scans, layouts and boxes: where they are, and their crops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from htrkit.collection.scans import OpenScan, find_scans
from htrkit.core.box import Box
from htrkit.core.errors import Failures, HtrError
from htrkit.core.page import Page, bounds
from htrkit.formats.boxes import is_boxes, read_boxes
from htrkit.formats.documents import Source, select
from htrkit.imaging.boxes import cut_box
from htrkit.imaging.files import ImageFinder
from htrkit.imaging.page_boxes import PageBoxes, by_page
from htrkit.imaging.scans import PageImage
from htrkit.layout.segmenter import Segmenter
from htrkit.parallel import Lazy

# What a worker takes at a time: a bare scan, a layout file, or a CSV file's boxes on one page.
Unit = Source | PageBoxes


@dataclass
class PageWords:
    """Boxes are in the upright pixels. `page` is None for given boxes.

    For each word, `lines` has the number of its line or -1, and `others` its other CSV columns.
    """

    image: PageImage
    page: Page | None
    boxes: list[Box] = field(default_factory=list)
    crops: list[np.ndarray] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    others: list[dict[str, str]] = field(default_factory=list)
    errors: list[HtrError] = field(default_factory=list)


def words_in_boxes(unit: PageBoxes) -> PageWords:
    """Their text is not looked at, and not kept."""
    words = PageWords(unit.image, None)
    for row, crop in zip(unit.rows, unit.crops(words.image), strict=True):
        if isinstance(crop, HtrError):
            words.errors.append(crop)
        else:
            words.boxes.append(row.box)
            words.crops.append(crop)
            words.lines.append(-1)
            words.others.append({k: v for k, v in row.others.items() if k != "text"})
    return words


def words_in_layout(page: Page, image: PageImage) -> PageWords:
    """`page` is in the upright pixels."""
    words, grey = PageWords(image, page), image.scan().image
    for number, line in enumerate(page.lines):
        for word in line.words:
            edges = np.rint(bounds(word.polygon)).astype(int).clip(0, image.size * 2)
            box = Box.between(*edges.tolist())
            if box.width > 1 and box.height > 1:
                words.boxes.append(box)
                words.crops.append(cut_box(grey, box))
                words.lines.append(number)
    return words


@dataclass(frozen=True)
class WordFinder:
    """Opens scans, and finds the lines and words that their layouts do not give."""

    segmenter: Lazy[Segmenter]
    images: Path | None
    image_finder: Lazy[ImageFinder] = field(default_factory=lambda: Lazy(ImageFinder))

    def open(self, source: Source) -> OpenScan:
        return OpenScan.of(source, self.image_finder(), self.images, words=True)

    def layout(self, scan: OpenScan, page: Page, image: PageImage, words: bool = True) -> Page:
        """In the upright pixels."""
        if not scan.document:
            return self.segmenter().segment(image, page.name, page.image_name)
        return image.upright(self.segmenter().with_words(image, page) if words else page)

    def pages(self, unit: Unit) -> Iterator[PageWords]:
        if isinstance(unit, PageBoxes):
            yield words_in_boxes(unit)
            return
        scan = self.open(unit)
        for page, image in scan.pages:
            yield words_in_layout(self.layout(scan, page, image), image)


@dataclass(frozen=True)
class WordInputs:
    """The pages that a job takes its words from.

    Args:
        paths: Scans, layouts, folders of them, or CSV files of boxes.
        segmenter: Weights to find lines with, in place of those that come with htrkit.
        ignore_layout: Take only the images in a folder, and not its XML files.
        only: A list of the names of the pages to take.
        images: The folder of the layouts' images, if they are not beside them.
    """

    paths: Sequence[Path]
    segmenter: Path | None = None
    ignore_layout: bool = False
    only: Path | None = None
    images: Path | None = None

    def finder(self) -> WordFinder:
        return WordFinder(Lazy(partial(Segmenter, self.segmenter)), self.images)

    def scans(self, failures: Failures) -> list[Source]:
        """For a job that takes no boxes."""
        found = find_scans(self.paths, failures, self.images, layouts=not self.ignore_layout)
        return select(found, self.only)

    def units(self, failures: Failures, out: Path) -> list[Unit]:
        """The scans, and then the boxes. The job's own folder, `out`, is not searched."""
        others = [path for path in self.paths if not is_boxes(path)]
        scans = find_scans(others, failures, self.images, out, not self.ignore_layout)
        boxes: list[PageBoxes] = []
        for path in filter(is_boxes, self.paths):
            try:
                boxes += by_page(path, failures.sift(read_boxes(path)))
            except HtrError as error:
                failures.add(error)
        box_images = [Source(page.rows[0].image, page.rows[0].image.stem) for page in boxes]
        chosen = set(select(scans + box_images, self.only))
        return [
            *(scan for scan in scans if scan in chosen),
            *(page for page, image in zip(boxes, box_images, strict=True) if image in chosen),
        ]
