"""Giving marks to the results of htrkit 0.3.0 and before, which had none.

Its record of a file has what it read in each line, which settles who wrote what is there now.
For a line that is not in a record, only its words and confidences can tell. What they leave in
doubt is marked as unknown: a search and replace, for one, changes a line and its words alike.
"""

import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from htrkit.core.page import Author, Line
from htrkit.core.text import normal_text, safe_name
from htrkit.formats import alto, notes, pagexml, xml
from htrkit.formats.authorship import Mark, digest
from htrkit.formats.marks import read_marks, write_marks
from htrkit.formats.xml import Element

RECORDS = ".htrkit"


class _Reading(NamedTuple):
    text: str
    confidence: float


class _Record(NamedTuple):
    """`readings` are by line id, as in a table. They cover the last run only.

    `layout` is the XML file that the result was made from, if that was another.
    """

    readings: dict[str, _Reading]
    untouched: bool = False
    layout: Path | None = None


def _record(path: Path, content: bytes) -> _Record:
    """An empty one if it is missing or of no use."""
    page = re.compile(rf"^{re.escape(safe_name(path.stem))}(_p\d+)?\.")
    try:
        record = json.loads((path.parent / RECORDS / f"{path.name}.json").read_bytes())
        if record["version"] == 1:
            command, _, source = record["origin"].partition(" ")
            readings = {
                page.sub("", key): _Reading(normal_text(text), float(confidence))
                for rows in (record["rows"] if command == "transcribe" else ())
                for confidence, key, text in rows
            }
            written = record["files"].get(path.name) if command == "transcribe" else None
            from_layout = source.lower().endswith(".xml") and source != path.name
            layout = path.parent / source if from_layout else None
            return _Record(readings, written == hashlib.sha256(content).hexdigest(), layout)
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        pass
    return _Record({})


def _alto_mark(line: Element, record: _Record, model: str) -> Mark | None:
    if reading := record.readings.get(safe_name(line.attrib["ID"])):
        return Mark(Author.MODEL, digest(reading.text), model)
    strings = line.findall("{*}String")
    if any(string.get("WC") for string in strings):
        return Mark(Author.UNKNOWN, digest(alto.text_of(strings)))
    return None


def _page_mark(line: Element, record: _Record, model: str) -> Mark | None:
    """A model's mark is for what it read, so that a correction shows against it."""
    confidence, words = pagexml.confidence_of(line), line.findall("{*}Word")
    reading = record.readings.get(safe_name(line.attrib["id"]))
    if reading and (confidence is None or abs(confidence - reading.confidence) < 0.001):
        return Mark(Author.MODEL, digest(reading.text), model)
    if confidence is None and not (words and xml.is_page_2010(line)):
        return None
    text, word_text = pagexml.text_of(line) or "", pagexml.joined_text(words)
    if word_text is None:  # it gave words to every line in which it read anything
        return None if text else Mark(Author.MODEL, digest(""), model)
    numbered = all(w.get("id") == f"{line.get('id')}_w{n}" for n, w in enumerate(words, 1))
    if text == word_text:
        if record.untouched and numbered and confidence is not None:
            return Mark(Author.MODEL, digest(text), model)
        return Mark(Author.UNKNOWN, digest(text))
    # Either the line or a word was corrected. The model wrote one word for each in its text.
    if confidence is not None and None in map(pagexml.confidence_of, words):
        return Mark(Author.MODEL, digest(text), model)
    if len(text.split()) != len(words):
        return Mark(Author.MODEL, digest(word_text if numbered else text), model)
    return Mark(Author.UNKNOWN, digest(text), words=digest(word_text))


def _inherited_mark(element: Element, original: Line | None) -> Mark | None:
    """For text that was copied into the other format, which lost all trace of who had read it."""
    if original is None or original.author not in (Author.MODEL, Author.UNKNOWN):
        return None
    text = pagexml.text_of(element) or alto.text_of(element.findall("{*}String"))
    if text == original.text:
        return Mark.of(original)
    return Mark(Author.UNKNOWN, digest(text)) if text else None


def _is_built_by_htrkit(root: Element) -> bool:
    if xml.is_alto(root):
        step = "{*}Description/{*}Processing[@ID='processing']"
        return root.findtext(step + "/{*}processingSoftware/{*}softwareName") == "htrkit"
    return root.findtext("{*}Metadata/{*}Creator") == "htrkit"


def migrate(
    root: Element, path: Path, content: bytes, lines_in: Callable[[Path], dict[str, Line]]
) -> bool:
    """Add the marks to the tree, if it is such a result. The file is not changed.

    `lines_in` gives another file's lines by id.
    """
    credits = [found for note in notes.read_notes(root) if (found := notes.CREDIT.fullmatch(note))]
    built = _is_built_by_htrkit(root)
    if not (credits or built) or read_marks(root):
        return False
    record, marks = _record(path, content), {}
    originals = lines_in(record.layout) if built and record.layout else {}
    attribute, mark_of = ("ID", _alto_mark) if xml.is_alto(root) else ("id", _page_mark)
    for line in root.iter("{*}TextLine"):
        mark = mark_of(line, record, credits[-1][2]) if credits else None
        if mark := mark or _inherited_mark(line, originals.get(line.attrib[attribute])):
            marks[line.attrib[attribute]] = mark
            if not built:  # an input that a person had checked went on saying so of the new text
                line.attrib.pop("CS", None)
                pagexml.forget_status(root)
    write_marks(root, marks)
    return bool(marks)
