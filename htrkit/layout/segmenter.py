"""From a scan to its layout."""

import math
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from htrkit.core.calls import AnyPath, as_annotated
from htrkit.core.errors import HtrError
from htrkit.core.files import file_digest
from htrkit.core.page import Line, Page, Points, Region, Word, rectangle
from htrkit.imaging.baselines import given_traces
from htrkit.imaging.binarize import Method, binarize, darkness, paper_box, rules
from htrkit.imaging.scans import AnyImage, PageImage, as_points
from htrkit.layout.network import SHIPPED, USUAL_SIZE, LineNetwork, Maps, read_weights
from htrkit.layout.order import in_regions
from htrkit.layout.traces import found_traces
from htrkit.layout.words import Shape, shapes_of
from htrkit.parallel import Lazy

MAX_LINES = 10_000
_FIRST_LOOK, _MOST_WORKING = 0.2e6, 16e6  # pixels
_MOST_ZOOM = 3


def _size_of(maps: Maps) -> float | None:
    """The size of most of the writing, over `USUAL_SIZE`; None if there is no writing."""
    sizes = np.exp(maps.size[maps.text > 0.5])
    if len(sizes) < 10:
        return None
    sizes = sizes[:: len(sizes) // 5000 + 1]
    return float(np.quantile(sizes, 0.5, weights=1 / sizes, method="inverted_cdf"))


@dataclass(frozen=True)
class _Look:
    grey: np.ndarray
    factors: np.ndarray
    dark: np.ndarray
    maps: Maps


class Segmenter:
    """Finds lines and words. Threads may share one, and it can be pickled. It writes nothing.

    Args:
        weights: A file from htr-train-segmenter; by default htrkit's own.
        binarize: The threshold that tells ink from paper, for the words' boxes.
        right_to_left: Columns and words are read from the right.
    """

    def __init__(
        self,
        weights: AnyPath | None = None,
        binarize: Method = "sauvola",
        right_to_left: bool = False,
    ) -> None:
        path = Path(weights or SHIPPED)
        self._network = Lazy(partial(LineNetwork, read_weights(path)))
        self.right_to_left = right_to_left
        self.binarize: Method = as_annotated("binarize", binarize, Method)
        self.settings = [file_digest(path), binarize, right_to_left]  # all that decides a layout

    def _look(self, image: PageImage) -> _Look:
        """The page at the scale where its lines have their usual size, found by looking."""
        area = math.prod(image.size)
        most = min(math.sqrt(_MOST_WORKING / area), 30_000 / max(image.size), _MOST_ZOOM)
        zoom = min(math.sqrt(_FIRST_LOOK / area), most, 1)
        for attempt in range(4):
            grey, factors = image.at_zoom(zoom)
            look = _Look(grey, factors, dark := darkness(grey), self._network()(dark))
            if size := _size_of(look.maps):
                better, tolerance = min(zoom / size, most), 0.3 if attempt else 0.1
            else:  # blank, or written too small to see
                better, tolerance = min(3 * zoom, most), math.inf if attempt else 0.3
            if abs(math.log(better / zoom)) < tolerance:
                break
            zoom = better
        return look

    def _ink(self, look: _Look) -> tuple[np.ndarray, np.ndarray]:
        """The writing, and the upright rules."""
        ink = binarize(look.grey, self.binarize, USUAL_SIZE)
        upright = rules(ink, 2.5 * USUAL_SIZE, upright=True)
        return ink & ~upright & ~rules(ink, 3.5 * USUAL_SIZE, upright=False), upright

    def segment(
        self,
        image: AnyImage,
        name: str | None = None,
        image_name: str | None = None,
        *,
        page_number: int | None = None,
    ) -> Page:
        """The layout of a page, with no text, in whole pixels of the upright image.

        Args:
            image: A path, a PIL image, or an array with the shape `[H, W]` or `[H, W, RGB(A)]`.
            name: The page's; by default its file's.
            image_name: How the page refers to its image; by default by that file's name.
            page_number: Which page of a file that has several, from 1.
        """
        scan = PageImage.of(image, page_number)
        page = self._layout(scan)
        return replace(page, name=name or page.name, image_name=image_name or page.image_name)

    def _layout(self, image: PageImage) -> Page:
        look = self._look(image)
        ink, upright_rules = self._ink(look)
        traces = found_traces(look.maps, upright_rules)
        if len(traces) > MAX_LINES:
            raise HtrError(f"has over {MAX_LINES} lines, which is the limit", path=image.path)
        shapes = shapes_of(traces, look.maps.gap, look.dark, ink)

        def on_page(points: np.ndarray | Points) -> Points:
            return as_points((points / look.factors).clip(0, np.subtract(image.size, 1)).round())

        def line(shape: Shape, number: int) -> Line:
            boxes = shape.words[::-1] if self.right_to_left else shape.words
            words = tuple(Word("", on_page(rectangle(*box))) for box in boxes)
            baseline = cv2.approxPolyDP(shape.trace.baseline.astype(np.float32), 0.4, False)[:, 0]
            return Line(f"l{number}", on_page(shape.outline), on_page(baseline), words=words)

        regions, count = [], 0
        for number, members in enumerate(in_regions(traces, self.right_to_left), 1):
            lines = tuple(line(shapes[i], n) for n, i in enumerate(members, count + 1))
            hull = cv2.convexHull(np.vstack([each.polygon for each in lines]).astype(np.int32))
            regions.append(Region(f"r{number}", as_points(hull[:, 0]), lines))
            count += len(lines)
        inside = np.vstack([rectangle(*paper_box(look.grey)), *(s.outline for s in shapes)])
        border = on_page(rectangle(*inside.min(axis=0), *inside.max(axis=0)))
        return Page(
            image.path.stem, image.path.name, image.size, tuple(regions), image.frame, border
        )

    def with_words(self, image: PageImage, page: Page) -> Page:
        """A layout as it is, with words found in the lines that have none."""
        if all(line.words for line in page.lines):
            return page
        look = self._look(image)
        traces = given_traces(image.upright(page, look.factors).lines)
        shapes = iter(
            shapes_of([t for t in traces if t], look.maps.gap, look.dark, self._ink(look)[0])
        )
        back = cv2.invertAffineTransform(image.to_pixels(page.size) * look.factors[:, None])
        words = {
            line.id: tuple(
                Word("", as_points((np.c_[rectangle(*box), np.ones(4)] @ back.T).clip(0).round()))
                for box in next(shapes).words
            )
            for line, trace in zip(page.lines, traces, strict=True)
            if trace
        }
        return page.map_lines(
            lambda line: replace(line, words=line.words or words.get(line.id, ()))
        )
