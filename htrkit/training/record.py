"""What a model and all its parents have learnt from, so that it is never validated on that.

Models get shared, so a record holds digests, and no text, name or path. A page is known by its
pixels, by its look if it has been encoded or scaled anew, or else by its text. A line is known by
its place on such a page, or by either end of its text, so that a corrected typo does not hide it.
In doubt it counts as known: that costs a line to validate on, and never flatters the model.
"""

import hashlib
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from htrkit.core.crop import Crop
from htrkit.core.files import write_bytes
from htrkit.core.ngrams import END, START, NGrams, row_digests
from htrkit.core.text import reorder, unspell
from htrkit.formats.arrays import arrays_bytes, read_arrays
from htrkit.imaging.scans import Scan
from htrkit.runtime.integrity import CHECKSUM, check_checksum, checksum, damaged
from htrkit.training import passages
from htrkit.training.passages import among

VERSION, FILE = 1, "learnt.safetensors"
Symbols = Sequence[str]  # a line's, in the order of the image
_GRID, _SIDE = 32, 65535
# `place` is a box in the middle of the line, where a side of the page is `_SIDE` long.
LINE = np.dtype([("scan", "<u8"), ("place", "<u2", 4), ("ends", "<u4", 2)])
LOOK = np.dtype([("scan", "<u8"), ("bits", "<u8", 2 * _GRID * _GRID // 64)])
_KINDS = {"lines": LINE, "looks": LOOK, "passages": "<u4", "phrases": "<u4", "names": "<u4"}
_END_LETTERS, _FEWEST_LETTERS = 16, 12
_SAME_LOOK = 0.6  # the share of their edges that two images must have in common
_PHRASE = 8  # the order of the language models of 0.3.0
# Formulas alone can make a third of a page's lines look known, so it takes half.
_KNOWN_LINES = 0.5
# Text that was learnt with other line breaks shows as many known phrases, but few known lines.
_MANY_PHRASES, _FEW_LINES = 0.75, 0.1


def _digest(content: bytes) -> int:
    return int.from_bytes(hashlib.sha256(content).digest()[:8])


def short_digest(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "replace"))


def logical_text(symbols: Symbols) -> str:
    return unspell(symbol for _, symbol in reorder(symbols))


def _ends(symbols: Symbols) -> tuple[int, int]:
    """Zeros for a line that is so short that many pages may have it."""
    letters = passages.plain_letters(unspell(symbols))
    if len(letters) < _FEWEST_LETTERS:
        return 0, 0
    return short_digest(f"^{letters[:_END_LETTERS]}"), short_digest(f"{letters[-_END_LETTERS:]}$")


def _look(image: np.ndarray) -> np.ndarray:
    """Where a thumbnail gets lighter from left to right, and where darker, as bits."""
    small = cv2.resize(image, (8 * (_GRID + 1), 8 * _GRID), interpolation=cv2.INTER_AREA)
    cells = small.reshape(_GRID, 8, _GRID + 1, -1).mean(axis=(1, 3))
    steps = np.diff(cells, axis=1)
    clear = max(float(np.median(abs(steps))), 0.5)
    return np.packbits([steps > clear, steps < -clear]).view("<u8")


def _place(crop: Crop, scan: Scan) -> np.ndarray:
    top, bottom = crop.rails @ scan.matrix[:, :2].T + scan.matrix[:, 2]
    middle = (top + bottom) / 2
    half = np.full(2, 0.2 * np.linalg.norm(top - bottom, axis=1).mean())
    along = int(np.argmax(np.ptp(middle, axis=0)))
    half[along] = max(half[along], 0.35 * np.ptp(middle[:, along]))
    corners = (middle.mean(axis=0) + [-half, half]) / scan.image.shape[1::-1]
    return (corners.clip(0, 1) * _SIDE).ravel()


def _overlaps(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """`[len(first), len(second)]`: which of these lines are in one place."""
    a, b = first["place"][:, None], second["place"][None]
    return np.all((a[..., :2] < b[..., 2:]) & (b[..., :2] < a[..., 2:]), axis=2)


def _share_an_end(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    a, b = first["ends"][:, None], second["ends"][None]
    return ((a == b) & (a != 0)).any(axis=2)


def phrases_of(ngrams: NGrams) -> np.ndarray:
    """Digests of the longest n-grams of a model of 0.3.0, which tell what text it was made from."""
    if ngrams.order != _PHRASE:
        return np.zeros(0, np.uint32)
    codes = np.array([short_digest(token) for token in ngrams.vocabulary], np.uint32)
    return np.unique(passages.shortened(row_digests(codes[ngrams.orders[-1].tokens])))


def line_image_marks(pixels: np.ndarray, symbols: Symbols) -> bytes:
    """A ready-cut line is its own page. Joined, these are the bytes of an array of `LINE`."""
    return np.array(
        (_digest(pixels.tobytes()), (0, 0, _SIDE, _SIDE), _ends(symbols)), LINE
    ).tobytes()


class Known(NamedTuple):
    """Whether any of a page was learnt, and which of its lines were."""

    page: bool
    lines: np.ndarray


@dataclass(frozen=True, eq=False)
class Record:
    """Of many pages, or of one.

    Attributes:
        passages: Of other text that a language model was made from.
        phrases: Of the language models of parents that kept no record.
        names: Of pages that such a parent is known to have learnt, by name alone.
        complete: False if some parent may have learnt more than can be worked out.
    """

    lines: np.ndarray = field(default_factory=lambda: np.zeros(0, LINE))
    looks: np.ndarray = field(default_factory=lambda: np.zeros(0, LOOK))
    passages: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint32))
    phrases: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint32))
    names: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint32))
    complete: bool = True

    @classmethod
    def of_page(cls, scan: Scan, crops: Sequence[Crop], texts: Sequence[Symbols]) -> "Record":
        digest = _digest(scan.image.tobytes())
        rows = [(digest, _place(c, scan), _ends(t)) for c, t in zip(crops, texts, strict=True)]
        return cls(np.array(rows, LINE), np.array([(digest, _look(scan.image))], LOOK))

    @classmethod
    def of_text(cls, texts: Sequence[Symbols]) -> "Record":
        """Of a page whose image is not at hand."""
        digest = _digest("\n".join(map(unspell, texts)).encode("utf-8", "replace"))
        return cls(np.array([(digest, (0, 0, 0, 0), _ends(text)) for text in texts], LINE))

    @classmethod
    def joined(cls, records: Iterable["Record"]) -> "Record":
        parts = [cls(), *records]

        def distinct(name: str) -> np.ndarray:
            rows = np.concatenate([getattr(part, name) for part in parts])
            if not rows.dtype.names:
                return np.unique(rows)
            return np.unique(rows.view(f"V{rows.itemsize}")).view(rows.dtype)  # many times faster

        arrays = {name: distinct(name) for name in _KINDS}
        return cls(**arrays, complete=all(part.complete for part in parts))

    @property
    def is_empty(self) -> bool:
        return not any(len(getattr(self, name)) for name in _KINDS)

    def only(self, lines: np.ndarray) -> "Record":
        """Of some of a page's lines."""
        chosen = self.lines[lines]
        return Record(chosen, self.looks) if len(chosen) else Record()

    @cached_property
    def _by_scan(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self.lines["scan"])
        return self.lines["scan"][order], order

    @cached_property
    def _by_end(self) -> tuple[np.ndarray, np.ndarray]:
        """All ends, sorted, and the scan of each."""
        ends = self.lines["ends"].ravel()
        order = np.argsort(ends)
        order = order[ends[order] != 0]
        return ends[order], self.lines["scan"][order // 2]

    @cached_property
    def _long_lines(self) -> Counter[int]:
        """How many different lines that are long enough to have ends each scan has."""
        long = self.lines[self.lines["ends"][:, 0] != 0]
        pairs = set(zip(long["scan"].tolist(), long["ends"][:, 0].tolist(), strict=True))
        return Counter(scan for scan, _ in pairs)

    def _lines_on(self, scan: int) -> np.ndarray:
        scans, order = self._by_scan
        first, last = (scans.searchsorted(np.uint64(scan), side) for side in ("left", "right"))
        return self.lines[order[first:last]]

    def _scans_that_look_like(self, page: "Record") -> set[int]:
        found = {scan for scan in set(page.lines["scan"].tolist()) if len(self._lines_on(scan))}
        for bits in page.looks["bits"]:
            both = np.bitwise_count(self.looks["bits"] & bits).sum(axis=1)
            either = np.bitwise_count(self.looks["bits"] | bits).sum(axis=1)
            for scan in self.looks["scan"][both > _SAME_LOOK * either].tolist():
                # Printed forms look alike, but have other text in the same places.
                theirs = self._lines_on(scan)
                comparable = _overlaps(page.lines, theirs) & (theirs["ends"][:, 0] != 0)
                if comparable.sum() < 2 or _share_an_end(page.lines, theirs).any():
                    found.add(scan)
        return found

    def _scans_that_read_like(self, page: "Record") -> set[int]:
        """Those with which it shares half the ends that the shorter of the two has."""
        ends, scans = self._by_end
        wanted = np.setdiff1d(page.lines["ends"], np.uint32(0))
        votes = Counter[int]()
        for first, last in zip(
            ends.searchsorted(wanted), ends.searchsorted(wanted, "right"), strict=True
        ):
            votes.update(set(scans[first:last].tolist()))

        ours = len(set(page.lines["ends"][:, 0].tolist()) - {0})
        return {
            scan
            for scan, count in votes.items()
            if count >= 2 and count >= min(ours, self._long_lines[scan])
        }

    def scans_like(self, page: "Record") -> set[int]:
        """The digests of the scans here that may be this page."""
        return self._scans_that_look_like(page) | self._scans_that_read_like(page)

    def _found_phrases(self, symbols: Symbols) -> np.ndarray:
        codes = np.array([short_digest(token) for token in (START, *symbols, END)], np.uint32)
        return among(passages.shortened(passages.window_digests(codes, _PHRASE)), self.phrases)

    def knows(self, page: "Record", texts: Sequence[Symbols], name: str = "") -> Known:
        """`page` is the record of one page's lines, and `texts` has the symbols of each."""
        everything = Known(True, np.ones(len(texts), bool))
        if short_digest(name) in self.names:
            return everything
        if len(self.passages) and passages.holds(self.passages, list(map(logical_text, texts))):
            return everything
        is_long = page.lines["ends"][:, 0] != 0
        known = np.zeros(len(texts), bool)
        same_scans = self._scans_that_look_like(page)
        for scan in same_scans:
            known |= _overlaps(page.lines, self._lines_on(scan)).any(axis=1)
        same_text = self._scans_that_read_like(page) - same_scans
        for scan in same_text:
            known |= _share_an_end(page.lines, self._lines_on(scan)).any(axis=1)
        if len(self.phrases):
            found = [self._found_phrases(text) for text in texts]
            whole = is_long & [line.all() for line in found]
            is_familiar = sum(map(np.sum, found)) > _MANY_PHRASES * sum(map(len, found))
            if is_familiar and whole.mean() < _FEW_LINES:
                return everything
            known |= whole
        if not same_scans and known.sum() < max(_KNOWN_LINES * is_long.sum(), 1):
            return Known(False, known)  # at most a formula, which other pages have too
        if page.lines["scan"][0] not in same_scans:  # on another image, places may have moved
            known |= among(page.lines["ends"], self._by_end[0]).any(axis=1)
        if not same_scans:  # places are no guide, and a short text cannot tell
            known |= ~is_long
        return Known(True, known)


class History(NamedTuple):
    """`held_out` is what the last run validated on, which the next would best do too."""

    learnt: Record = Record()
    held_out: Record = Record()


def save_history(folder: Path, history: History) -> None:
    arrays = {
        f"{part}.{name}": np.frombuffer(getattr(record, name).tobytes(), np.uint8)
        for part, record in history._asdict().items()
        for name in _KINDS
    }
    fields = {"complete": history.learnt.complete, CHECKSUM: checksum(arrays)}
    write_bytes(folder / FILE, arrays_bytes("learnt", VERSION, fields, arrays), durable=True)


def load_history(folder: Path) -> History | None:
    """None if the model there keeps no record."""
    path = folder / FILE
    if not path.is_file():
        return None
    fields, arrays = read_arrays(path, "learnt", VERSION)
    check_checksum(arrays, fields.get(CHECKSUM), path)

    def record(part: str) -> Record:
        parts = {name: arrays[f"{part}.{name}"].view(kind) for name, kind in _KINDS.items()}
        return Record(**parts, complete=bool(fields["complete"]))

    try:
        return History(*map(record, History._fields))
    except (KeyError, ValueError) as error:
        raise damaged(f"a part is missing or cut short: {error}", path) from error
