"""Searching an index for the words in an image or in a CSV file of boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from htrkit.core.box import Box
from htrkit.core.errors import Failures, HtrError
from htrkit.core.progress import track
from htrkit.core.ranges import check_range
from htrkit.formats.boxes import COLUMNS, FRAME, BoxRow, image_name, is_boxes, read_boxes
from htrkit.imaging.page_boxes import PageBoxes, by_page
from htrkit.imaging.scans import PageImage
from htrkit.parallel import catching, parallel_map
from htrkit.search.by_example import Hits, search
from htrkit.search.index import Index, open_index


class _Query(NamedTuple):
    row: BoxRow
    crop: np.ndarray | HtrError

    def __str__(self) -> str:
        return f"the query in {self.row.image} at {self.row.box.x}, {self.row.box.y}"


class Answer(NamedTuple):
    """`number` counts the queries from 0, in their file's order."""

    number: int
    query: BoxRow
    hits: Hits


@dataclass(frozen=True)
class Spotted:
    """The answer to each query that could be searched."""

    index: Index
    answers: list[Answer]

    def table(self, beside: Path | None) -> tuple[list[str], list[list[object]]]:
        """A header and a row for each hit, for the CSV file `beside` or else for printing."""
        pages = {page for answer in self.answers for page in answer.hits.pages.tolist()}
        names = {page: image_name(self.index.image(page), beside) for page in pages}
        header, rows = ["query", *COLUMNS, "score"], []
        multipage = self.index.has_multipage_files()
        if multipage:
            header.append(FRAME)
        for number, _, hits in self.answers:
            columns = hits.pages.tolist(), hits.boxes.tolist(), hits.scores.tolist()
            for page, box, score in zip(*columns, strict=True):
                row: list[object] = [number, names[page], *box, round(score, 5)]
                if multipage:
                    row.append(self.index.entries[page].frame + 1)
                rows.append(row)
        return header, rows


@dataclass(frozen=True)
class _Searcher:
    index: Index
    path: Path
    top: int
    lines: int

    def __call__(self, query: _Query) -> tuple[BoxRow, Hits] | HtrError:
        row, crop = query
        if isinstance(crop, HtrError):
            return crop
        try:
            return row, search(self.index, crop, self.top, self.lines)
        except HtrError as error:
            return HtrError(str(error), path=self.path, line=row.line)


def _cut_queries(path: Path, rows: Sequence[BoxRow]) -> Iterator[_Query]:
    """An image that cannot be read fails once, and not for each of its boxes."""
    for page in by_page(path, rows):
        crops = catching(PageBoxes.crops)(page)
        if isinstance(crops, HtrError):
            yield _Query(page.rows[0], crops)
        else:
            yield from map(_Query, page.rows, crops)


def search_boxes(
    index: Index, path: Path, rows: Sequence[BoxRow], top: int, lines: int, jobs: int | None
) -> Iterator[tuple[BoxRow, Hits] | HtrError]:
    """Each of these rows of the file `path` with its hits, page by page."""
    searcher = _Searcher(index, path, top, lines)
    results = parallel_map(searcher, _cut_queries(path, rows), jobs, forked=True)
    return track(results, "Searching", len(rows))


def _read_queries(path: Path) -> list[BoxRow | HtrError]:
    if not is_boxes(path):
        return [BoxRow(path, 0, Box(0, 0, *PageImage(path).size))]
    if not (rows := list(read_boxes(path))):
        raise HtrError("has no boxes", path=path)
    return rows


def spot_words(
    folder: Path, query: Path, failures: Failures, *, top: int, lines: int, jobs: int | None = None
) -> Spotted:
    """The `top` hits in the index in `folder`, for a word's image or for each box of a CSV file.

    Each query also slides along so many of the likeliest `lines`, to find words that were miscut.
    """
    check_range("--top", top, 1)
    check_range("--lines", lines, 0)
    if not query.exists():
        raise HtrError("no such file", path=query, fix="give an image of the word, not its text")
    index, queries = open_index(folder), _read_queries(query)
    numbers = {row.line: number for number, row in enumerate(queries) if isinstance(row, BoxRow)}
    found = search_boxes(index, query, list(failures.sift(queries)), top, lines, jobs)
    answers = [Answer(numbers[row.line], row, hits) for row, hits in failures.sift(found)]
    return Spotted(index, sorted(answers, key=lambda answer: answer.number))
