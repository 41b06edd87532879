"""Adding pages to an index of words, unless it has them already.

The index's journal says what is done, and from what: each page is there with the digests of its
image and its layout. So a page is known by its file and content, whatever else its folder holds.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from htrkit.collection.word_features import learn_from_pages
from htrkit.collection.word_sources import (
    PageWords,
    Unit,
    WordFinder,
    WordInputs,
    words_in_boxes,
    words_in_layout,
)
from htrkit.core.box import Box
from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import file_digest, locked, whole_path
from htrkit.core.page import Page
from htrkit.core.progress import track
from htrkit.formats.documents import Source, named_image
from htrkit.imaging.baselines import given_traces
from htrkit.imaging.page_boxes import PageBoxes
from htrkit.parallel import Lazy, catching, map_anywhere
from htrkit.parallel.spark import connected
from htrkit.search.features import FILE, Features, load_features
from htrkit.search.index import HEAD, Addition, Index, IndexWriter, create_index
from htrkit.search.lines import cut_strip

# An image's digest, a page's number in that file, and either a given box or a layout's digest.
_Indexed = tuple[str, int, Box | str | None]


class IndexSummary(NamedTuple):
    """What an index holds, and how many of its words the last run added."""

    words: int
    pages: int
    added: int


class IndexJob(NamedTuple):
    """`indexed` is what the index has of the unit's image; `layout` is a bare scan's, if known."""

    unit: Unit
    indexed: set[_Indexed]
    layout: Page | None = None

    def __str__(self) -> str:
        return str(self.unit)


class _Contents:
    """What an index holds of each image."""

    def __init__(self, index: Index) -> None:
        self._index, self._starts = index, index.page_starts()
        self._pages: dict[Path, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number in np.flatnonzero(index.live).tolist():
            self._pages[index.image(number)][index.entries[number].frame].append(number)

    def layouts(self, image: Path, page_in_file: int | None) -> set[_Indexed]:
        """On one page of the file, or with no `page_in_file` on all."""
        of_file = self._pages[image]
        groups = of_file.values() if page_in_file is None else [of_file[page_in_file]]
        entries = (self._index.entries[number] for group in groups for number in group)
        return {(entry.digest, entry.frame, entry.layout) for entry in entries}

    def boxes(self, image: Path, page_in_file: int) -> set[_Indexed]:
        found: set[_Indexed] = set()
        for number in self._pages[image][page_in_file]:
            digest = self._index.entries[number].digest
            boxes = self._index.words["box"][self._starts[number] : self._starts[number + 1]]
            found.update((digest, page_in_file, Box(*box)) for box in boxes.tolist())
        return found


def _image_of(source: Source, finder: WordFinder) -> Path:
    """Without reading the whole of a layout."""
    if source.frame is not None:
        return source.path
    try:
        name = named_image(source.path) or ""
        return finder.image_finder().image(name, source.path, finder.images)
    except HtrError:
        return source.path  # it is reported when its turn comes


def _jobs(
    units: Sequence[Unit], index: Index, finder: WordFinder, layouts: Mapping[Source, Page]
) -> Iterator[IndexJob]:
    """A box that is given twice counts once."""
    contents, met = _Contents(index), set[tuple[Path, int, Box]]()
    for unit in units:
        if not isinstance(unit, PageBoxes):
            image = whole_path(_image_of(unit, finder))
            yield IndexJob(unit, contents.layouts(image, unit.frame), layouts.get(unit))
            continue
        image, page_in_file = whole_path(unit.rows[0].image), unit.rows[0].frame
        rows = {key: row for row in unit.rows if (key := (image, page_in_file, row.box)) not in met}
        met.update(rows)
        if rows:
            yield IndexJob(
                unit._replace(rows=list(rows.values())), contents.boxes(image, page_in_file)
            )


@dataclass(frozen=True)
class Indexer:
    """A worker's part: from a job to the additions for those of its pages that are new."""

    finder: WordFinder
    features: Lazy[Features]

    def _addition(self, words: PageWords, layout_digest: str | None) -> Addition:
        image, traces = words.image, given_traces(words.page.lines if words.page else [])
        strips = [cut_strip(image.scan().image, trace) for trace in traces if trace]
        strip_of_line = np.cumsum([trace is not None for trace in traces]) - 1
        lines = [int(strip_of_line[n]) if n >= 0 and traces[n] else -1 for n in words.lines]
        boxes, encoded = np.reshape(words.boxes, (-1, 4)), self.features().encode(words.crops)
        where = image.path, image.frame, file_digest(image.path), layout_digest
        return Addition(*where, boxes, encoded, lines, strips, words.others)

    def _new_boxes(self, unit: PageBoxes, indexed: set[_Indexed]) -> Iterator[Addition | HtrError]:
        digest = file_digest(unit.rows[0].image)
        rows = [row for row in unit.rows if (digest, row.frame, row.box) not in indexed]
        if rows:
            words = words_in_boxes(unit._replace(rows=rows))
            yield from words.errors
            if words.boxes:
                yield self._addition(words, None)

    def __call__(self, job: IndexJob) -> list[Addition | HtrError]:
        if isinstance(job.unit, PageBoxes):
            return list(self._new_boxes(job.unit, job.indexed))
        scan, additions = self.finder.open(job.unit), list[Addition | HtrError]()
        layout_digest = file_digest(job.unit.path) if scan.document else ""
        for page, image in scan.pages:
            if (file_digest(image.path), image.frame, layout_digest) not in job.indexed:
                layout = job.layout or self.finder.layout(scan, page, image)
                additions.append(self._addition(words_in_layout(layout, image), layout_digest))
        return additions


