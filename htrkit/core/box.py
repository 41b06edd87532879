"""An upright rectangle on a page."""

from typing import NamedTuple


class Box(NamedTuple):
    """In whole pixels, from the page's top left corner."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        """The box with these edges, at least one pixel wide and high."""
        width, height = max(round(right - left), 1), max(round(bottom - top), 1)
        return cls(round(left), round(top), width, height)
