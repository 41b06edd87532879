"""ALTO, versions 1 to 4."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lxml import etree

from htrkit.core.errors import HtrError
from htrkit.core.page import Line, Page, Points, Region, Word, bounds, rectangle
from htrkit.core.text import normal_text
from htrkit.formats import xml
from htrkit.formats.xml import Element

NAMESPACE = "http://www.loc.gov/standards/alto/ns-v4#"
_PAGE = "page within the file"


def read(root: Element, words: bool = False) -> list[Page]:
    """The pages of an `alto` tree, whose lines are given unique ids where they lack them."""
    xml.Ids(root, "ID").settle(root.iter("{*}TextLine"), "line")
    image = root.findtext("{*}Description/{*}sourceImageInformation/{*}fileName") or ""
    order = [name for ref in root.iter("{*}ElementRef") for name in ref.get("REF", "").split()]
    pages = [_page(page, image.strip(), order, words) for page in root.iter("{*}Page")]
    frame = root.findtext(
        f"{{*}}Description//{{*}}fileIdentifier[@fileIdentifierLocation='{_PAGE}']"
    )
    if frame and re.fullmatch(r"[1-9]\d{0,8}", frame):
        pages = [replace(page, frame=int(frame) - 1 + i) for i, page in enumerate(pages)]
    unit = (root.findtext("{*}Description/{*}MeasurementUnit") or "pixel").strip()
    if unit != "pixel" and not all(page.size for page in pages):
        raise HtrError(f"measures in {unit}, but gives no page size to scale that to the image")
    return pages


def _page(page: Element, image: str, order: list[str], words: bool) -> Page:
    groups = xml.group_lines(page)
    # A reading order may name blocks or lines: a block then takes the place of its first line.
    blocks = {line.get("ID"): b.get("ID", "") for b, lines in groups.items() for line in lines}
    block_order = list(dict.fromkeys(blocks.get(name, name) for name in order))
    regions = tuple(
        Region(
            block.get("ID", "block"),
            _outline(block),
            tuple(_line(line, words) for line in xml.in_order(groups[block], order, "ID")),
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


def _line(line: Element, words: bool) -> Line:
    text = "".join(
        " " * (xml.local_name(part) == "String") + part.get("CONTENT", "")
        for part in line.iterchildren("{*}String", "{*}HYP")
    )
    # Before ALTO 4.2 a baseline is one height, which says nothing about slope.
    baseline = xml.points(line.get("BASELINE"))
    strings = line.findall("{*}String") if words else []
    own = [Word(normal_text(s.get("CONTENT", "")), _outline(s)) for s in strings]
    # Some programs put a whole line into one String.
    own = [word for word in own if word.polygon and (len(own) > 1 or " " not in word.text)]
    own = own if len(own) > 1 or text.strip() else []
    return Line(line.attrib["ID"], _outline(line), baseline, normal_text(text), tuple(own))


def build(page: Page) -> Element:
    """A new ALTO 4.2 document for a page whose size is known."""
    root = etree.Element(f"{{{NAMESPACE}}}alto", nsmap={None: NAMESPACE})
    ids = xml.Ids(root, "ID")
    line_ids = [ids.new(line.id) for line in page.lines][::-1]
    description = xml.add(root, "Description")
    xml.add(description, "MeasurementUnit", "pixel")
    image = xml.add(description, "sourceImageInformation")
    xml.add(image, "fileName", page.image_name)
    if page.frame:
        xml.add(image, "fileIdentifier", str(page.frame + 1), fileIdentifierLocation=_PAGE)
    step = xml.add(description, "Processing", ID=ids.new("processing"))
    xml.add(xml.add(step, "processingSoftware"), "softwareName", "htrkit")
    whole_page = _box(rectangle(0, 0, *(page.size or (0, 0))))
    element = xml.add(xml.add(root, "Layout"), "Page", ID=ids.new("page"))
    element.set("PHYSICAL_IMG_NR", str(page.frame + 1))
    element.attrib.update({name: whole_page[name] for name in ("WIDTH", "HEIGHT")})
    space = xml.add(element, "PrintSpace", **(_box(page.border) if page.border else whole_page))
    for region in page.regions:
        block = _add_shape(space, "TextBlock", ids.new(region.id), region.outline)
        for line in region.lines:
            child = _add_shape(block, "TextLine", line_ids.pop(), line.polygon or line.baseline)
            if len(line.baseline) > 1:
                child.set("BASELINE", xml.points_text(line.baseline, " "))
            _set_text(child, line, ids)
    etree.indent(root)
    return root


def update(root: Element, pages: Sequence[Page]) -> None:
    """Put the recognised lines of `pages` into the tree that they were read from."""
    read(root)
    lines = {line.id: line for p in pages for line in p.lines if line.is_read or line.words}
    changed = [element for element in root.iter("{*}TextLine") if element.get("ID") in lines]
    for element in changed:
        etree.strip_elements(element, "{*}String", "{*}SP", "{*}HYP")
    ids = xml.Ids(root, "ID")
    for element in changed:
        _set_text(element, lines[element.attrib["ID"]], ids)
        xml.indent(element)


def credit(root: Element, model: str) -> None:
    """Record which model read the page, as a step of its processing."""
    description = root.find("{*}Description")
    if description is None:
        root.insert(0, description := xml.add(root, "Description"))
        xml.add(description, "MeasurementUnit", "pixel")
    if any(element.text == model for element in description.iter("{*}processingStepSettings")):
        return
    name = xml.Ids(root, "ID").new("recognition")
    if _is_version_4(root):
        step = xml.add(description, "Processing", ID=name)
    else:
        step = xml.add(xml.add(description, "OCRProcessing", ID=name), "ocrProcessingStep")
    xml.add(step, "processingStepSettings", model)
    xml.add(xml.add(step, "processingSoftware"), "softwareName", "htrkit")
    xml.indent(description)


def _is_version_4(element: Element) -> bool:
    return bool(re.search("v[4-9]", xml.namespace(element)))


def _box(outline: Points) -> dict[str, str]:
    left, top, right, bottom = (max(0, round(v)) for v in bounds(outline or ((0, 0),)))
    box = {"HPOS": left, "VPOS": top, "WIDTH": right - left, "HEIGHT": bottom - top}
    return {name: str(value) for name, value in box.items()}


def _add_shape(parent: Element, name: str, identifier: str, outline: Points) -> Element:
    element = xml.add(parent, name, ID=identifier, **_box(outline))
    if len(outline) > 2:
        xml.add(xml.add(element, "Shape"), "Polygon", POINTS=xml.points_text(outline, " "))
    return element


def _set_text(element: Element, line: Line, ids: xml.Ids) -> None:
    if not line.words:  # the schema wants at least one String
        xml.add(element, "String", CONTENT=line.text, **_box(line.polygon))
    has_glyphs = _is_version_4(element)
    for count, word in enumerate(line.words, 1):
        if count > 1:
            xml.add(element, "SP")
        name = ids.new(f"{element.get('ID')}_w{count}")
        string = xml.add(element, "String", ID=name, CONTENT=word.text, **_box(word.polygon))
        _set_confidence(string, "WC", word)
        for glyph in word.glyphs if has_glyphs else ():
            if len(glyph.text) == 1:
                child = xml.add(string, "Glyph", CONTENT=glyph.text, **_box(glyph.polygon))
                _set_confidence(child, "GC", glyph)


def _set_confidence(element: Element, attribute: str, word: Word) -> None:
    if word.confidence is not None:
        element.set(attribute, f"{word.confidence:.3f}")
