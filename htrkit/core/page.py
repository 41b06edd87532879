"""A page's layout and text. Coordinates are those of the XML file, with y pointing down."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import Literal

from htrkit.core.text import is_right_to_left, reorder

Point = tuple[float, float]
Points = tuple[Point, ...]
XmlFormat = Literal["page", "alto"]


def bounds(points: Iterable[Point]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def rectangle(left: float, top: float, right: float, bottom: float) -> Points:
    return (left, top), (right, top), (right, bottom), (left, bottom)


@dataclass(frozen=True)
class Word:
    """A word, or one of its characters. One that is only found, not read, has no text."""

    text: str
    polygon: Points
    confidence: float | None = None
    glyphs: tuple["Word", ...] = ()


def logical_order(words: Sequence[Word], right_to_left: bool | None) -> list[int]:
    """The order in which to read a line's words, if their boxes show them stored from the left."""
    lefts = [bounds(word.polygon)[0] for word in words if word.polygon]
    if len(lefts) < len(words) or any(first >= second for first, second in pairwise(lefts)):
        return list(range(len(words)))
    if right_to_left is None:
        right_to_left = is_right_to_left("".join(word.text for word in words))
    # Each word stands for itself by one character, with a space after it.
    stand_ins = [next(filter(str.isalpha, word.text), word.text[:1] or ".") for word in words]
    order = reorder(" ".join(stand_ins), None, right_to_left)
    return [position // 2 for position, _ in order if position % 2 == 0]


class Author(StrEnum):
    PERSON = "person"
    MODEL = "model"
    UNKNOWN = "unknown"  # it may be either's, so it is kept, but not learnt from


@dataclass(frozen=True)
class Origin:
    """Who wrote a line. `model` is the start of the model's digest."""

    author: Author
    model: str = ""
    confidence: float | None = None


@dataclass(frozen=True)
class Line:
    """A text line.

    Attributes:
        origin: Who wrote it, if that is recorded. Ask `author`, which also covers the rest.
        right_to_left: The direction that its file gives it, if any.
        stale_words: Whether its text was corrected after its words got their boxes.
    """

    id: str
    polygon: Points = ()
    baseline: Points = ()
    text: str = ""
    words: tuple[Word, ...] = ()
    origin: Origin | None = None
    right_to_left: bool | None = None
    stale_words: bool = False

    @property
    def author(self) -> Author | None:
        """Text with no mark is a person's. None for a line that nobody has read yet."""
        if self.origin:
            return self.origin.author
        return Author.PERSON if self.text else None

    @property
    def confidence(self) -> float | None:
        """For a model's line, the chance that all its words are right."""
        return self.origin.confidence if self.origin else None

    @property
    def is_read(self) -> bool:
        return self.author is Author.MODEL


@dataclass(frozen=True)
class Region:
    id: str
    polygon: Points
    lines: tuple[Line, ...]

    @property
    def outline(self) -> Points:
        """The polygon, or else the box around the lines."""
        if len(self.polygon) >= 3:
            return self.polygon
        points = [point for line in self.lines for point in line.polygon + line.baseline]
        return rectangle(*bounds(points or [(0, 0)]))


@dataclass(frozen=True)
class Page:
    """Regions in reading order. `size` is (width, height), or None if the file omits it.

    `frame` is its place in an image file of several pages. `border` goes around the paper.
    """

    name: str
    image_name: str
    size: tuple[float, float] | None
    regions: tuple[Region, ...]
    frame: int = 0
    border: Points = ()

    @property
    def lines(self) -> list[Line]:
        return [line for region in self.regions for line in region.lines]

    @property
    def text(self) -> str:
        """The lines in reading order, each on its own."""
        return "\n".join(line.text for line in self.lines)

    def map_lines(self, change: Callable[[Line], Line]) -> "Page":
        regions = (replace(r, lines=tuple(map(change, r.lines))) for r in self.regions)
        return replace(self, regions=tuple(regions))

    def map_points(self, move: Callable[[Points], Points]) -> "Page":
        def moved(points: Points) -> Points:
            return points and move(points)

        def word(old: Word) -> Word:
            return replace(old, polygon=moved(old.polygon), glyphs=tuple(map(word, old.glyphs)))

        def line(old: Line) -> Line:
            polygon, words = moved(old.polygon), tuple(map(word, old.words))
            return replace(old, polygon=polygon, baseline=moved(old.baseline), words=words)

        regions = tuple(replace(r, polygon=moved(r.polygon)) for r in self.regions)
        return replace(self, regions=regions, border=moved(self.border)).map_lines(line)

    def resized(self, width: int, height: int) -> "Page":
        """The same layout in the pixels of an image of this size."""
        old_width, old_height = self.size or (width, height)
        return replace(self, size=(width, height)).map_points(
            lambda points: tuple(
                (x * width / old_width, y * height / old_height) for x, y in points
            )
        )


@dataclass(frozen=True)
class Document:
    """One XML file. PAGE holds one page; ALTO may hold several.

    `content` is the file as it was read, so that it can be written back with all that it had.
    """

    path: Path
    format: XmlFormat
    pages: tuple[Page, ...]
    content: bytes = field(repr=False)
