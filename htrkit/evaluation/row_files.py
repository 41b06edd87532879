"""Telling a table of `id text` rows from a spreadsheet, and both from running text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from htrkit.core.errors import HtrError, log
from htrkit.core.files import text_lines
from htrkit.core.transcript import SPACE
from htrkit.formats.spreadsheets import HEADER_WITHIN, find_header

_SAMPLE = 200
# A digit, or a sign inside it, as in `l12` or `page.first`; hardly any word has these.
_ID = re.compile(r".*\d|.*[_/#:]\w|.*\w\.\w")
_PAGE_AND_LINE = re.compile(r".*\w\.\w*[^\W\d]")
_COLUMN_NAME = re.compile(r'"?(?:id|page|line|image|text)"?', re.IGNORECASE)
_JOINED_CELLS = re.compile(r"\S*[,;|]\S")


def in_results_folder(path: Path) -> bool:
    """Whether it lies beside the records that `htr-transcribe` keeps."""
    return (path.parent / ".htrkit").is_dir()


@dataclass(frozen=True)
class RowFile:
    """A file's rows, with their endings. They are kept because a pipe can be read only once.

    `sample` is the first rows that are not blank or comments.
    """

    path: Path
    rows: list[str]
    sample: list[str]
    is_spreadsheet: bool

    @classmethod
    def read(cls, path: Path) -> "RowFile":
        """A spreadsheet that lacks the column `id` or `text` is refused."""
        rows = list(text_lines(path, endings=True))
        filled = (row for row in map(str.strip, rows) if row and not row.startswith("#"))
        sample = list(islice(filled, _SAMPLE))
        try:
            find_header(rows[:HEADER_WITHIN], path, ("id", "text"))
        except HtrError:
            if path.suffix.lower() == ".csv" or _has_columns(sample):
                raise
            return cls(path, rows, sample, is_spreadsheet=False)
        return cls(path, rows, sample, is_spreadsheet=True)

    @property
    def first_words(self) -> list[str]:
        return [row.split(maxsplit=1)[0] for row in self.sample]


def _has_columns(rows: Sequence[str]) -> bool:
    cells = re.split(r"[,;|\t]", rows[0]) if rows else []
    names = [cell for cell in cells if _COLUMN_NAME.fullmatch(cell.strip())]
    if names and len(cells) > 1 and all(re.fullmatch(r'"?\w+"?', cell.strip()) for cell in cells):
        return True
    return len(rows) > 1 and all(_JOINED_CELLS.match(row) for row in rows)


def start_with_ids(files: Sequence[RowFile]) -> bool:
    """Whether their rows show that they are tables.

    A register's text starts its rows with numbers too. So where text is likely (among htrkit's
    results, or with no second file) only an id such as `page.line` counts.
    """
    rows = [row for file in files for row in file.sample]
    if any(file.is_spreadsheet for file in files) or any(SPACE in row for row in rows):
        return True
    words = [word for file in files for word in file.first_words]
    text_is_likely = len(files) == 1 or any(in_results_folder(file.path) for file in files)
    pattern = _PAGE_AND_LINE if text_is_likely else _ID
    return sum(bool(pattern.match(word)) for word in words) > len(words) / 2


def are_tables(reference: RowFile, hypothesis: RowFile) -> bool:
    """Two files are tables unless one is a `.txt` file, and their rows do not start with ids."""
    files = reference, hypothesis
    if all(file.path.suffix.lower() != ".txt" for file in files) or start_with_ids(files):
        return True
    if any(in_results_folder(file.path) for file in files):
        return False
    keys, read_keys = reference.first_words, hypothesis.first_words
    if not keys or len(set(keys)) < len(keys):
        return False
    if all(len(key) == 1 for key in keys) or all(re.match(r"\S+\t", r) for r in reference.sample):
        return True
    if sorted(keys) == sorted(read_keys):
        if keys != read_keys:  # only ids keep their meaning in another order
            return True
        log.warning("scored as text; if each row starts with an id, add --tables true")
    return False
