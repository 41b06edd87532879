"""Reading PAGE XML, 2010 to 2024."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from htrkit.core.page import Line, Page, Points, Region, Word, logical_order
from htrkit.core.text import has_right_to_left, normal_text
from htrkit.formats import xml
from htrkit.formats.authorship import Mark, judge
from htrkit.formats.marks import read_marks
from htrkit.formats.xml import Element

_CUSTOM_PAGE = re.compile(r"htrkit \{page:([1-9]\d{0,8});\}")
_CUSTOM_INDEX = re.compile(r"readingOrder\s*\{[^}]*?index:\s*(\d+)")
_DIRECTIONS: dict[str | None, bool] = {"right-to-left": True, "left-to-right": False}


def read(root: Element, words: bool = False) -> list[Page]:
    """The pages of a `PcGts` tree, whose lines' ids are settled."""
    line = partial(_line, words=words, marks=read_marks(root), checked=bool(_statuses(root)))
    return [_page(element, line) for element in root.iterfind("{*}Page")]


def _page(page: Element, line: Callable[[Element], Line]) -> Page:
    groups = xml.group_lines(page)
    order = [name for group in page.iterfind("{*}ReadingOrder") for name in _references(group)]
    regions = tuple(
        Region(
            r.get("id", "region"), outline_of(r, "Coords"), tuple(map(line, by_index(groups[r])))
        )
        for r in xml.in_order(groups, order, "id")
    )
    size = xml.size(page.get("imageWidth"), page.get("imageHeight"))
    frame = _CUSTOM_PAGE.search(page.get("custom", ""))
    return Page("", page.get("imageFilename", ""), size, regions, int(frame[1]) - 1 if frame else 0)


def _index(element: Element) -> float | None:
    custom = _CUSTOM_INDEX.search(element.get("custom", ""))
    return next(iter(xml.numbers(element.get("index") or (custom and custom[1]))), None)


def by_index(elements: list[Element]) -> list[Element]:
    """By their indices, if all have one."""
    if any(_index(element) is None for element in elements):
        return elements
    return sorted(elements, key=lambda element: _index(element) or 0)


def _references(group: Element) -> Iterator[str]:
    if name := group.get("regionRef"):
        yield name
    for member in by_index([e for e in group if re.search("Ref|Group", xml.local_name(e))]):
        yield from _references(member)


def outline_of(element: Element, name: str) -> Points:
    child = element.find("{*}" + name)
    if child is None:
        return ()
    corners = (point.get(axis) for point in child.iterfind("{*}Point") for axis in "xy")
    return xml.points(child.get("points"), *corners)


def _text_in(reading: Element) -> str:
    if len(reading) == 1 and xml.local_name(reading[0]) == "Unicode" and not len(reading[0]):
        return normal_text(reading[0].text or "")  # nearly always, and for every word
    fields = (*reading.iterchildren("{*}Unicode"), *reading.iterchildren("{*}PlainText"))
    return next(filter(None, (normal_text("".join(field.itertext())) for field in fields)), "")


def reading_of(element: Element) -> Element | None:
    """The `TextEquiv` with the lowest index that has any text, or else the first of them."""
    readings = list(element.iterchildren("{*}TextEquiv"))
    if len(readings) > 1:  # an editor may put its index 0 beside one that has no index
        readings.sort(key=lambda e: (not _text_in(e), _index(e) or 0, _index(e) is None))
    return readings[0] if readings else None


def text_of(element: Element) -> str | None:
    reading = reading_of(element)
    return None if reading is None else _text_in(reading)


def confidence_of(element: Element) -> float | None:
    reading = reading_of(element)
    return None if reading is None else xml.probability(reading.get("conf"))


def joined_text(words: Sequence[Element]) -> str | None:
    """None if they have no text elements."""
    texts = [text for word in words if (text := text_of(word)) is not None]
    return normal_text(" ".join(texts)) if texts else None


def _word(element: Element) -> Word:
    outline, reading = outline_of(element, "Coords"), reading_of(element)
    if reading is None:
        return Word("", outline)
    return Word(_text_in(reading), outline, xml.probability(reading.get("conf")))


def _line(line: Element, words: bool, marks: Mapping[str, Mark], checked: bool) -> Line:
    line_id, line_text, parts = line.attrib["id"], text_of(line), line.findall("{*}Word")
    right_to_left = _DIRECTIONS.get(xml.inherited(line, "readingDirection"))
    mark, word_text = marks.get(line_id), None
    if mark or words or not line_text:  # otherwise they cannot change what the line says
        word_text = joined_text(parts)
    if not mark and not line_text and has_right_to_left(word_text or ""):
        order = logical_order(list(map(_word, parts)), right_to_left)
        word_text = joined_text(parts := [parts[index] for index in order])
    verdict = judge(
        line_text, word_text if mark else word_text or None, mark, confidence_of(line), checked
    )
    boxed = tuple(word for word in map(_word, parts) if len(word.polygon) > 1) if words else ()
    return Line(
        line_id,
        outline_of(line, "Coords"),
        outline_of(line, "Baseline"),
        verdict.text,
        boxed,
        verdict.origin,
        right_to_left,
        verdict.stale_words,
    )


def _statuses(root: Element) -> list[Element]:
    """Where Transkribus says that a person has checked the whole page."""
    found = root.iterfind("{*}Metadata/{*}TranskribusMetadata")
    return [element for element in found if element.get("status") in ("DONE", "FINAL", "GT")]


def forget_status(root: Element) -> None:
    for element in _statuses(root):
        del element.attrib["status"]
