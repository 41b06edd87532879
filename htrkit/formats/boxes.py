"""CSV files of boxes on pages, as people and spreadsheets save them."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import TextIO

from htrkit.core.errors import HtrError, refuse_newer
from htrkit.core.files import naming, relative, whole_path
from htrkit.core.text import nfc

COLUMNS = ("image", "x", "y", "width", "height")
FRAME = "frame"  # from 1, for images of several pages
# People make these files by hand, so one that does not have this column is of version 1.
VERSION, VERSION_COLUMN = 1, "htrkit_version"
_SEPARATORS, _HEADER_WITHIN = ",;\t|", 50
# A spreadsheet would run these as formulas, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_ODD = re.compile(r"[;\t\r]")
_HARMLESS = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?|[-+]+")  # a number, or a dash for nothing


@dataclass(frozen=True)
class BoxRow:
    """`box` is x, y, width and height in whole pixels. `others` has the other columns."""

    image: Path
    frame: int
    box: tuple[int, int, int, int]
    others: dict[str, str] = field(default_factory=dict)
    line: int = 0

    @property
    def text(self) -> str:
        return nfc(self.others.get("text", "")).strip()


def is_boxes(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv")


def _guarded(value: object) -> object:
    is_text = isinstance(value, str) and not _HARMLESS.fullmatch(value)
    return f"'{value}" if is_text and _FORMULA.match(str(value)) else value


def _as_typed(value: str) -> str:
    return value[1:] if value.startswith("'") and _FORMULA.match(value) else value


def _header(file: TextIO, path: Path, needed: Sequence[str]) -> tuple[int, str, list[str]]:
    """Its line, its separator and its names. A title may stand above it."""
    nearest = list(needed)
    for number, line in zip(range(1, _HEADER_WITHIN), file, strict=False):
        for separator in _SEPARATORS:
            names = [name.strip() for name in next(csv.reader([line], delimiter=separator), [])]
            known = (*needed, FRAME, "text")
            names = [name.lower() if name.lower() in known else name for name in names]
            if not (missing := [name for name in needed if name not in names]):
                if twice := [name for name in names if name and names.count(name) > 1]:
                    raise HtrError(f"has two columns named {twice[0]!r}", path=path, line=number)
                return number, separator, names
            nearest = min(nearest, missing, key=len)
    fix = f"give it a header with {','.join(needed)}"
    raise HtrError(f"has no column named {' or '.join(map(repr, nearest))}", path=path, fix=fix)


def _number(cells: dict[str, str], name: str, separator: str) -> int:
    text = cells.pop(name).strip()
    marks = "," if separator == "," else ",."
    if re.fullmatch(rf"[1-9][0-9]{{0,2}}[{marks}][0-9]{{3}}", text):
        raise HtrError(f"its {name}, {text!r}, may have thousands or decimals", fix="write 1234")
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not abs(value) < 1e7:
        raise HtrError(f"its {name}, {text!r}, is not a plain number of pixels")
    return round(value)


def _row(cells: dict[str, str], separator: str, folder: Path, line: int) -> BoxRow:
    x, y, width, height = (_number(cells, name, separator) for name in COLUMNS[1:])
    if width < 1 or height < 1:
        raise HtrError(f"its box, {width} x {height}, has no area")
    if not (image := cells.pop("image").strip()) or "\0" in image:
        raise HtrError("it names no image")
    frame = cells.pop(FRAME, "").strip() or "1"
    if not re.fullmatch(r"[1-9][0-9]{0,8}", frame):
        raise HtrError(f"its frame, {frame!r}, is not a page number")
    place = folder / (PureWindowsPath(image).as_posix() if "\\" in image else image)
    return BoxRow(place, int(frame) - 1, (x, y, width, height), cells, line)


def read_boxes(path: Path, needed: Sequence[str] = ()) -> Iterator[BoxRow | HtrError]:
    """Each row, or what is wrong with it. `needed` are further columns that it must have."""
    with naming(path), open(path, encoding="utf-8-sig", newline="") as file:
        try:
            above, separator, names = _header(file, path, (*COLUMNS, *needed))
            rows = csv.reader(file, delimiter=separator, strict=True)
            for values in rows:
                if not "".join(values).strip():
                    continue
                line, values = above + rows.line_num, values + [""] * (len(names) - len(values))
                cells = {n: _as_typed(v) for n, v in zip(names, values, strict=False) if n}
                if (version := cells.get(VERSION_COLUMN, "").strip()[:9]).isdecimal():
                    refuse_newer("boxes", int(version), VERSION, path)
                try:
                    if "".join(values[len(names) :]).strip():
                        raise HtrError(f"it has more cells than the header's {len(names)}")
                    yield _row(cells, separator, path.parent, line)
                except HtrError as error:
                    yield HtrError(str(error), path=path, line=line)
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


def image_name(image: Path, beside: Path | None) -> str:
    """As the CSV file `beside` must name it. Printed rows may end up anywhere, so name it whole."""
    return relative(image, beside.parent) if beside else whole_path(image).as_posix()


def boxes_table(
    rows: Sequence[BoxRow], beside: Path | None, first: Sequence[str] = ()
) -> tuple[list[str], list[list[object]]]:
    """A header and rows. Of the other columns, those in `first` come first, even with no rows."""
    others = list(dict.fromkeys([*first, *(name for row in rows for name in row.others)]))
    framed = any(row.frame for row in rows)
    names = {image: image_name(image, beside) for image in {row.image for row in rows}}
    return [*COLUMNS, *others, *[FRAME] * framed], [
        [names[r.image], *r.box, *(r.others.get(n, "") for n in others), *[r.frame + 1] * framed]
        for r in rows
    ]
