"""A page's image, decoded only when it is needed, and no finer than it is needed."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageSequence

from htrkit.core.calls import AnyPath
from htrkit.core.errors import HtrError
from htrkit.core.page import Page, Points
from htrkit.imaging.files import check_size, decoding, eight_bit, from_array, opened

# For each EXIF orientation: the upright x and y from the stored x, y and 1, as shares of a side.
_UPRIGHT = {
    5: [[0, 1, 0], [1, 0, 0]],
    6: [[0, -1, 1], [1, 0, 0]],
    7: [[0, -1, 1], [-1, 0, 1]],
    8: [[0, 1, 0], [-1, 0, 1]],
}
_JPEG = ("JPEG", "MPO")
_FEWEST_DECODED = 0.8e6  # pixels


class _Header(NamedTuple):
    size: tuple[int, int]
    orientation: int
    format: str | None
    mode: str


@dataclass(frozen=True)
class Scan:
    """An upright page image. `matrix`, `[2, 3]`, takes layout coordinates to its pixels.

    `size` is that of the file at full resolution, turned as the layout is.
    """

    image: np.ndarray
    matrix: np.ndarray
    size: tuple[int, int]
    reduction: float = 1.0

    @classmethod
    def of(cls, image: np.ndarray, spare: float = 1.0) -> "Scan":
        """Reduced if it has `spare` times the resolution needed."""
        factor, size = _reduction(spare), (image.shape[1], image.shape[0])
        pixels = np.asarray(Image.fromarray(image).reduce(factor)) if factor > 1 else image
        return cls(pixels, np.eye(2, 3) / factor, size, factor)


def _reduction(spare: float) -> int:
    return 2 ** int(math.log2(min(max(spare, 1), 8)))


def as_points(points: np.ndarray) -> Points:
    return tuple(map(tuple, points.tolist()))


def frames_of(path: Path) -> list[int]:
    """The frames of a file that are pages: a TIFF may also hold thumbnails."""
    if path.suffix.lower() == ".pdf":
        from htrkit.imaging.pdf import count_pages

        return list(range(count_pages(path)))
    if path.suffix.lower() not in (".tif", ".tiff"):
        return [0]
    with opened(path) as image:
        kinds = [
            f.getexif().get(ExifTags.Base.NewSubfileType) for f in ImageSequence.Iterator(image)
        ]
    return [frame for frame, kind in enumerate(kinds) if not (kind or 0) & 1] or [0]


def _chosen_frame(path: Path, page_number: int | None) -> int:
    frames = frames_of(path)
    if page_number is None and len(frames) > 1:
        raise HtrError(f"has {len(frames)} pages", path=path, fix="choose one with page_number")
    if page_number is not None and not 1 <= page_number <= len(frames):
        raise HtrError(f"has no page {page_number}", path=path)
    return frames[(page_number or 1) - 1]


def alike_in_shape(first: tuple[float, float], second: tuple[float, float]) -> bool:
    """Whether two sizes have one aspect ratio, but for rounding."""
    return math.isclose(first[0] * second[1], first[1] * second[0], rel_tol=0.01)


class PageImage:
    """One frame of an image or PDF file. It keeps what it has decoded, so keep it for one page."""

    def __init__(self, path: Path, frame: int = 0) -> None:
        self.path, self.frame, self.is_file = path, frame, True
        self._decoded: dict[tuple[str, int], np.ndarray] = {}
        self._whole: Image.Image | None = None

    @classmethod
    def of(cls, image: "AnyImage", page_number: int | None = None) -> "PageImage":
        """Whatever a caller has, which is not changed. `page_number` counts from 1."""
        if isinstance(image, PageImage):
            return image
        if isinstance(image, str | os.PathLike):
            return cls(Path(image), _chosen_frame(Path(image), page_number))
        if not isinstance(image, Image.Image | np.ndarray):
            kind = type(image).__name__
            raise HtrError(f"an image is a path, a PIL image or an array, not {kind}")
        held = cls(Path("image"))
        with decoding(held.path):
            held._whole = image.copy() if isinstance(image, Image.Image) else from_array(image)
        held.is_file = False
        check_size(math.prod(held._whole.size), held.path)
        if not min(held._whole.size):
            raise HtrError("the image is empty")
        return held

    @contextmanager
    def _opened(self) -> Iterator[Image.Image]:
        if self._whole is None and self.path.suffix.lower() == ".pdf":
            from htrkit.imaging.pdf import render_page

            self._whole = render_page(self.path, self.frame)
        if self._whole is not None:
            yield self._whole
            return
        with opened(self.path) as image:
            try:
                image.seek(self.frame)
            except EOFError:
                raise HtrError(f"has no page {self.frame + 1}", path=self.path) from None
            check_size(image.width * image.height, self.path)
            if image.format == "PNG":  # its EXIF data may follow its pixels, so they are read now
                image.load()
                self._whole = image
            yield image

    @cached_property
    def _header(self) -> _Header:
        with self._opened() as image:
            orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
            # Pillow's TIFF reader reports the upright size already; the others, the stored one.
            turned = orientation in _UPRIGHT and image.format != "TIFF"
            size = image.size[::-1] if turned else image.size
            return _Header(size, orientation, image.format, image.mode)

    @property
    def size(self) -> tuple[int, int]:
        """Width and height when upright."""
        return self._header.size

    @property
    def mode(self) -> str:
        """L or RGB, whichever is nearer its own."""
        return "L" if Image.getmodebase(self._header.mode) == "L" else "RGB"

    @property
    def is_plain_jpeg(self) -> bool:
        """Whether the file's own bytes can stand for the upright image."""
        return self._header[1:] in ((1, "JPEG", "L"), (1, "JPEG", "RGB"))

    def _decode(self, mode: str, factor: int) -> np.ndarray:
        if factor > 1 and self._header.format not in _JPEG:  # only JPEG decodes faster when small
            return Scan.of(self._pixels(mode, 1), factor).image
        with self._opened() as image:
            full = max(image.size)
            image.draft(mode, (max(image.width // factor, 1), max(image.height // factor, 1)))
            remaining, result = round(factor * max(image.size) / full), eight_bit(image, mode)
            return np.asarray(result.reduce(remaining) if remaining > 1 else result)

    def _pixels(self, mode: str, factor: int) -> np.ndarray:
        if (mode, factor) not in self._decoded:
            self._decoded[mode, factor] = self._decode(mode, factor)
        return self._decoded[mode, factor]

    def _fit(self, layout: tuple[float, float]) -> tuple[tuple[int, int], list[list[int]]]:
        """The image's size when turned as the layout is, and the turn from there to upright."""
        upright, turn = self.size, _UPRIGHT.get(self._header.orientation)
        if alike_in_shape(layout, upright):
            return upright, [[1, 0, 0], [0, 1, 0]]
        if turn and alike_in_shape(layout, upright[::-1]):
            return upright[::-1], turn
        raise HtrError(
            "is {} x {}, but its XML file says {:g} x {:g}".format(*upright, *layout),
            path=self.path,
            fix="use the image that the layout was made for",
        )

    def turned_as(self, layout: tuple[float, float] | None) -> tuple[int, int]:
        return self._fit(layout or self.size)[0]

    def to_pixels(self, layout: tuple[float, float] | None) -> np.ndarray:
        """`[2, 3]`: from the coordinates of a layout of this size to the upright pixels."""
        layout = layout or self.size
        return np.diag(self.size) @ self._fit(layout)[1] @ np.diag([*(1 / v for v in layout), 1])

    def upright(self, page: Page, factors: np.ndarray | float = 1.0) -> Page:
        """A layout in the upright pixels, times `factors` for x and y."""
        matrix = self.to_pixels(page.size).T * factors
        width, height = np.multiply(self.size, factors).tolist()
        moved = page.map_points(lambda p: as_points(np.c_[p, np.ones(len(p))] @ matrix))
        return replace(moved, size=(width, height))

    def scan(
        self, layout: tuple[float, float] | None = None, mode: str = "L", spare: float = 1.0
    ) -> Scan:
        """For a layout of this size; reduced if that has `spare` times the resolution needed."""
        layout = layout or self.size
        size = self.turned_as(layout)
        factor = _reduction(spare * size[0] / layout[0])
        pixels = self._pixels(mode, factor)
        return Scan(pixels, self.to_pixels(layout) / factor, size, factor)

    def at_zoom(self, zoom: float, mode: str = "L") -> tuple[np.ndarray, np.ndarray]:
        """The upright page at about `zoom` times its size, and the exact factors for x and y."""
        # What is decoded for a first look should mostly do for the next as well.
        spare = min(1.15 / zoom, math.sqrt(math.prod(self.size) / _FEWEST_DECODED))
        scan = self.scan(mode=mode, spare=spare)
        pixels, size = scan.image, [max(round(side * zoom), 2) for side in self.size]
        method = cv2.INTER_AREA if size[0] < pixels.shape[1] else cv2.INTER_LINEAR
        factors = np.divide(size, pixels.shape[1::-1]) / scan.reduction
        return cv2.resize(pixels, size, interpolation=method), factors


AnyImage = AnyPath | Image.Image | np.ndarray | PageImage
