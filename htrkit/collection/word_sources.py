"""The words of scans, layouts and boxes: where they are, and their crops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from htrkit.collection.scans import OpenScan, find_scans
from htrkit.core.errors import Failures, HtrError
from htrkit.core.page import Page, bounds
from htrkit.formats.boxes import is_boxes, read_boxes
from htrkit.formats.documents import Source, select
from htrkit.imaging.boxes import cut_box
from htrkit.imaging.files import ImageFinder
from htrkit.imaging.page_boxes import PageBoxes, by_page
from htrkit.imaging.scans import PageImage
from htrkit.layout.pages import Segmenter
from htrkit.parallel import Lazy

Unit = Source | PageBoxes


def find_units(
    paths: Sequence[Path],
    failures: Failures,
    images: Path | None,
    out: Path,
    only: Path | None,
    layouts: bool,
) -> list[Unit]:
    scans = find_scans([p for p in paths if not is_boxes(p)], failures, images, out, layouts)
    boxes: list[PageBoxes] = []
    for path in filter(is_boxes, paths):
        try:
            boxes += by_page(path, failures.sift(read_boxes(path)))
        except HtrError as error:
            failures.add(error)
    names = [Source(page.rows[0].image, page.rows[0].image.stem) for page in boxes]
    chosen = set(select(scans + names, only))
    return [
        *(s for s in scans if s in chosen),
        *(b for b, n in zip(boxes, names, strict=True) if n in chosen),
    ]


@dataclass
class PageWords:
    """`boxes` is `[N, 4]`, in the upright pixels. `page` is None for given boxes."""

    image: PageImage
    page: Page | None
    boxes: list[tuple[int, ...]] = field(default_factory=list)
    crops: list[np.ndarray] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    others: list[dict[str, str]] = field(default_factory=list)
    errors: list[HtrError] = field(default_factory=list)


@dataclass(frozen=True)
class WordFinder:
    segmenter: Lazy[Segmenter]
    images: Path | None
    finder: Lazy[ImageFinder] = field(default_factory=lambda: Lazy(ImageFinder))
    known: dict[str, Page] = field(default_factory=dict)  # bare scans' layouts, by name

    def open(self, source: Source) -> OpenScan:
        return OpenScan.of(source, self.finder(), self.images, words=True)

    def layout(self, scan: OpenScan, page: Page, image: PageImage, words: bool = True) -> Page:
        """In the upright pixels."""
        if not scan.document:
            return self.segmenter().segment(image, page.name, page.image_name)
        return image.upright(self.segmenter().with_words(image, page) if words else page)

    def found(self, scan: OpenScan, page: Page, image: PageImage) -> PageWords:
        page = (not scan.document and self.known.get(page.name)) or self.layout(scan, page, image)
        words, grey = PageWords(image, page), image.scan().image
        for number, line in enumerate(page.lines):
            for word in line.words:
                ends = np.rint(bounds(word.polygon)).astype(int).clip(0, image.size * 2).tolist()
                box = ends[0], ends[1], ends[2] - ends[0], ends[3] - ends[1]
                if min(box[2:]) > 1:
                    words.boxes.append(box)
                    words.crops.append(cut_box(grey, box))
                    words.lines.append(number)
        return words

    def pages(self, unit: Unit) -> Iterator[PageWords]:
        if isinstance(unit, PageBoxes):
            yield given(unit)
        else:
            scan = self.open(unit)
            yield from (self.found(scan, page, image) for page, image in scan.pages)


def given(unit: PageBoxes) -> PageWords:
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
