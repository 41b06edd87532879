"""An index on disk: arrays that only grow, and a journal that says how much of each counts.

A page's rows are written first, and its line of the journal last. Whatever a killed run leaves
beyond the journal's last whole line is ignored by readers, and cut off by the next writer.
"""

import json
import operator
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from htrkit.core.box import Box
from htrkit.core.errors import HtrError
from htrkit.core.files import naming, relative, whole_path, write_bytes
from htrkit.formats.arrays import read_fields
from htrkit.formats.boxes import BoxRow
from htrkit.search.features import FILE, Encoded, Features, load_features
from htrkit.search.lines import COLUMN, PLACE, Strip

VERSION, HEAD, JOURNAL = 1, "index.json", "pages.jsonl"
_LINE = np.dtype([("place", PLACE), ("page", "<i4"), ("jpeg", "<i8", 2), ("columns", "<i8", 2)])
# `line` is -1 for a given box. `others` bounds the JSON of its other columns among the bytes.
_WORD = np.dtype([("box", "<i4", 4), ("page", "<i4"), ("line", "<i4"), ("others", "<i8", 2)])


class Entry(NamedTuple):
    """One addition. `layout` is None for given boxes, empty for found lines, or an XML's digest.

    `frame` is the page in its file, from 0. It replaces earlier ones of its page that had another
    image, or other lines.
    """

    image: str
    absolute: str
    frame: int
    digest: str
    layout: str | None
    ends: dict[str, int]


@dataclass(frozen=True)
class Addition:
    """A page's words. `lines` has the strip of each word, or -1."""

    image: Path
    page_in_file: int
    digest: str
    layout: str | None
    boxes: np.ndarray
    encoded: Encoded
    lines: Sequence[int]
    strips: Sequence[Strip] = ()
    others: Sequence[dict[str, str]] = field(default_factory=list)


def _kinds(features: Features) -> dict[str, np.dtype]:
    vectors, sequences = features.encode([])
    kinds = {
        "words": _WORD,
        "vectors": np.dtype(("<f4", vectors.shape[1:])),
        "sequences": np.dtype(("i1", sequences.shape[1:])),
        "lines": _LINE,
        "columns": np.dtype(("u1", (COLUMN,))),
        "bytes": np.dtype("u1"),
    }
    return {name: kind for name, kind in kinds.items() if kind.itemsize}


class Index:
    """A view of an index as it was when opened. Words and pages are known by their numbers.

    With `journal_size`, it is the view from when its journal had so many bytes.
    """

    def __init__(self, folder: Path, journal_size: int | None = None) -> None:
        if not (folder / HEAD).is_file():
            raise HtrError("is not an index", path=folder, fix="make one with htr-index")
        self.folder = folder
        head = read_fields(folder / HEAD, "index", VERSION)
        self.features = load_features(folder)
        if head.get("features") != self.features.fingerprint:
            raise HtrError("its words were encoded with other features", path=folder / FILE)
        with naming(journal := folder / JOURNAL):
            whole = journal.read_bytes()[:journal_size].rpartition(b"\n")[0]
        self.journal_size = len(whole) + 1 if whole else 0
        try:
            self.entries = [Entry(**e) for e in json.loads(b"[%s]" % whole.replace(b"\n", b","))]
            self.ends = dict.fromkeys(_kinds(self.features), 0)
            self.ends |= self.entries[-1].ends if self.entries else {}
            self._stored = {n: self._mapped(n, k) for n, k in _kinds(self.features).items()}
            self._check()
        except (ValueError, TypeError, OverflowError) as error:
            raise HtrError(f"damaged: {error}", path=folder, fix="index the pages again") from error
        self.live = self._live()
        kept: np.ndarray | slice = slice(None)
        if not self.live.all():
            kept = np.flatnonzero(self.live[self._stored["words"]["page"]])
        self.words, self.vectors = self._stored["words"][kept], self._stored["vectors"][kept]
        self.sequences = self._stored["sequences"][kept] if self.features.design.refine else None
        self.lines, self.columns = self._stored["lines"], self._stored["columns"]

    def __reduce__(self) -> tuple[type["Index"], tuple[Path, int]]:
        """A worker maps the same files, and sees none of what has been added since."""
        return Index, (self.folder.absolute(), self.journal_size)

    def _mapped(self, name: str, kind: np.dtype) -> np.ndarray:
        if not self.ends[name]:
            return np.zeros(0, kind)
        with naming(path := self.folder / f"{name}.bin"):
            return np.asarray(np.memmap(path, kind, "r", shape=(operator.index(self.ends[name]),)))

    def _check(self) -> None:
        """That the journal has what it should, and that the arrays end together."""
        kinds = str, str, int, str, str | None, dict
        if not all(all(map(isinstance, entry, kinds)) for entry in self.entries):
            raise ValueError(f"a page in {JOURNAL} is not of the right form")
        words, lines, ends = self._stored["words"], self._stored["lines"], self.ends
        each_word = {len(self._stored[n]) for n in ("words", "vectors", "sequences") if n in ends}
        reached = (
            (words["line"][-1:] + 1, "lines"),
            (words["others"][-1:, 1], "bytes"),
            (lines["columns"][-1:, 1], "columns"),
        )
        if len(each_word) > 1 or any((last > len(self._stored[n])).any() for last, n in reached):
            raise ValueError(f"its arrays do not fit {JOURNAL}")

    def _live(self) -> np.ndarray:
        live = np.zeros(len(self.entries), bool)
        digests: dict[tuple[str, int], str] = {}
        lined: set[tuple[str, int]] = set()
        for number, entry in reversed(list(enumerate(self.entries))):
            key = entry.image, entry.frame
            current = digests.setdefault(key, entry.digest) == entry.digest
            live[number] = current and (entry.layout is None or key not in lined)
            if entry.layout is not None:
                lined.add(key)
            if not current:
                digests[key] = ""  # what is older still is gone as well
        return live

    def __len__(self) -> int:
        return len(self.words)

    def page_count(self) -> int:
        """A page that was added to in several runs counts once."""
        current = (entry for entry, live in zip(self.entries, self.live, strict=True) if live)
        return len({(entry.image, entry.absolute, entry.frame) for entry in current})

    def has_multipage_files(self) -> bool:
        return any(entry.frame for entry in self.entries)

    def page_starts(self) -> np.ndarray:
        """The number of each entry's first word, and last of all the number of words."""
        return np.searchsorted(self.words["page"], np.arange(len(self.entries) + 1))

    @cached_property
    def _images(self) -> dict[int, Path]:
        return {}

    def image(self, page: int) -> Path:
        """Where it is beside the index, if they were moved together; or else where it was."""
        if page not in self._images:
            entry = self.entries[page]
            beside = Path(os.path.normpath(self.folder.resolve() / entry.image))
            self._images[page] = beside if beside.exists() else Path(entry.absolute)
        return self._images[page]

    def blob(self, bounds: np.ndarray) -> np.ndarray:
        return self._stored["bytes"][bounds[0] : bounds[1]]

    def place(self, page: int, box: np.ndarray) -> BoxRow:
        return BoxRow(self.image(page), self.entries[page].frame, Box(*box.tolist()))

    def row(self, word: int, **more: object) -> BoxRow:
        """A word as a row of boxes, with `more` columns before those that it came with."""
        box, page, _, bounds = self.words[word].tolist()
        others = json.loads(self.blob(bounds).tobytes() or "{}")
        row = self.place(page, box)
        row.others.update({name: str(value) for name, value in more.items()})
        row.others.update({name: value for name, value in others.items() if name not in more})
        return row


