"""CSV files of boxes on pages."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from htrkit.core.box import Box
from htrkit.core.errors import Failures, HtrError, refuse_newer
from htrkit.core.files import relative, text_lines, whole_path
from htrkit.core.text import nfc
from htrkit.formats.spreadsheets import find_header, read_rows

COLUMNS = ("image", "x", "y", "width", "height")
FRAME = "frame"  # from 1, for images of several pages
# People make these files by hand, so one that does not have this column is of version 1.
VERSION, VERSION_COLUMN = 1, "htrkit_version"


@dataclass(frozen=True)
class BoxRow:
    """`frame` is the page in its file, from 0. `others` has the row's other columns."""

    image: Path
    frame: int
    box: Box
    others: dict[str, str] = field(default_factory=dict)
    line: int = 0

    @property
    def text(self) -> str:
        return nfc(self.others.get("text", "")).strip()


def is_boxes(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv")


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
    page = cells.pop(FRAME, "").strip() or "1"
    if not re.fullmatch(r"[1-9][0-9]{0,8}", page):
        raise HtrError(f"its frame, {page!r}, is not a page number")
    place = folder / (PureWindowsPath(image).as_posix() if "\\" in image else image)
    return BoxRow(place, int(page) - 1, Box(x, y, width, height), cells, line)


def read_boxes(path: Path, needed: Sequence[str] = ()) -> Iterator[BoxRow | HtrError]:
    """Each row, or what is wrong with it. `needed` are further columns that it must have."""
    lines = text_lines(path, endings=True)
    header = find_header(lines, path, (*COLUMNS, *needed), (FRAME, "text"))
    for row in read_rows(lines, header, path):
        if isinstance(row, HtrError):
            yield row
            continue
        line, cells = row
        if (version := cells.get(VERSION_COLUMN, "").strip()[:9]).isdecimal():
            refuse_newer("boxes", int(version), VERSION, path)
        try:
            yield _row(cells, header.separator, path.parent, line)
        except HtrError as error:
            yield HtrError(str(error), path=path, line=line)


def read_labelled(path: Path, failures: Failures) -> list[BoxRow]:
    """The rows that have a text."""
    return [row for row in failures.sift(read_boxes(path, ["text"])) if row.text]


def image_name(image: Path, beside: Path | None) -> str:
    """As the CSV file `beside` must name it. Printed rows may end up anywhere, so name it whole."""
    return relative(image, beside.parent) if beside else whole_path(image).as_posix()


def boxes_header(others: Sequence[str], multipage: bool) -> list[str]:
    """`multipage` adds the column that says which page of its file a box is on."""
    return [*COLUMNS, *others, FRAME] if multipage else [*COLUMNS, *others]


def row_cells(row: BoxRow, image: str, others: Sequence[str], multipage: bool) -> list[object]:
    """A row under `boxes_header`. `image` is how the file names the row's image."""
    cells: list[object] = [image, *row.box, *(row.others.get(name, "") for name in others)]
    if multipage:
        cells.append(row.frame + 1)
    return cells


def boxes_table(
    rows: Sequence[BoxRow], beside: Path | None, first: Sequence[str] = ()
) -> tuple[list[str], list[list[object]]]:
    """A header and rows. Of the other columns, those in `first` come first, even with no rows."""
    others = list(dict.fromkeys([*first, *(name for row in rows for name in row.others)]))
    multipage = any(row.frame for row in rows)
    names = {image: image_name(image, beside) for image in {row.image for row in rows}}
    table = [row_cells(row, names[row.image], others, multipage) for row in rows]
    return boxes_header(others, multipage), table
