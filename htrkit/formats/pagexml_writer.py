"""Writing PAGE: a new file, or changed lines into the tree that they were read from."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from lxml import etree

from htrkit.core.page import Author, Line, Page, Points, Region, Word, bounds, rectangle
from htrkit.core.text import moved_position, normal_text, paired_words
from htrkit.formats import pagexml, xml
from htrkit.formats.authorship import Mark
from htrkit.formats.marks import read_marks, write_marks
from htrkit.formats.xml import Element

NAMESPACE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
# Transkribus's tags, such as `person {offset:8; length:9;}`, point into a line's text.
_TEXT_TAG = re.compile(r"\s*[^\s{}]+\s*\{[^{}]*\boffset:\s*(\d{1,9});[^{}]*\}")
_LENGTH = re.compile(r"\blength:\s*(\d{1,9})")
_AFTER_TEXT = "{*}TextStyle", "{*}UserDefined", "{*}Labels"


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
        _set_outline(xml.add(element, "Border"), page.border)
    ids, marks = xml.Ids(root, "id"), dict[str, Mark]()
    line_ids = iter([ids.new(line.id) for line in page.lines])
    if page.regions:
        order = xml.add(xml.add(element, "ReadingOrder"), "OrderedGroup", id=ids.new("order"))
    for index, region in enumerate(page.regions):
        name = ids.new(region.id)
        xml.add(order, "RegionRefIndexed", index=str(index), regionRef=name)
        block = xml.add(element, "TextRegion", id=name)
        _set_outline(block, region.outline)
        for line in region.lines:
            child = _add_line(block, line, next(line_ids), ids)
            if line.author:
                _mark(child, line, marks)
    write_marks(root, marks)
    etree.indent(root)
    return root


def _add_line(region: Element, line: Line, line_id: str, ids: xml.Ids) -> Element:
    element = xml.add(region, "TextLine", id=line_id)
    if line.right_to_left is not None:
        element.set("readingDirection", "right-to-left" if line.right_to_left else "left-to-right")
    box = rectangle(*bounds(line.polygon + line.baseline or ((0, 0),)))
    _set_outline(element, line.polygon if len(line.polygon) > 2 else box)
    if len(line.baseline) > 1:
        xml.add(element, "Baseline", points=xml.points_text(line.baseline))
    for count, word in enumerate(() if line.stale_words else line.words, 1):
        _add_word(element, "Word", word, f"{line_id}_w{count}", ids)
    if line.author:
        _add_text(element, line.text, line.confidence)
    return element


def update(root: Element, old_pages: Sequence[Page], new_pages: Sequence[Page]) -> None:
    """Make the tree that `old_pages` were read from say what `new_pages` do."""
    old_lines = {line.id: line for page in old_pages for line in page.lines}
    lines = {line.id: line for page in new_pages for line in page.lines}
    marks, groups = read_marks(root), xml.group_lines(root)
    changed = {line_id for line_id, line in lines.items() if line != old_lines[line_id]}
    for element in root.findall(".//{*}TextLine"):
        line = lines[element.attrib["id"]]
        if line.id in changed and _is_new_reading(old_lines[line.id], line):
            etree.strip_elements(element, "{*}Word", "{*}TextEquiv")
            xml.set_or_remove(element, "custom", _TEXT_TAG.sub("", element.get("custom", "")))
    ids = xml.Ids(root, "id")
    for region, elements in groups.items():
        members = [lines[element.attrib["id"]] for element in elements]
        for element, line in zip(elements, members, strict=True):
            if line.id in changed:
                _update_line(element, line, old_lines[line.id], ids)
            # An edit that has not been taken in yet must go on showing against its old mark.
            if line.author and not line.stale_words:
                _mark(element, line, marks)
        if any(_has_new_text(old_lines[line.id], line) for line in members):
            ordered = (lines[element.attrib["id"]] for element in pagexml.by_index(elements))
            _replace_region_text(region, "\n".join(line.text for line in ordered))
        if xml.local_name(region) == "TextRegion" and region.find("{*}Coords") is None:
            # Some editors leave this out, though the schema requires it.
            region.insert(0, _set_outline(region, Region("", (), tuple(members)).outline))
    if any(line.is_read for line in lines.values()):
        pagexml.forget_status(root)
    for element, old, new in zip(root.iterfind("{*}Page"), old_pages, new_pages, strict=True):
        if new.image_name != old.image_name:
            element.set("imageFilename", new.image_name)
    write_marks(root, marks)


def _mark(element: Element, line: Line, marks: dict[str, Mark]) -> None:
    """A person's line needs a mark only to tell whether it or one of its words is edited next."""
    word_text = None if line.is_read else pagexml.joined_text(element.findall("{*}Word"))
    if line.origin or (word_text and pagexml.text_of(element)):
        marks[element.attrib["id"]] = Mark.of(line, word_text)