def open_index(folder: Path) -> Index:
    """An index that has words."""
    index = Index(folder)
    if not len(index):
        raise HtrError("the index has no words", path=folder, fix="add pages with htr-index")
    return index


def create_index(folder: Path, features: Features) -> None:
    for name in (JOURNAL, *(f"{name}.bin" for name in _kinds(features))):
        if (folder / name).exists() and (folder / name).stat().st_size:
            raise HtrError(f"has {name}, but no {HEAD}", path=folder, fix="choose another folder")
    write_bytes(folder / FILE, features.content, durable=True)
    write_bytes(folder / JOURNAL, b"", durable=True)
    head = {"kind": "index", "version": VERSION, "features": features.fingerprint}
    write_bytes(folder / HEAD, json.dumps(head).encode() + b"\n", durable=True)


def _append(path: Path, at: int, content: bytes) -> None:
    with naming(path), open(path, "ab") as file:
        file.truncate(at)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


class IndexWriter:
    def __init__(self, index: Index) -> None:
        self._folder, self._kinds = index.folder, _kinds(index.features)
        self._ends, self._pages = dict(index.ends), len(index.entries)
        self._size = index.journal_size

    def add(self, page: Addition) -> None:
        ends, strips = self._ends, page.strips

        def bounds(start: int, sizes: list[int]) -> np.ndarray:
            edges = start + np.cumsum([0, *sizes])
            return np.c_[edges[:-1], edges[1:]]

        notes = [json.dumps(cells).encode() if cells else b"" for cells in page.others]
        blobs = [strip.jpeg for strip in strips] + (notes or [b""] * len(page.boxes))
        places = bounds(ends["bytes"], list(map(len, blobs)))
        words, lines = np.zeros(len(page.boxes), _WORD), np.zeros(len(strips), _LINE)
        words["page"] = lines["page"] = self._pages
        words["box"], words["others"] = page.boxes, places[len(strips) :]
        words["line"] = [ends["lines"] + line if line >= 0 else -1 for line in page.lines]
        lines["place"] = np.array([strip.place for strip in strips], PLACE)
        lines["jpeg"] = places[: len(strips)]
        lines["columns"] = bounds(ends["columns"], [len(strip.columns) for strip in strips])
        contents = {
            "words": words.tobytes(),
            "vectors": page.encoded.vectors.astype("<f4").tobytes(),
            "sequences": page.encoded.sequences.tobytes(),
            "lines": lines.tobytes(),
            "columns": b"".join(strip.columns.tobytes() for strip in strips),
            "bytes": b"".join(blobs),
        }
        for name, kind in self._kinds.items():
            _append(self._folder / f"{name}.bin", ends[name] * kind.itemsize, contents[name])
        self._ends = {n: ends[n] + len(contents[n]) // k.itemsize for n, k in self._kinds.items()}
        beside, whole = relative(page.image, self._folder), whole_path(page.image)
        entry = Entry(beside, str(whole), page.page_in_file, page.digest, page.layout, self._ends)
        line = json.dumps(entry._asdict()).encode() + b"\n"
        _append(self._folder / JOURNAL, self._size, line)
        self._pages, self._size = self._pages + 1, self._size + len(line)
