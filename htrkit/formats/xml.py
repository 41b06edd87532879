"""What PAGE and ALTO share: safe parsing, coordinates and ids."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from htrkit.core.errors import HtrError
from htrkit.core.files import naming
from htrkit.core.page import Points
from htrkit.core.text import unique

Element: TypeAlias = etree._Element
MAX_XML_BYTES = 100_000_000
MAX_COORDINATE = 1e7


def read_content(path: Path) -> bytes:
    with naming(path), open(path, "rb") as file:
        content = file.read(MAX_XML_BYTES + 1)
    if len(content) > MAX_XML_BYTES:
        raise HtrError(f"larger than the limit of {MAX_XML_BYTES // 10**6} MB for XML", path=path)
    return content


def parse(path: Path, content: bytes | None = None) -> Element:
    """The root of a file, or of its `content`. Nothing is fetched and no entity is expanded."""
    if content is None:
        content = read_content(path)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise HtrError(f"broken XML: {error.msg}", path=path, line=error.lineno) from error
    dtd = root.getroottree().docinfo.internalDTD
    if dtd is not None and (dtd.entities() or next(root.iter(etree.Entity), None) is not None):
        raise HtrError("uses XML entities", path=path, fix="write the characters themselves")
    return root


def starts(path: Path) -> Iterator[Element]:
    """Each element as it opens, so that a caller need not read the whole file."""
    try:
        with naming(path), open(path, "rb") as file:
            for _, element in etree.iterparse(file, ("start",), resolve_entities=False):
                yield element
    except etree.XMLSyntaxError as error:
        raise HtrError(f"broken XML: {error.msg}", path=path) from error


def serialize(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), xml_declaration=True, encoding="UTF-8") + b"\n"


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def is_alto(root: Element) -> bool:
    return local_name(root) == "alto"


def is_alto_4(element: Element) -> bool:
    return bool(re.search(r"v[4-9].*\}", element.tag))


def is_page_2010(element: Element) -> bool:
    return "/2010-" in element.tag or "/2009-" in element.tag


def inherited(element: Element, attribute: str) -> str | None:
    """The attribute's value on the element, or else on its nearest ancestor that has it."""
    values = (each.get(attribute) for each in (element, *element.iterancestors()))
    return next(filter(None, values), None)


def set_or_remove(element: Element, attribute: str, value: str) -> None:
    if value := value.strip():
        element.set(attribute, value)
    else:
        element.attrib.pop(attribute, None)


def add(parent: Element, name: str, text: str | None = None, **attributes: str) -> Element:
    """Append a child in the parent's namespace."""
    child = etree.SubElement(parent, parent.tag.removesuffix(local_name(parent)) + name, attributes)
    child.text = text
    return child


def indent(element: Element) -> None:
    """Lay out an element whose children changed, at the depth that it has in its file."""
    previous, parent = element.getprevious(), element.getparent()
    before = previous.tail if previous is not None else None if parent is None else parent.text
    depth = len(list(element.iterancestors()))
    margin = (before or "").rpartition("\n")[2]
    step = margin[: len(margin) // max(depth, 1)]
    etree.indent(element, space=step if step.isspace() else "  ", level=depth)


def numbers(*texts: str | None) -> list[float]:
    """The numbers in attribute values; none at all if one is not a usable number."""
    try:
        values = list(map(float, " ".join(filter(None, texts)).replace(",", " ").split()))
    except ValueError:
        return []
    return values if all(map(MAX_COORDINATE.__gt__, map(abs, values))) else []


def points(*texts: str | None) -> Points:
    values = numbers(*texts)
    return () if len(values) % 2 else tuple(zip(values[::2], values[1::2], strict=True))


def probability(text: str | None) -> float | None:
    values = numbers(text)
    return values[0] if len(values) == 1 and 0 <= values[0] <= 1 else None


def size(width: str | None, height: str | None) -> tuple[float, float] | None:
    values = numbers(width, height)
    return (values[0], values[1]) if len(values) == 2 and min(values) > 0 else None


def whole(value: float) -> str:
    """A coordinate as the schemas want it: an integer, not negative."""
    return str(max(0, round(value)))


def points_text(outline: Points, between: str = ",") -> str:
    return " ".join(f"{whole(x)}{between}{whole(y)}" for x, y in outline)


class Ids:
    """Hands out XML ids that no element of a document has."""

    def __init__(self, root: Element, attribute: str) -> None:
        self.attribute = attribute
        self.taken = {i.casefold() for e in root.iter("*") if (i := e.get(attribute))}

    def new(self, wish: str) -> str:
        name = re.sub(r"[^\w.-]", "_", wish)
        return unique(name if re.match(r"[^\W\d]", name) else f"_{name}", self.taken)

    def settle(self, elements: Iterable[Element], prefix: str) -> None:
        """Give an id to each element that has none, or has that of an earlier one."""
        seen: set[str] = set()
        for count, element in enumerate(elements, 1):
            name = element.get(self.attribute)
            if not name or name in seen:
                name = self.new(name or f"{prefix}{count}")
                element.set(self.attribute, name)
            seen.add(name)


def settle_line_ids(root: Element) -> None:
    Ids(root, "ID" if is_alto(root) else "id").settle(root.iter("{*}TextLine"), "line")


def group_lines(page: Element) -> dict[Element, list[Element]]:
    """The `TextLine`s of each element that holds some, in the order of the file."""
    groups: dict[Element, list[Element]] = {}
    for line in page.iter("{*}TextLine"):
        groups.setdefault(next(line.iterancestors()), []).append(line)
    return groups


def in_order(regions: Iterable[Element], order: list[str], attribute: str) -> list[Element]:
    """Regions by the place in `order` of their id or an ancestor's; the unlisted come last."""
    ranks = {name: rank for rank, name in enumerate(order)}

    def rank(region: Element) -> int:
        names = (element.get(attribute) for element in (region, *region.iterancestors()))
        return next((ranks[name] for name in names if name in ranks), len(order))

    return sorted(regions, key=rank)
