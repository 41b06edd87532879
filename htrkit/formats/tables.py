"""Text tables, lists, symbol tables and segmentation rows."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from htrkit.core.errors import HtrError, log
from htrkit.core.files import text_lines
from htrkit.core.text import nfc, safe_name
from htrkit.core.transcript import BLANK
from htrkit.formats import spreadsheets

# Not `str.split`: a no-break space can be a symbol.
FIELD = re.compile(r"[^ \t]+")
# An id, perhaps confidences, and the boxes.
_SEGMENTATION_ROW = r"(.+?)[ \t](?:[01]\.\d\d[ \t]|\[[\d.', ]*\][ \t])?(\[(?:\(.*|\]))"
_ENDING = re.compile(r"\.(jpe?g|png|tiff?|jp2|bmp|p[bgp]m|xml)$", re.IGNORECASE)


class Segment(NamedTuple):
    """A word or a symbol, and its corners on a line image: from 1, with both ends included."""

    text: str
    left: int
    top: int
    right: int
    bottom: int


class Row(NamedTuple):
    number: int
    id: str
    tokens: list[str]


def _content(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        line = line.lstrip().rstrip(" \t\r\n")
        if line and not line.startswith("#"):
            yield number, line


def read_list(path: Path) -> Iterator[str]:
    """One name a line. Blank lines and `#` comments are passed over."""
    return (line.rstrip() for _, line in _content(text_lines(path)))


def table_lines(path: Path, content: Iterable[str] | None = None) -> Iterator[str]:
    """A file's lines. Those of a spreadsheet with the columns `id` and `text` become `id text`.

    `content` is the lines with their endings, if they have been read already.
    """
    lines = text_lines(path, endings=True) if content is None else iter(content)
    first = list(islice(lines, spreadsheets.HEADER_WITHIN))
    try:
        header = spreadsheets.find_header(first, path, ("id", "text"))
    except HtrError:
        starts = [line.split()[0] for _, line in _content(first)]
        if path.suffix.lower() == ".csv" and any(re.search("[,;]", start) for start in starts):
            raise
        yield from chain(first, lines)
        return
    written = 0
    for row in spreadsheets.read_rows(chain(first[header.line :], lines), header, path):
        if isinstance(row, HtrError):
            raise row
        number, cells = row
        if not (key := cells["id"].strip()):
            raise HtrError("it has no id", path=path, line=number)
        yield from [""] * (number - written - 1)  # so that a row keeps its number
        yield " ".join([re.sub(r"\s", "_", key), *cells["text"].splitlines()])
        written = number


def page_of(key: str) -> str:
    """The page of a line's id, `<page>.<line>`."""
    return _ENDING.sub("", key.rpartition(".")[0] or key)


def listed_ids(listing: Path, keys: Sequence[str]) -> list[str]:
    """Of these line ids, those of the listed pages, sorted. A list may also name single lines."""
    index, prefixed = defaultdict(list), defaultdict(list)
    for key in keys:
        for name in {key, page_of(key)}:
            index[name].append(key)
        for stop in re.finditer(r"\.", key):
            prefixed[key[: stop.start()]].append(key)
    chosen: set[str] = set()
    for entry in read_list(listing):
        name = safe_name(entry)
        # Only if no page is called this can the full stop be part of a line's id.
        found = index.get(name) or index.get(_ENDING.sub("", name)) or prefixed.get(name, [])
        if not found:
            log.warning("%s: %r has no transcribed line", listing, entry)
        chosen.update(found)
    if not chosen:
        raise HtrError("names no page of the transcripts", path=listing)
    return sorted(chosen)


def read_rows(path: Path, content: Iterable[str] | None = None) -> Iterator[Row]:
    """Stream `id token token ...` rows."""
    for number, line in _content(table_lines(path, content)):
        key, *rest = re.split(r"\s", line, maxsplit=1)
        yield Row(number, key, FIELD.findall("".join(rest)))


def duplicate(row: Row, path: Path) -> HtrError:
    return HtrError(f"duplicate id {row.id!r}", path=path, line=row.number, fix="rename one row")


def read_table(path: Path, content: Iterable[str] | None = None) -> dict[str, list[str]]:
    """The tokens of each id."""
    table: dict[str, list[str]] = {}
    for row in read_rows(path, content):
        if table.setdefault(nfc(row.id), row.tokens) is not row.tokens:
            raise duplicate(row, path)
    return table


def table_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    return "".join(" ".join(row).rstrip(" ") + "\n" for row in rows).encode()


def read_symbols(path: Path) -> tuple[str, ...]:
    """The symbols of `symbol index` rows, in the order of their indices."""
    symbols: dict[int, str] = {}
    seen: set[str] = set()
    for number, line in enumerate(text_lines(path), 1):
        fields = FIELD.findall(line)
        is_entry = len(fields) == 2 and re.fullmatch(r"[0-9]{1,9}", fields[1])
        if not is_entry and (not fields or fields[0].startswith("#")):
            continue
        if not is_entry:
            raise HtrError(f"expected `symbol index`, found {line[:40]!r}", path=path, line=number)
        symbol, index = fields[0], int(fields[1])
        if index in symbols or symbol in seen:
            raise HtrError(f"{symbol!r} or its index {index} is used twice", path=path, line=number)
        symbols[index] = symbol
        seen.add(symbol)
    if symbols.get(0) != BLANK:
        raise HtrError(f"index 0 is not {BLANK}", path=path, fix=f"start with the row `{BLANK} 0`")
    if gaps := [index for index in range(len(symbols)) if index not in symbols]:
        raise HtrError(f"no symbol has index {gaps[0]}", path=path)
    return tuple(symbols[index] for index in range(len(symbols)))


def symbols_bytes(symbols: Sequence[str]) -> bytes:
    return table_bytes((symbol, str(index)) for index, symbol in enumerate(symbols))


def read_segmentation(path: Path) -> Iterator[tuple[str, list[Segment]] | HtrError]:
    """Rows of `id [(text, x1, y1, x2, y2), ...]`, 1-based and inclusive."""
    for number, line in _content(text_lines(path)):
        parts = re.fullmatch(_SEGMENTATION_ROW, line)
        try:
            if parts is None:
                raise ValueError
            entries = ast.literal_eval(parts[2])
            segments = [Segment(str(text), *map(int, corners)) for text, *corners in entries]
        except (ValueError, SyntaxError, TypeError, OverflowError, MemoryError, RecursionError):
            fix = "make it with htr-decode --decode.segmentation word"
            yield HtrError("expected an id and a list of boxes", path=path, line=number, fix=fix)
        else:
            yield parts[1], segments
