"""Reading ALTO, versions 1 to 4."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from htrkit.core.errors import HtrError
from htrkit.core.page import Line, Page, Points, Region, Word, logical_order, rectangle
from htrkit.core.text import has_right_to_left, normal_text
from htrkit.formats import xml
from htrkit.formats.authorship import Mark, digest, judge
from htrkit.formats.marks import read_marks
from htrkit.formats.xml import Element

FRAME = "page within the file"
_DIRECTIONS: dict[str | None, bool] = {"rtl": True, "ltr": False}


def read(root: Element, words: bool = False) -> list[Page]:
    """The pages of an `alto` tree, whose lines' ids are settled."""
    read_line = partial(_line, words=words, marks=read_marks(root))
    image = root.findtext("{*}Description/{*}sourceImageInformation/{*}fileName") or ""
    order = [name for ref in root.iter("{*}ElementRef") for name in ref.get("REF", "").split()]
    pages = [_page(page, image.strip(), order, read_line) for page in root.iter("{*}Page")]
    frame = root.findtext(
        f"{{*}}Description//{{*}}fileIdentifier[@fileIdentifierLocation='{FRAME}']"
    )
    if frame and re.fullmatch(r"[1-9]\d{0,8}", frame):
        pages = [replace(page, frame=int(frame) - 1 + i) for i, page in enumerate(pages)]
    unit = (root.findtext("{*}Description/{*}MeasurementUnit") or "pixel").strip()
    if unit != "pixel" and not all(page.size for page in pages):
        raise HtrError(f"measures in {unit}, but gives no page size to scale that to the image")
    return pages


def _page(
    page: Element, image: str, order: list[str], read_line: Callable[[Element], Line]
) -> Page:
    groups = xml.group_lines(page)
    # A reading order may name blocks or lines: a block then takes the place of its first line.
    blocks = {line.get("ID"): b.get("ID", "") for b, lines in groups.items() for line in lines}
    block_order = list(dict.fromkeys(blocks.get(name, name) for name in order))
    regions = tuple(
        Region(
            block.get("ID", "block"),
            _outline(block),
            tuple(map(read_line, xml.in_order(groups[block], order, "ID"))),
        )
        for block in xml.in_order(groups, block_order, "ID")
    )
    return Page("", image, xml.size(page.get("WIDTH"), page.get("HEIGHT")), regions)


def _outline(element: Element) -> Points:
    polygon = element.find("{*}Shape/{*}Polygon")
    if polygon is not None and len(outline := xml.points(polygon.get("POINTS"))) > 2:
        return outline
    box = xml.numbers(*map(element.get, ("HPOS", "VPOS", "WIDTH", "HEIGHT")))
    return rectangle(box[0], box[1], box[0] + box[2], box[1] + box[3]) if len(box) == 4 else ()


def text_of(strings: Sequence[Element]) -> str:
    """That of a line's Strings, with the hyphen that may follow them."""
    hyphens = strings[0].getparent().findall("{*}HYP") if strings else []
    text = " ".join(string.get("CONTENT", "") for string in strings)
    return normal_text(text + "".join(hyphen.get("CONTENT", "") for hyphen in hyphens))


def _word(string: Element) -> Word:
    text = normal_text(string.get("CONTENT", ""))
    return Word(text, _outline(string), xml.probability(string.get("WC")))


def _direction(line: Element) -> bool | None:
    return _DIRECTIONS.get(xml.inherited(line, "BASEDIRECTION"))


def strings_of(line: Element, known_text: str | None = None) -> list[Element]:
    """In logical order: some programs store a right-to-left line's from the left."""
    strings = line.findall("{*}String")
    text = text_of(strings)
    if text == known_text or not has_right_to_left(text):
        return strings
    return [strings[index] for index in logical_order(list(map(_word, strings)), _direction(line))]


def _words(strings: Sequence[Element], text: str) -> tuple[Word, ...]:
    words = [word for word in map(_word, strings) if word.polygon]
    if len(words) == 1 and (not text or " " in words[0].text):  # one String for the whole line
        return ()
    if words and text.startswith(joined := " ".join(word.text for word in words)):
        words[-1] = replace(words[-1], text=words[-1].text + text[len(joined) :])  # the hyphen
    return tuple(words)


def _line(line: Element, words: bool, marks: Mapping[str, Mark]) -> Line:
    line_id, strings = line.attrib["ID"], line.findall("{*}String")
    mark, text, confidence = marks.get(line_id), text_of(strings), None
    if len(strings) > 1 and not (mark and mark.text == digest(text)):
        text = text_of(strings := strings_of(line))
    if mark:
        confidences = [xml.probability(string.get("WC")) for string in strings]
        known = [each for each in confidences if each is not None]
        confidence = math.prod(known) if known else None
    verdict = judge(text, None, mark, confidence, checked=line.get("CS") in ("true", "1"))
    return Line(
        line_id,
        _outline(line),
        xml.points(line.get("BASELINE")),  # before ALTO 4.2 it is one height, and gives no points
        text,
        _words(strings, text) if words else (),
        verdict.origin,
        _direction(line),
        verdict.stale_words,
    )
