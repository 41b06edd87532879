"""Filling a store with checked training lines, from tables or from pages."""

import time
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.line_settings import LineSettings
from htrkit.core.model import ModelSpec
from htrkit.core.page import Author, Page
from htrkit.core.progress import track
from htrkit.core.text import nfc, reorder, safe_name, spell
from htrkit.core.transcript import BLANK
from htrkit.formats.documents import Source, line_keys, read_document
from htrkit.formats.tables import Row, duplicate, read_rows
from htrkit.imaging.files import ImageFinder, read_line_image
from htrkit.imaging.lines import PageCutter
from htrkit.imaging.network_input import ready_cut, scaled_size
from htrkit.parallel import catching, chunked, parallel_map
from htrkit.training.record import Record, line_image_marks
from htrkit.training.store import LineStore, Sample

FRAMES_PER_SYMBOL = 2.5
_FEWEST_LINES_TO_CUT = 300  # however late it is: so few are a person's whole work, and quick
Shaped = tuple[Sample, tuple[int, ...]]


def gather_table(
    table: Path,
    folders: Sequence[Path],
    spec: ModelSpec,
    store: LineStore,
    failures: Failures,
    for_scoring: bool,
    jobs: int | None,
    keep_cuts: bool = True,
    marks: bytearray | None = None,
) -> Counter[LineSettings | None]:
    """Check every row and decode every image. Returns the settings that the lines were cut with.

    A line with an unknown symbol cannot be learnt, but is kept `for_scoring`, as an error.
    With `keep_cuts`, one that has to be cut anew is stored as it then is, and not as its file.
    `marks` gains what a record keeps of each line.
    """
    finder = ImageFinder()
    spellings = {nfc(symbol): symbol for symbol in spec.symbols} | {s: s for s in spec.symbols}

    def check(row: Row) -> tuple[Shaped, LineSettings | None, bytes]:
        symbols = [spellings.get(token) or spellings.get(nfc(token), token) for token in row.tokens]
        unknown = " ".join(dict.fromkeys(s for s in symbols if s not in spellings))
        try:
            if BLANK in symbols:
                raise HtrError(f"its text holds the blank, {BLANK}")
            if unknown and not for_scoring:
                fix = "spell the table out, and make the symbols, with htr-prepare"
                raise HtrError(f"not in the symbols: {unknown}", fix=fix)
            path = finder.line(row.id, folders)
            pixels, settings = read_line_image(path, spec.color_mode)
            cut = ready_cut(pixels, settings, spec).image
            scaled_size(cut.shape, spec)
        except HtrError as error:
            raise HtrError(f"{row.id}: {error}", path=table, line=row.number) from error
        if unknown:
            cause = f"not in the symbols, so counted as errors: {unknown}"
            log.warning("%s:%d: %s: %s", table, row.number, row.id, cause)
        if spec.reorders:
            symbols = [symbol for _, symbol in reorder(symbols, spellings)]
        image = cut if keep_cuts and cut is not pixels else path.absolute()
        its_marks = b"" if marks is None else line_image_marks(pixels, symbols)
        return (Sample(row.id, symbols, image), cut.shape), settings, its_marks

    seen: Counter[LineSettings | None] = Counter()
    hashes = array("q")

    def noted(row: Row) -> Row:
        hashes.append(hash(row.id))
        return row

    chunks = chunked(map(noted, read_rows(table)), 8)
    checked = parallel_map(lambda rows: [*map(catching(check), rows)], chunks, jobs, forked=True)
    results = chain.from_iterable(checked)
    for chunk in chunked(failures.sift(track(results, f"Checking {table.name}")), 256):
        store.extend([shaped for shaped, _, _ in chunk])
        seen.update(settings for _, settings, _ in chunk)
        if marks is not None:
            marks.extend(b"".join(its_marks for _, _, its_marks in chunk))
    ordered = np.sort(hashes)
    if twice := set(ordered[1:][ordered[1:] == ordered[:-1]].tolist()):
        _report_duplicates(twice, table, failures)
    return seen


def _report_duplicates(hashes: set[int], table: Path, failures: Failures) -> None:
    """A repeated row only weighs more; one id with two texts is a mistake."""
    texts: dict[int, int] = {}
    repeats = 0
    for row in read_rows(table):
        if hash(row.id) in hashes:
            repeats += hash(row.id) in texts
            if texts.setdefault(hash(row.id), hash(tuple(row.tokens))) != hash(tuple(row.tokens)):
                failures.add(duplicate(row, table))
    log.warning("%s: %d rows have the id of an earlier row", table, repeats)


