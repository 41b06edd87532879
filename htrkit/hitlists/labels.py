"""A CSV file of labels that the labelling page keeps up to date."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from htrkit.core.errors import HtrError
from htrkit.core.files import naming, write_bytes
from htrkit.core.text import unique
from htrkit.formats.boxes import BoxRow, boxes_header, image_name, read_boxes, row_cells
from htrkit.formats.spreadsheets import csv_text
from htrkit.search.index import Index
from htrkit.search.matching import BoxMatcher

Key = tuple[int, str]


class LabelFile:
    """Its rows by (word, text), or by (word, "") if a word can have only one.

    A row that is no word of the index is kept all the same, under a negative number. Each save
    replaces the file whole. One in another style than ours is first copied beside it.
    """

    def __init__(self, path: Path, index: Index, one_each: bool) -> None:
        self.path, self._index, self._one_each = path, index, one_each
        self._multipage = index.has_multipage_files()
        self.load()

    def _state(self) -> tuple[int, ...] | None:
        status = self.path.stat() if self.path.exists() else None
        return status and (status.st_ino, status.st_size, status.st_mtime_ns)

    def is_stale(self) -> bool:
        """Whether another program has changed it, or a save has failed."""
        return self._state() != self._seen

    def load(self) -> None:
        seen, rows = self._state(), []
        for row in read_boxes(self.path, ["text"]) if seen and seen[1] else ():
            if isinstance(row, HtrError):
                raise row
            rows.append(row)
        self._seen: object = seen
        self._columns = list(dict.fromkeys(["text", *(name for r in rows for name in r.others)]))
        self._multipage |= any(row.frame for row in rows)
        self._names: dict[Path, str] = {}
        self.rows: dict[Key, BoxRow] = {}
        words = BoxMatcher(self._index, rows).words_of_rows.tolist()
        labelled = {word for word, row in zip(words, rows, strict=True) if row.text}
        for number, (word, row) in enumerate(zip(words, rows, strict=True), 1):
            key = self._key(word, row.text)
            spare = word < 0 or key in self.rows or (not row.text and word in labelled)
            self.rows[(-number, "") if spare else key] = row
        self._lines = {key: self._line(row) for key, row in self.rows.items()}
        with naming(self.path):
            content = self.path.read_bytes() if seen else b""
        self._original = content if content != self.content() else b""

    def _key(self, word: int, text: str) -> Key:
        return word, "" if self._one_each else text

    def _line(self, row: BoxRow) -> bytes:
        if row.image not in self._names:
            self._names[row.image] = image_name(row.image, self.path)
        cells = row_cells(row, self._names[row.image], self._columns, self._multipage)
        return csv_text([cells]).encode()

    def content(self) -> bytes:
        header = csv_text([boxes_header(self._columns, self._multipage)])
        return header.encode() + b"".join(self._lines.values())

    def texts(self) -> list[Key]:
        return [(word, row.text) for (word, _), row in self.rows.items() if word >= 0 and row.text]

    def change(self, changes: Iterable[tuple[int, str, bool]]) -> None:
        """Give words a text, or take it away. It is on the disk when this returns."""
        self._seen = "unsaved"
        for word, text, given in changes:
            key = self._key(word, text)
            page, box = self._index.words[word][["page", "box"]].tolist()
            old = self.rows.get(key) or self._index.place(page, box)
            row = replace(old, others=old.others | {"text": text if given else ""})
            if any(row.others.values()):
                self.rows[key], self._lines[key] = row, self._line(row)
            elif key in self.rows:
                del self.rows[key], self._lines[key]
        if self._original:
            taken = {path.stem.casefold() for path in self.path.parent.iterdir()}
            copy = self.path.with_stem(unique(f"{self.path.stem}-original", taken))
            write_bytes(copy, self._original, durable=True)
            self._original = b""
        write_bytes(self.path.resolve(), self.content(), durable=True)
        self._seen = self._state()
