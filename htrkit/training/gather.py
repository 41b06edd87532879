"""Filling a store with checked training lines, from tables or from pages."""

import time
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.line_settings import LineSettings
from htrkit.core.model import ModelSpec
from htrkit.core.progress import track
from htrkit.core.text import nfc, reorder, spell
from htrkit.core.transcript import BLANK
from htrkit.formats.documents import Source, line_keys, read_document
from htrkit.formats.tables import Row, duplicate, read_rows
from htrkit.imaging.files import ImageFinder, read_line_image
from htrkit.imaging.lines import PageCutter
from htrkit.imaging.network_input import ready_cut, scaled_size
from htrkit.parallel import catching, chunked, parallel_map
from htrkit.training.store import LineStore, Sample

FRAMES_PER_SYMBOL = 2.5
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
) -> Counter[LineSettings | None]:
    """Check every row and decode every image. Returns the settings that the lines were cut with.

    A line with an unknown symbol cannot be learnt, but is kept `for_scoring`, as an error.
    With `keep_cuts`, one that has to be cut anew is stored as it then is, and not as its file.
    """
    finder = ImageFinder()
    spellings = {nfc(symbol): symbol for symbol in spec.symbols} | {s: s for s in spec.symbols}

    def check(row: Row) -> tuple[Shaped, LineSettings | None]:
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
        if spec.right_to_left:
            symbols = [symbol for _, symbol in reorder(symbols, spellings)]
        image = cut if keep_cuts and cut is not pixels else path.absolute()
        return (Sample(row.id, symbols, image), cut.shape), settings

    seen: Counter[LineSettings | None] = Counter()
    hashes = array("q")

    def noted(row: Row) -> Row:
        hashes.append(hash(row.id))
        return row

    chunks = chunked(map(noted, read_rows(table)), 8)
    checked = parallel_map(lambda rows: [*map(catching(check), rows)], chunks, jobs, forked=True)
    results = chain.from_iterable(checked)
    for chunk in chunked(failures.sift(track(results, f"Checking {table.name}")), 256):
        store.extend([shaped for shaped, _ in chunk])
        seen.update(settings for _, settings in chunk)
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


def gather_pages(
    sources: Sequence[Source],
    cutter: PageCutter,
    store: LineStore,
    failures: Failures,
    jobs: int | None,
    deadline: float | None = None,
) -> list[int]:
    """Cut the lines that have text, and return the size of the store after each file.

    At `deadline`, on `time.monotonic`, the files that are left are passed over.
    """

    def samples_of(source: Source) -> list[Shaped | HtrError]:
        found: list[Shaped | HtrError] = []
        document = read_document(source)
        for page in document.pages if document else ():
            if not any(line.text for line in page.lines):
                continue
            keys = line_keys(page)
            for line, crop in zip(page.lines, cutter.cut(source.path, page)[1], strict=True):
                if line.text and isinstance(crop, HtrError):
                    found.append(crop)
                elif line.text and not isinstance(crop, HtrError):
                    symbols = [symbol for _, symbol in reorder(spell(line.text))]
                    found.append((Sample(keys[line.id], symbols, crop.image), crop.image.shape))
        return found

    results, ends = parallel_map(catching(samples_of), sources, jobs, forked=True), []
    for done, result in enumerate(track(results, "Cutting", len(sources)), 1):
        store.extend(list(failures.sift([result] if isinstance(result, HtrError) else result)))
        ends.append(len(store))
        if deadline and time.monotonic() > deadline and len(store) and done < len(sources):
            log.warning("there is only time to cut %d of %d pages", done, len(sources))
            break
    return ends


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
