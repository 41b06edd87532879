"""Where PAGE and ALTO files keep the marks that say who wrote their lines.

A PAGE line has its mark in `custom`. ALTO and PAGE 2010 allow no such attribute, so there the
marks are listed by line id: in a processing step, and in the metadata's comments.
"""

import re
from collections.abc import Mapping

from htrkit.core.page import Author
from htrkit.formats import notes, xml
from htrkit.formats.authorship import Mark
from htrkit.formats.xml import Element

_MARK = re.compile(r"\s*htrkit\s*\{\s*((?:\w+:\s*\w+;\s*)+)\}")
_LISTED = re.compile(r"line (.+?) (htrkit \{.*\})")


def _parsed(text: str) -> Mark | None:
    found = _MARK.search(text)
    fields = dict(re.findall(r"(\w+):\s*(\w+);", found[1])) if found else {}
    if "text" not in fields:
        return None
    known = fields.get("by") in set(Author)
    author = Author(fields["by"]) if known else Author.UNKNOWN  # a later release may add kinds
    return Mark(author, fields["text"], fields.get("model", ""), fields.get("words", ""))


def _formatted(mark: Mark) -> str:
    fields = {"by": mark.author, "model": mark.model, "text": mark.text, "words": mark.words}
    return "htrkit {" + " ".join(f"{key}:{value};" for key, value in fields.items() if value) + "}"


def _are_listed(root: Element) -> bool:
    return xml.is_alto(root) or xml.is_page_2010(root)


def read_marks(root: Element) -> dict[str, Mark]:
    """By line id. The lines' ids must be settled."""
    if _are_listed(root):
        entries = (_LISTED.fullmatch(note) for note in notes.read_notes(root))
        texts = {entry[1]: entry[2] for entry in entries if entry}
    else:
        texts = {line.attrib["id"]: line.get("custom", "") for line in root.iter("{*}TextLine")}
    return {line_id: mark for line_id, text in texts.items() if (mark := _parsed(text))}


def write_marks(root: Element, marks: Mapping[str, Mark]) -> None:
    """These take the place of all earlier marks."""
    if _are_listed(root):
        entries = [f"line {line_id} {_formatted(mark)}" for line_id, mark in marks.items()]
        notes.replace_notes(root, _LISTED, entries)
        return
    for line in root.iter("{*}TextLine"):
        custom = _MARK.sub("", line.get("custom", ""))
        if mark := marks.get(line.attrib["id"]):
            line.set("custom", f"{custom} {_formatted(mark)}".strip())
        elif custom != line.get("custom", ""):
            xml.set_or_remove(line, "custom", custom.strip())