def _is_new_reading(old: Line, new: Line) -> bool:
    return new.is_read and (new.origin, new.text) != (old.origin, old.text)


def _has_new_text(old: Line, new: Line) -> bool:
    return new.text != old.text or (old.stale_words and not new.stale_words)


def _replace_region_text(region: Element, text: str) -> None:
    old = region.findall("{*}TextEquiv")
    if old and pagexml.text_of(region) != normal_text(text):
        new = _add_text(region, text, None)
        new.tail = old[-1].tail
        old[0].addprevious(new)
        for reading in old:
            region.remove(reading)


def _update_line(element: Element, line: Line, old: Line, ids: xml.Ids) -> None:
    """Words that are still there keep their elements, with their tags and styles."""
    corrected = line.author is Author.PERSON and (old.is_read or _has_new_text(old, line))
    stored_text, old_words = pagexml.text_of(element) or "", element.findall("{*}Word")
    if corrected and stored_text != line.text:
        _move_text_tags(element, stored_text, line.text)
    old_texts = [pagexml.text_of(word) or "" for word in old_words]
    partners = paired_words(old_texts, [word.text for word in line.words])
    etree.strip_elements(element, "{*}Word")
    for count, (word, partner) in enumerate(zip(line.words, partners, strict=True), 1):
        if partner is None:
            _add_word(element, "Word", word, f"{line.id}_w{count}", ids)
        else:
            element.append(old_words[partner])
            _update_word(old_words[partner], word, corrected, ids)
    _update_text(element, line.text, line.confidence, corrected)
    xml.indent(element)


def _update_word(element: Element, word: Word, corrected: bool, ids: xml.Ids) -> None:
    _set_outline(element, word.polygon)
    glyphs = element.findall("{*}Glyph")
    if [pagexml.text_of(glyph) for glyph in glyphs] == [glyph.text for glyph in word.glyphs]:
        for child, glyph in zip(glyphs, word.glyphs, strict=True):
            _set_outline(child, glyph.polygon)
    elif not glyphs or pagexml.text_of(element) != word.text:
        etree.strip_elements(element, "{*}Glyph")
        _add_glyphs(element, word, ids)
    _update_text(element, word.text, word.confidence, corrected)


def _update_text(element: Element, text: str, confidence: float | None, corrected: bool) -> None:
    """Other readings stay as they are. The schema wants all of them after the children."""
    reading = pagexml.reading_of(element)
    if reading is None:
        _add_text(element, text, confidence)
    elif pagexml.text_of(element) != text:
        for field in reading.iterchildren("{*}Unicode", "{*}PlainText"):
            field.text = text
        reading.attrib.pop("conf", None)
    elif corrected:
        reading.attrib.pop("conf", None)
    element.extend([*element.findall("{*}TextEquiv"), *element.iterchildren(*_AFTER_TEXT)])


def _move_text_tags(element: Element, old_text: str, new_text: str) -> None:
    def moved(tag: re.Match[str]) -> str:
        length = _LENGTH.search(tag[0])
        start = moved_position(old_text, new_text, int(tag[1]))
        end = moved_position(old_text, new_text, int(tag[1]) + (int(length[1]) if length else 0))
        shifted = re.sub(r"\boffset:\s*\d+", f"offset:{start}", tag[0])
        return _LENGTH.sub(f"length:{end - start}", shifted)

    xml.set_or_remove(element, "custom", _TEXT_TAG.sub(moved, element.get("custom", "")))


def _set_outline(parent: Element, outline: Points) -> Element:
    coords = parent.find("{*}Coords") if len(parent) else None
    if coords is None:
        coords = xml.add(parent, "Coords")
    if xml.is_page_2010(parent):
        coords.clear(keep_tail=True)
        for x, y in outline:
            xml.add(coords, "Point", x=xml.whole(x), y=xml.whole(y))
    else:
        coords.set("points", xml.points_text(outline))
    return coords


def _add_text(parent: Element, text: str, confidence: float | None) -> Element:
    reading = xml.add(parent, "TextEquiv")
    if xml.is_page_2010(parent):
        xml.add(reading, "PlainText", text)
    elif confidence is not None:
        reading.set("conf", f"{confidence:.3f}")
    xml.add(reading, "Unicode", text)
    return reading


def _add_glyphs(element: Element, word: Word, ids: xml.Ids) -> None:
    for count, glyph in enumerate(word.glyphs, 1):
        _add_word(element, "Glyph", glyph, f"{element.get('id')}_g{count}", ids)


def _add_word(parent: Element, name: str, word: Word, wish: str, ids: xml.Ids) -> None:
    element = xml.add(parent, name, id=ids.new(wish))
    _set_outline(element, word.polygon)
    _add_glyphs(element, word, ids)
    if word.text:
        _add_text(element, word.text, word.confidence)
