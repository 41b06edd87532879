"""Giving marks to the results of htrkit 0.3.0 and before, which had none.

Its record of a file has what it read in each line, which settles who wrote what is there now.
For a line that is not in a record, only its words and confidences can tell. What they leave in
doubt is marked as unknown: a search and replace, for one, changes a line and its words alike.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import NamedTuple

from htrkit.core.page import Author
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
    """`readings` are by line id, as in a table. They cover the last run only."""

    readings: dict[str, _Reading]
    untouched: bool


def _record(path: Path, content: bytes) -> _Record:
    """An empty one if it is missing or of no use."""
    page = re.compile(rf"^{re.escape(safe_name(path.stem))}(_p\d+)?\.")
    try:
        record = json.loads((path.parent / RECORDS / f"{path.name}.json").read_bytes())
        if record["version"] == 1 and record["origin"].startswith("transcribe "):
            readings = {
                page.sub("", key): _Reading(normal_text(text), float(confidence))
                for rows in record["rows"]
                for confidence, key, text in rows
            }
            untouched = record["files"].get(path.name) == hashlib.sha256(content).hexdigest()
            return _Record(readings, untouched)
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        pass
    return _Record({}, False)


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


def migrate(root: Element, path: Path, content: bytes) -> bool:
    """Add the marks to the tree, if it is such a result. The file is not changed."""
    credits = [found for note in notes.read_notes(root) if (found := notes.CREDIT.fullmatch(note))]
    if not credits or read_marks(root):
        return False
    record, marks = _record(path, content), {}
    attribute, mark_of = ("ID", _alto_mark) if xml.is_alto(root) else ("id", _page_mark)
    for line in root.iter("{*}TextLine"):
        if mark := mark_of(line, record, credits[-1][2]):
            marks[line.attrib[attribute]] = mark
            line.attrib.pop("CS", None)
    if marks:  # a page that a person had checked went on saying so of the model's text
        pagexml.forget_status(root)
    write_marks(root, marks)
    return bool(marks)
