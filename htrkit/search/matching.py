"""Which of some given boxes each word of an index is, by their overlap."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from htrkit.formats.boxes import BoxRow
from htrkit.imaging.boxes import overlaps
from htrkit.search.by_example import Hits
from htrkit.search.index import Index

LEAST_OVERLAP = 0.5


class BoxMatcher:
    """`rows_of_words` has the number of each word's row, and `words_of_rows` the reverse; or -1."""

    def __init__(self, index: Index, rows: Sequence[BoxRow]) -> None:
        self._resolved = cache(Path.resolve)
        self._boxes = np.array([row.box for row in rows]).reshape(-1, 4)
        self._on_page: dict[tuple[Path, int], list[int]] = defaultdict(list)
        for number, row in enumerate(rows):
            self._on_page[self._resolved(row.image), row.frame].append(number)
        self._pages = [(index.image(n).resolve(), e.frame) for n, e in enumerate(index.entries)]
        self._known = set(self._pages)
        self.labelled = np.array([page in self._on_page for page in self._pages])
        self.rows_of_words, self.words_of_rows = np.full(len(index), -1), np.full(len(rows), -1)
        starts = index.page_starts()
        highest = np.full(len(rows), LEAST_OVERLAP - 1e-9)
        for page in np.flatnonzero(self.labelled & (np.diff(starts) > 0)).tolist():
            on_page, words = (
                np.array(self._on_page[self._pages[page]]),
                slice(*starts[page : page + 2]),
            )
            self.rows_of_words[words] = self._rows(page, index.words["box"][words])
            shares = overlaps(self._boxes[on_page], index.words["box"][words])
            better = shares.max(axis=1) > highest[on_page]
            highest[on_page[better]] = shares.max(axis=1)[better]
            self.words_of_rows[on_page[better]] = words.start + shares.argmax(axis=1)[better]

    def _rows(self, page: int, boxes: np.ndarray) -> np.ndarray:
        on_page = np.array(self._on_page[self._pages[page]])
        shares = overlaps(boxes, self._boxes[on_page])
        return np.where(shares.max(axis=1) >= LEAST_OVERLAP, on_page[shares.argmax(axis=1)], -1)

    def has_page(self, row: BoxRow) -> bool:
        return (self._resolved(row.image), row.frame) in self._known

    def of_hits(self, hits: Hits) -> np.ndarray:
        rows = np.where(hits.words < 0, -1, self.rows_of_words[hits.words])
        for place in np.flatnonzero((hits.words < 0) & self.labelled[hits.pages]).tolist():
            rows[place] = self._rows(hits.pages[place], hits.boxes[place, None])[0]
        return rows
