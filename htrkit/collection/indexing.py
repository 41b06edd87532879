"""From a page to its addition to an index, unless the index has it already."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from htrkit.collection.scans import file_digest
from htrkit.collection.word_sources import PageWords, Unit, WordFinder, given
from htrkit.core.errors import HtrError
from htrkit.core.files import whole_path
from htrkit.formats.documents import named_image
from htrkit.imaging.baselines import given_traces
from htrkit.imaging.page_boxes import PageBoxes
from htrkit.parallel import Lazy
from htrkit.search.features import Features
from htrkit.search.index import Addition, Index
from htrkit.search.lines import cut_strip


class Task(NamedTuple):
    """`known` has what the index holds of this unit's image, each with that image's digest.

    That is its frame and its layout's digest, or its frame and a box.
    """

    unit: Unit
    known: set[tuple[object, ...]]

    def __str__(self) -> str:
        return str(self.unit)


def _image_of(unit: Unit, finder: WordFinder) -> Path:
    if isinstance(unit, PageBoxes):
        return unit.rows[0].image
    if unit.frame is not None:
        return unit.path
    try:
        return finder.finder().image(named_image(unit.path) or "", unit.path, finder.images)
    except HtrError:
        return unit.path  # it is reported when its turn comes


def with_known(units: Sequence[Unit], index: Index, finder: WordFinder) -> Iterator[Task]:
    """A box that is given twice counts once."""
    pages, seen = defaultdict(list), set[tuple[object, ...]]()
    for number in np.flatnonzero(index.live).tolist():
        pages[index.image(number), index.entries[number].frame].append(number)
    starts = np.searchsorted(index.words["page"], np.arange(len(index.entries) + 1))
    frames = defaultdict(list)
    for image, its_frame in pages:
        frames[image].append(its_frame)
    for unit in units:
        image, known = whole_path(_image_of(unit, finder)), set[tuple[object, ...]]()
        frame = unit.rows[0].frame if isinstance(unit, PageBoxes) else unit.frame
        for number in (
            n for f in (frames[image] if frame is None else [frame]) for n in pages[image, f]
        ):
            entry = index.entries[number]
            boxes = index.words["box"][starts[number] : starts[number + 1]].tolist()
            parts = map(tuple, boxes) if isinstance(unit, PageBoxes) else [entry.layout]
            known.update((entry.digest, entry.frame, part) for part in parts)
        if isinstance(unit, PageBoxes):
            rows = {key: row for row in unit.rows if (key := (image, frame, row.box)) not in seen}
            seen.update(rows)
            unit = unit._replace(rows=list(rows.values()))
        if not isinstance(unit, PageBoxes) or unit.rows:
            yield Task(unit, known)


@dataclass(frozen=True)
class Indexer:
    finder: WordFinder
    features: Lazy[Features]

    def _addition(self, words: PageWords, layout: str | None) -> Addition:
        image, traces = words.image, given_traces(words.page.lines if words.page else [])
        strips = [cut_strip(image.scan().image, trace) for trace in traces if trace]
        numbers = np.cumsum([trace is not None for trace in traces]) - 1
        lines = [int(numbers[n]) if n >= 0 and traces[n] else -1 for n in words.lines]
        boxes, encoded = np.reshape(words.boxes, (-1, 4)), self.features().encode(words.crops)
        where = image.path, image.frame, file_digest(image.path), layout
        return Addition(*where, boxes, encoded, lines, strips, words.others)

    def __call__(self, task: Task) -> list[Addition | HtrError]:
        unit, known = task
        if isinstance(unit, PageBoxes):
            digest = file_digest(unit.rows[0].image)
            rows = [row for row in unit.rows if (digest, row.frame, row.box) not in known]
            if not rows:
                return []
            words = given(unit._replace(rows=rows))
            return [*words.errors, *([self._addition(words, None)] if words.boxes else [])]
        scan = self.finder.open(unit)
        layout = file_digest(unit.path) if scan.document else ""
        return [
            self._addition(self.finder.found(scan, page, image), layout)
            for page, image in scan.pages
            if (file_digest(image.path), image.frame, layout) not in known
        ]
