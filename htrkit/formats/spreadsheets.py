"""CSV, as people and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from htrkit.core.errors import HtrError

_SEPARATORS, HEADER_WITHIN = ",;\t|", 50
# A spreadsheet would run these as formulas, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_ODD = re.compile(r"[;\t\r]")
_HARMLESS = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?|[-+]+")  # a number, or a dash for nothing


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


def _guarded(value: object) -> object:
    is_text = isinstance(value, str) and not _HARMLESS.fullmatch(value)
    return f"'{value}" if is_text and _FORMULA.match(str(value)) else value


def _as_typed(value: str) -> str:
    return value[1:] if value.startswith("'") and _FORMULA.match(value) else value


def find_header(
    lines: Iterable[str], path: Path, needed: Sequence[str], optional: Sequence[str] = ()
) -> Header:
    """Take lines up to the one with the `needed` names, in any case. A title may stand above it."""
    nearest, known = list(needed), (*needed, *optional)
    for number, line in zip(range(1, HEADER_WITHIN), lines, strict=False):
        for separator in _SEPARATORS:
            names: list[str] = []
            with suppress(csv.Error):  # then this is not it
                names = [name.strip() for name in next(csv.reader([line], delimiter=separator), [])]
            names = [name.lower() if name.lower() in known else name for name in names]
            if not (missing := [name for name in needed if name not in names]):
                if twice := [name for name in names if name and names.count(name) > 1]:
                    raise HtrError(f"has two columns named {twice[0]!r}", path=path, line=number)
                return Header(number, separator, names)
            nearest = min(nearest, missing, key=len)
    fix = f"give it a header with {','.join(needed)}"
    raise HtrError(f"has no column named {' or '.join(map(repr, nearest))}", path=path, fix=fix)


def read_rows(
    lines: Iterable[str], header: Header, path: Path
) -> Iterator[tuple[int, dict[str, str]] | HtrError]:
    """The line and the named cells of each row that is not empty. `lines` follow the header."""
    rows, names = csv.reader(lines, delimiter=header.separator, strict=True), header.names
    try:
        for values in (values for values in rows if "".join(values).strip()):
            line = header.line + rows.line_num
            if "".join(values[len(names) :]).strip():
                cause = f"it has more cells than the header's {len(names)}"
                yield HtrError(cause, path=path, line=line)
            else:
                cells = zip(names, values + [""] * len(names), strict=False)
                yield line, {name: _as_typed(value) for name, value in cells if name}
    except csv.Error as error:
        raise HtrError(f"broken CSV: {error}", path=path) from error


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    buffer = io.StringIO()
    plain = csv.writer(buffer, lineterminator="\n")
    quoted = csv.writer(buffer, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        # Unquoted, a separator of another locale could make a formula of what follows it.
        odd = any(isinstance(cell, str) and _ODD.search(cell) for cell in row)
        (quoted if odd else plain).writerow(map(_guarded, row))
    return buffer.getvalue()