def _first_features(out: Path, given: Features | None) -> Features | None:
    """For a new index: those given, or those that were learnt into its folder beforehand."""
    if not (out / FILE).exists():
        return given
    stored = load_features(out)
    if given and stored.content != given.content:
        raise HtrError("holds other features", path=out, fix="choose another --out")
    return stored


def _create(
    out: Path,
    features: Features | None,
    units: Sequence[Unit],
    finder: WordFinder,
    failures: Failures,
    seed: int,
    spark: str | None,
    jobs: int | None,
) -> dict[Source, Page]:
    """Make an empty index. Returns the layouts that were found in learning its features."""
    if features:
        create_index(out, features)
        return {}
    unreported = Failures(quiet=True)  # a page that fails is reported when it is indexed
    try:
        learnt = learn_from_pages(units, finder, unreported, seed=seed, spark=spark, jobs=jobs)
    except HtrError:
        failures.add(*map(HtrError, unreported.messages))
        raise
    create_index(out, learnt.features)
    return learnt.layouts


def update_index(
    inputs: WordInputs,
    out: Path,
    failures: Failures,
    *,
    features: Path | None = None,
    seed: int = 0,
    spark: str | None = None,
    jobs: int | None = None,
) -> IndexSummary:
    """Add the words that are new to the index in `out`, which is made if need be.

    A new index takes the `features` in that folder, or else learns them from these pages. It then
    keeps to them.
    """
    given = load_features(features) if features else None
    units, finder = inputs.units(failures, out), inputs.finder()
    added, layouts = 0, dict[Source, Page]()
    with locked(out / ".lock"), connected(spark, jobs) if spark else nullcontext():
        if not (out / HEAD).exists():
            first = _first_features(out, given)
            layouts = _create(out, first, units, finder, failures, seed, spark, jobs)
        index = Index(out)
        if given and given.fingerprint != index.features.fingerprint:
            fix = "leave out --features, or choose another --out"
            raise HtrError(f"was made with other features than {features}", path=out, fix=fix)
        indexer, writer = Indexer(finder, Lazy(partial(load_features, out))), IndexWriter(index)
        results = map_anywhere(catching(indexer), _jobs(units, index, finder, layouts), jobs, spark)
        for additions in failures.sift(track(results, "Indexing", len(units))):
            for addition in failures.sift(additions):
                writer.add(addition)
                added += len(addition.boxes)
    index = Index(out)
    return IndexSummary(len(index), index.page_count(), added)
