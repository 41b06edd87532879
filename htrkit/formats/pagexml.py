"""PAGE XML, 2010 to 2024."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial

from lxml import etree

from htrkit.core.page import Line, Page, Points, Region, Word, bounds, rectangle
from htrkit.core.text import normal_text
from htrkit.formats import xml
from htrkit.formats.xml import Element

NAMESPACE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
_CUSTOM_PAGE = re.compile(r"htrkit \{page:([1-9]\d{0,8});\}")
_CUSTOM_INDEX = re.compile(r"readingOrder\s*\{[^}]*?index:\s*(\d+)")


def read(root: Element, words: bool = False) -> list[Page]:
    """The pages of a `PcGts` tree, whose lines are given unique ids where they lack them."""
    xml.Ids(root, "id").settle(root.iter("{*}TextLine"), "line")
    return [_page(element, words) for element in root.iterfind("{*}Page")]


def _page(page: Element, words: bool) -> Page:
    groups, line = xml.group_lines(page), partial(_line, words=words)
    order = [name for group in page.iterfind("{*}ReadingOrder") for name in _references(group)]
    regions = tuple(
        Region(r.get("id", "region"), outline_of(r, "Coords"), tuple(map(line, _sorted(groups[r]))))
        for r in xml.in_order(groups, order, "id")
    )
    size = xml.size(page.get("imageWidth"), page.get("imageHeight"))
    frame = _CUSTOM_PAGE.search(page.get("custom", ""))
    return Page("", page.get("imageFilename", ""), size, regions, int(frame[1]) - 1 if frame else 0)


def _index(element: Element) -> float | None:
    custom = _CUSTOM_INDEX.search(element.get("custom", ""))
    return next(iter(xml.numbers(element.get("index") or (custom and custom[1]))), None)


def _sorted(elements: list[Element]) -> list[Element]:
    """By their indices, if all have one."""
    if any(_index(element) is None for element in elements):
        return elements
    return sorted(elements, key=lambda element: _index(element) or 0)


def _references(group: Element) -> Iterator[str]:
    if name := group.get("regionRef"):
        yield name
    for member in _sorted([e for e in group if re.search("Ref|Group", xml.local_name(e))]):
        yield from _references(member)


def outline_of(element: Element, name: str) -> Points:
    child = element.find("{*}" + name)
    if child is None:
        return ()
    corners = (point.get(axis) for point in child.iterfind("{*}Point") for axis in "xy")
    return xml.points(child.get("points"), *corners)


def _text(element: Element) -> str:
    """The reading with the lowest index that has any text."""
    readings = sorted(element.iterfind("{*}TextEquiv"), key=lambda e: _index(e) or 0)
    fields = (f for e in readings for n in ("{*}Unicode", "{*}PlainText") for f in e.iterfind(n))
    return next(filter(None, (normal_text("".join(f.itertext())) for f in fields)), "")


def _line(line: Element, words: bool) -> Line:
    text = _text(line) or normal_text(" ".join(map(_text, line.iterfind("{*}Word"))))
    boxed = (Word(_text(w), outline_of(w, "Coords")) for w in line.iterfind("{*}Word") if words)
    own = tuple(word for word in boxed if len(word.polygon) > 1) if words else ()
    return Line(
        line.attrib["id"], outline_of(line, "Coords"), outline_of(line, "Baseline"), text, own
    )


def build(page: Page, date: float) -> Element:
    """A new document for a page whose size is known, dated `date`, a Unix time."""
    root = etree.Element(f"{{{NAMESPACE}}}PcGts", nsmap={None: NAMESPACE})
    metadata = xml.add(root, "Metadata")
    xml.add(metadata, "Creator", "htrkit")
    for name in ("Created", "LastChange"):
        xml.add(metadata, name, datetime.fromtimestamp(date, UTC).isoformat(timespec="seconds"))
    width, height = map(xml.whole, page.size or (0, 0))
    element = xml.add(
        root, "Page", imageFilename=page.image_name, imageWidth=width, imageHeight=height
    )
    if page.frame:
        element.set("custom", f"htrkit {{page:{page.frame + 1};}}")
    if page.border:
        _add_coords(xml.add(element, "Border"), page.border)
    ids = xml.Ids(root, "id")
    line_ids = [ids.new(line.id) for line in page.lines][::-1]
    if page.regions:
        order = xml.add(xml.add(element, "ReadingOrder"), "OrderedGroup", id=ids.new("order"))
    for index, region in enumerate(page.regions):
        name = ids.new(region.id)
        xml.add(order, "RegionRefIndexed", index=str(index), regionRef=name)
        block = xml.add(element, "TextRegion", id=name)
        _add_coords(block, region.outline)
        for line in region.lines:
            child = xml.add(block, "TextLine", id=line_ids.pop())
            box = rectangle(*bounds(line.polygon + line.baseline or ((0, 0),)))
            _add_coords(child, line.polygon if len(line.polygon) > 2 else box)
            if len(line.baseline) > 1:
                xml.add(child, "Baseline", points=xml.points_text(line.baseline))
            _set_text(child, line, ids)
    etree.indent(root)
    return root


def update(root: Element, pages: Sequence[Page]) -> None:
    """Put the recognised lines of `pages` into the tree that they were read from."""
    read(root)
    lines = {line.id: line for page in pages for line in page.lines}
    groups = xml.group_lines(root)
    for element in root.findall(".//{*}TextLine"):
        if (line := lines[element.attrib["id"]]).is_read:
            etree.strip_elements(element, "{*}Word", "{*}TextEquiv")
        elif line.words:  # aligned: the transcript stays as it is, with its alternatives
            etree.strip_elements(element, "{*}Word")
    ids = xml.Ids(root, "id")
    for region, elements in groups.items():
        own = [lines[element.attrib["id"]] for element in elements]
        for element, line in zip(elements, own, strict=True):
            if line.is_read or line.words:
                _set_text(element, line, ids)
                xml.indent(element)
        old = region.findall("{*}TextEquiv")
        if old and any(line.is_read for line in own):
            text = "\n".join(lines[element.attrib["id"]].text for element in _sorted(elements))
            new = _add_text(region, text, None)
            new.tail = old[-1].tail
            old[0].addprevious(new)
            for reading in old:
                region.remove(reading)
        if xml.local_name(region) == "TextRegion" and region.find("{*}Coords") is None:
            # Some editors leave this out, though the schema requires it.
            region.insert(0, _add_coords(region, Region("", (), tuple(own)).outline))


def credit(root: Element, model: str) -> None:
    """Record which model read the page, in the one place that every version has for it."""
    metadata = root.find("{*}Metadata")
    if metadata is None:
        return
    comments = metadata.find("{*}Comments")
    if comments is None:
        comments = xml.add(metadata, "Comments")
        first = ("{*}Creator", "{*}Created", "{*}LastChange")
        metadata.insert(len(list(metadata.iterchildren(*first))), comments)
        xml.indent(metadata)
    if (note := f"Read with htrkit, {model}") not in (comments.text or ""):
        comments.text = f"{comments.text}\n{note}" if comments.text else note


def _is_2010(element: Element) -> bool:
    return bool(re.search("/20(09|10)-", xml.namespace(element)))


def _add_coords(parent: Element, outline: Points) -> Element:
    if not _is_2010(parent):
        return xml.add(parent, "Coords", points=xml.points_text(outline))
    coords = xml.add(parent, "Coords")
    for x, y in outline:
        xml.add(coords, "Point", x=xml.whole(x), y=xml.whole(y))
    return coords


def _add_text(parent: Element, text: str, confidence: float | None) -> Element:
    reading = xml.add(parent, "TextEquiv")
    if _is_2010(parent):
        xml.add(reading, "PlainText", text)
    elif confidence is not None:
        reading.set("conf", f"{confidence:.3f}")
    xml.add(reading, "Unicode", text)
    return reading


def _add_word(parent: Element, name: str, word: Word, wish: str, ids: xml.Ids) -> None:
    element = xml.add(parent, name, id=ids.new(wish))
    _add_coords(element, word.polygon)
    for count, glyph in enumerate(word.glyphs, 1):
        _add_word(element, "Glyph", glyph, f"{element.get('id')}_g{count}", ids)
    if word.text:
        _add_text(element, word.text, word.confidence)


def _set_text(element: Element, line: Line, ids: xml.Ids) -> None:
    kept = element.findall("{*}TextEquiv")
    # The schema puts these after the text.
    later = [e for e in element if xml.local_name(e) in ("TextStyle", "UserDefined", "Labels")]
    for count, word in enumerate(line.words, 1):
        _add_word(element, "Word", word, f"{element.get('id')}_w{count}", ids)
    if not kept and (line.text or line.is_read):
        kept = [_add_text(element, line.text, line.confidence)]
    element.extend(kept + later)
