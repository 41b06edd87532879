"""Writing ALTO: a new file, or changed lines into the tree that they were read from."""

from collections.abc import Sequence
from itertools import islice, pairwise

from lxml import etree

from htrkit.core.page import Author, Line, Page, Points, Word, bounds, rectangle
from htrkit.core.text import normal_text
from htrkit.formats import alto, notes, xml
from htrkit.formats.authorship import Mark
from htrkit.formats.marks import read_marks, write_marks
from htrkit.formats.xml import Element

NAMESPACE = "http://www.loc.gov/standards/alto/ns-v4#"
_OF_THE_WHOLE_STRING = "ID", "CONTENT", "CC", "SUBS_TYPE", "SUBS_CONTENT"


def build(page: Page) -> Element:
    """A new ALTO 4.2 document for a page whose size is known."""
    root = etree.Element(f"{{{NAMESPACE}}}alto", nsmap={None: NAMESPACE})
    image = _set_image_name(root, page.image_name)
    if page.frame:
        xml.add(image, "fileIdentifier", str(page.frame + 1), fileIdentifierLocation=alto.FRAME)
    notes.add_alto_step(root)
    ids, marks = xml.Ids(root, "ID"), {}
    line_ids = iter([ids.new(line.id) for line in page.lines])
    whole_page = _box(rectangle(0, 0, *(page.size or (0, 0))))
    element = xml.add(xml.add(root, "Layout"), "Page", ID=ids.new("page"))
    element.set("PHYSICAL_IMG_NR", str(page.frame + 1))
    element.attrib.update({name: whole_page[name] for name in ("WIDTH", "HEIGHT")})
    space = xml.add(element, "PrintSpace", **(_box(page.border) if page.border else whole_page))
    for region in page.regions:
        block = _add_shape(space, "TextBlock", ids.new(region.id), region.outline)
        for line in region.lines:
            child = _add_shape(block, "TextLine", next(line_ids), line.polygon or line.baseline)
            if len(line.baseline) > 1:
                child.set("BASELINE", xml.points_text(line.baseline, " "))
            _add_strings(child, line, ids)
            if line.origin or (line.text and line.words):
                marks[child.attrib["ID"]] = Mark.of(line)
    write_marks(root, marks)
    etree.indent(root)
    return root


def update(root: Element, old_pages: Sequence[Page], new_pages: Sequence[Page]) -> None:
    """Make the tree that `old_pages` were read from say what `new_pages` do."""
    old_lines = {line.id: line for page in old_pages for line in page.lines}
    lines = {line.id: line for page in new_pages for line in page.lines}
    marks, changed = read_marks(root), []
    for element in root.findall(".//{*}TextLine"):
        line, old = lines[element.attrib["ID"]], old_lines[element.attrib["ID"]]
        if line.text != old.text or (line.is_read and line.origin != old.origin):
            etree.strip_elements(element, "{*}String", "{*}SP", "{*}HYP")
        if line.is_read:
            element.attrib.pop("CS", None)
        if line != old:
            changed.append((element, line, old))
        if line.author and not line.stale_words and (line.origin or line != old):
            marks[line.id] = Mark.of(line)
    ids = xml.Ids(root, "ID")
    for element, line, old in changed:
        if element.find("{*}String") is None:
            _add_strings(element, line, ids)
        else:
            corrected = line.author is Author.PERSON and (old.stale_words or old.is_read)
            _update_strings(element, line, corrected, ids)
        xml.indent(element)
    if new_pages[0].image_name != old_pages[0].image_name:
        _set_image_name(root, new_pages[0].image_name)
    write_marks(root, marks)


def _set_image_name(root: Element, name: str) -> Element:
    description = notes.alto_description(root)
    image = description.find("{*}sourceImageInformation")
    if image is None:
        place = len(description.findall("{*}MeasurementUnit"))
        description.insert(place, image := xml.add(description, "sourceImageInformation"))
    if image.find("{*}fileName") is None:
        image.insert(0, xml.add(image, "fileName"))
    image.find("{*}fileName").text = name
    return image


def _box(outline: Points) -> dict[str, str]:
    left, top, right, bottom = (max(0, round(v)) for v in bounds(outline or ((0, 0),)))
    box = {"HPOS": left, "VPOS": top, "WIDTH": right - left, "HEIGHT": bottom - top}
    return {name: str(value) for name, value in box.items()}


def _add_shape(parent: Element, name: str, identifier: str, outline: Points) -> Element:
    element = xml.add(parent, name, ID=identifier, **_box(outline))
    if len(outline) > 2:
        xml.add(xml.add(element, "Shape"), "Polygon", POINTS=xml.points_text(outline, " "))
    return element


