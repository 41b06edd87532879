"""Running text for a language model, from plain text, tables or pages."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.page import Author
from htrkit.core.text import normal_text, reorder, spell, unspell
from htrkit.core.transcript import SPACE
from htrkit.formats.documents import find_sources, read_document
from htrkit.formats.tables import table_lines


def _file_lines(path: Path, ids: bool | None) -> list[str]:
    rows = [fields for line in table_lines(path) if (fields := line.split())]
    entries = [row for row in rows if not row[0].startswith("#")]
    spelled = any(SPACE in row for row in entries)
    if ids is None:  # an id holds a digit or a full stop inside it; hardly any first word does
        marked = (any(c.isdigit() or c == "." for c in row[0].rstrip(".")) for row in entries)
        ids = spelled or (bool(entries) and all(marked))
    join = unspell if spelled else lambda fields: normal_text(" ".join(fields))
    return [join(row[1:]) for row in entries] if ids else [join(row) for row in rows]


def _texts(path: Path, ids: bool | None, failures: Failures) -> Iterator[str]:
    plain = sorted(path.glob("*.txt")) if path.is_dir() and not any(path.rglob("*.xml")) else []
    if plain or (not path.is_dir() and path.suffix.lower() != ".xml"):
        for file in plain or [path]:
            yield from _file_lines(file, ids)
        return
    passed_over = 0
    for source in find_sources([path], failures):
        try:
            document = read_document(source)
        except HtrError as error:
            failures.add(error)
            continue
        for page in document.pages if document else ():
            for line in page.lines:
                if line.author is Author.PERSON:
                    yield line.text
                elif line.text:
                    passed_over += 1
    if passed_over:
        log.warning("%s: %d lines are left out: they are, or may be, a model's", path, passed_over)


def read_texts(paths: Iterable[Path], failures: Failures, ids: bool | None = None) -> Iterator[str]:
    """Each line's text. Of pages, only people's lines are taken.

    `ids` says whether the rows of text files start with an id; None judges each file.
    """
    for path in paths:
        try:
            yield from filter(None, _texts(path, ids, failures))
        except HtrError as error:
            failures.add(error)


def in_image_order(text: str) -> list[str]:
    return [symbol for _, symbol in reorder(spell(text))]


def read_corpus(
    paths: Iterable[Path], failures: Failures, ids: bool | None = None
) -> Iterator[list[str]]:
    """Each line's symbols, in the order that they have on an image."""
    return map(in_image_order, read_texts(paths, failures, ids))
