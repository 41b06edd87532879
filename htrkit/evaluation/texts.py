"""What scoring keeps of a page."""

from typing import TYPE_CHECKING, NamedTuple

from htrkit.core.page import Author
from htrkit.evaluation.places import Place

if TYPE_CHECKING:
    from htrkit.formats.documents import Source


class LineText(NamedTuple):
    id: str
    text: str
    author: Author | None = None
    place: Place | None = None


class PageText(NamedTuple):
    """One of a file's pages, without its outlines, which would take most of the memory.

    `number` is its place in `source`, and `frame` that in its image file. A text file has no
    `image_name`, and its lines' ids are their row numbers.
    """

    name: str
    source: "Source"
    number: int
    lines: list[LineText]
    image_name: str | None = None
    frame: int = 0
    size: tuple[float, float] | None = None

    @property
    def has_layout(self) -> bool:
        return self.image_name is not None