def _add_strings(element: Element, line: Line, ids: xml.Ids) -> None:
    words = () if line.stale_words else line.words
    if line.text and not any(word.text for word in words):
        words = ()
    if not words:  # the schema wants at least one String
        xml.add(element, "String", CONTENT=line.text, **_box(line.polygon))
    for count, word in enumerate(words, 1):
        if count > 1:
            xml.add(element, "SP")
        name = ids.new(f"{element.get('ID')}_w{count}")
        string = xml.add(element, "String", ID=name, CONTENT=word.text, **_box(word.polygon))
        _set_confidence(string, "WC", word)
        _add_glyphs(string, word.glyphs)


def _add_glyphs(string: Element, glyphs: Sequence[Word]) -> None:
    for glyph in glyphs if xml.is_alto_4(string) else ():
        if len(glyph.text) == 1:
            child = xml.add(string, "Glyph", CONTENT=glyph.text, **_box(glyph.polygon))
            _set_confidence(child, "GC", glyph)


def _set_confidence(element: Element, attribute: str, word: Word) -> None:
    if word.confidence is not None:
        element.set(attribute, f"{word.confidence:.3f}")


def _update_strings(element: Element, line: Line, corrected: bool, ids: xml.Ids) -> None:
    """The text is the same, so only boxes change; and confidences, if a person corrected it."""
    words = iter(line.words)
    for string in alto.strings_of(element, line.text):
        if corrected:
            string.attrib.pop("WC", None)
            string.attrib.pop("CC", None)
        parts = normal_text(string.get("CONTENT", "")).split()
        placed = list(islice(words, len(parts)))
        if len(placed) == len(parts):
            for part, word in zip(_split(string, parts, ids), placed, strict=False):
                _move_string(part, word, corrected)
    _fit_spaces_and_hyphen(element)


def _split(string: Element, parts: Sequence[str], ids: xml.Ids) -> list[Element]:
    """A String for each word in one that holds several. They share its style and its tags."""
    strings, line = [string], string.getparent()
    shared = {k: v for k, v in string.attrib.items() if k not in _OF_THE_WHOLE_STRING}
    for part in parts[1:]:
        name = ids.new(f"{string.get('ID') or line.get('ID')}_w{len(strings) + 1}")
        strings[-1].addnext(space := xml.add(line, "SP"))
        strings.append(xml.add(line, "String", **shared, ID=name, CONTENT=part))
        space.addnext(strings[-1])
    if len(parts) > 1:
        string.set("CONTENT", parts[0])
        string.attrib.pop("CC", None)
        etree.strip_elements(string, "{*}Glyph")
        if string.get("SUBS_TYPE") == "HypPart1":  # it speaks of the line's last word
            for name in ("SUBS_TYPE", "SUBS_CONTENT"):
                xml.set_or_remove(strings[-1], name, string.attrib.pop(name, ""))
    return strings


def _move_string(string: Element, word: Word, corrected: bool) -> None:
    _move(string, word.polygon)
    text, glyphs = normal_text(string.get("CONTENT", "")), string.findall("{*}Glyph")
    placed = word.glyphs[: len(text)]  # a hyphen has an element of its own
    if [glyph.get("CONTENT") for glyph in glyphs] == [glyph.text for glyph in placed]:
        for child, glyph in zip(glyphs, placed, strict=True):
            _move(child, glyph.polygon)
    elif corrected or not glyphs:
        etree.strip_elements(string, "{*}Glyph")
        _add_glyphs(string, placed)


def _move(element: Element, outline: Points) -> None:
    element.attrib.update(_box(outline))
    for polygon in element.iterfind("{*}Shape/{*}Polygon"):
        polygon.set("POINTS", xml.points_text(outline, " "))


def _fit_spaces_and_hyphen(line: Element) -> None:
    """Those that say where they are follow the Strings beside them."""
    for string, after in pairwise(line.iterchildren("{*}String", "{*}SP", "{*}HYP")):
        box = xml.numbers(string.get("HPOS"), string.get("WIDTH"))
        if xml.local_name(string) != "String" or len(box) < 2 or not after.get("HPOS"):
            continue
        left, width = box
        if xml.local_name(after) == "HYP":  # the word's box took it in
            width -= min([width / 2, *xml.numbers(after.get("WIDTH"))])
            string.set("WIDTH", xml.whole(width))
            after.set("HPOS", xml.whole(left + width))
        elif xml.local_name(after) == "SP" and (following := after.getnext()) is not None:
            starts = xml.numbers(following.get("HPOS"))
            if starts and starts[0] >= left + width:
                after.set("HPOS", xml.whole(left + width))
                after.set("WIDTH", xml.whole(starts[0] - left - width))