@dataclass(frozen=True, eq=False)
class CutPage:
    """A page whose people's lines are in `store`, at the indices `lines`.

    `reordered` says whether any of them has another order on the image than in its text.
    """

    name: str
    store: LineStore
    lines: range
    record: Record
    reordered: bool = False

    @property
    def key(self) -> str:
        """Its name as the keys of its lines have it."""
        return safe_name(self.name)

    @cached_property
    def scan(self) -> int:
        return int(self.record.lines["scan"][0])

    def texts(self) -> list[Sequence[str]]:
        return [self.store[index].symbols for index in self.lines]


class Gathered(NamedTuple):
    """What one file gave. `authors` counts all its lines that have text."""

    pages: list[CutPage]
    authors: Counter[Author]


class _Lines(NamedTuple):
    page: str
    samples: list[Shaped]
    record: Record
    reordered: bool


@dataclass
class _CutFile:
    pages: list[_Lines] = field(default_factory=list)
    errors: list[HtrError] = field(default_factory=list)
    authors: Counter[Author] = field(default_factory=Counter)

    def add(self, page: Page, cutter: PageCutter, path: Path) -> None:
        # All lines are cut, as in reading: each is scaled by the others on its page.
        scan, crops = cutter.cut(path, page)
        keys, samples, kept, reordered = line_keys(page), [], [], False
        for line, crop in zip(page.lines, crops, strict=True):
            if not line.text or line.author is not Author.PERSON:
                continue
            if isinstance(crop, HtrError):
                self.errors.append(crop)
                continue
            logical = spell(line.text)
            symbols = [symbol for _, symbol in reorder(logical, right_to_left=line.right_to_left)]
            reordered |= symbols != logical
            samples.append((Sample(keys[line.id], symbols, crop.image), crop.image.shape))
            kept.append(crop)
        if samples:
            record = Record.of_page(scan, kept, [sample.symbols for sample, _ in samples])
            self.pages.append(_Lines(page.name, list(samples), record, reordered))


def _cut_file(cutter: PageCutter, source: Source) -> _CutFile:
    document, found = read_document(source), _CutFile()
    for page in document.pages if document else ():
        authors = Counter(line.author for line in page.lines if line.text and line.author)
        found.authors += authors
        if authors[Author.PERSON]:
            found.add(page, cutter, source.path)
    return found


def gather_pages(
    sources: Sequence[Source],
    cutter: PageCutter,
    store: LineStore,
    failures: Failures,
    jobs: int | None,
    deadline: float | None = None,
) -> Iterator[Gathered]:
    """Cut the lines that people wrote into `store`, a file at a time.

    At `deadline`, on `time.monotonic`, the files that are left are passed over.
    """
    results = parallel_map(catching(partial(_cut_file, cutter)), sources, jobs, forked=True)
    for done, result in enumerate(track(results, "Cutting", len(sources)), 1):
        for found in failures.sift([result]):
            failures.add(*found.errors)
            pages = []
            for name, samples, record, reordered in found.pages:
                lines = range(len(store), len(store) + len(samples))
                store.extend(samples)
                pages.append(CutPage(name, store, lines, record, reordered))
            yield Gathered(pages, found.authors)
        is_late = deadline and time.monotonic() > deadline
        if is_late and len(store) >= _FEWEST_LINES_TO_CUT and done < len(sources):
            log.warning("there is only time to cut %d of %d pages", done, len(sources))
            break


def learnable(store: LineStore, spec: ModelSpec) -> tuple[np.ndarray, list[HtrError]]:
    """The indices of the lines that are wide enough for their text, and why the others are not."""
    needed = store.sizes()[:, 3]
    widths = store.widths(spec)
    frames = np.fromiter((max(spec.architecture.output(int(w)), 1) for w in widths), np.int32)
    too_narrow = [
        HtrError(f"{store[i].key}: too narrow for its text: {frames[i]} frames, {needed[i]} needed")
        for i in np.flatnonzero(frames < needed).tolist()
    ]
    return np.flatnonzero(frames >= needed), too_narrow


def fit_stretch(store: LineStore, spec: ModelSpec) -> ModelSpec:
    """Scale the width so that a symbol of this hand usually gets `FRAMES_PER_SYMBOL` frames."""
    if not spec.recut or not len(store):
        return spec
    _, widths, symbols, _ = store.sizes().T
    frame = spec.architecture.smallest(2) - spec.architecture.smallest(1)
    usual = float(np.median(widths / np.maximum(symbols, 1)))
    return replace(spec, stretch=round(min(max(FRAMES_PER_SYMBOL * frame / usual, 0.3), 3), 3))
