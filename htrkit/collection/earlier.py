"""What a job starts from when a page already has a result, so that nobody's work is lost."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from htrkit.collection.records import Basis, Record, content_digest
from htrkit.collection.scans import OpenScan
from htrkit.core.errors import HtrError, log
from htrkit.core.page import Author, Line, Origin, Page, bounds
from htrkit.formats.authorship import digest
from htrkit.formats.documents import Source, read_document

_LEAST_OVERLAP = 0.5


class Earlier(Enum):
    """A page's XML file in the folder of results."""

    NONE = auto()
    UNTOUCHED = auto()  # as it was written, with nobody's text and no layout of its own
    WORKED_ON = auto()
    INPUT = auto()  # it is the very file that was given


class Start(Enum):
    INPUT = auto()
    RESULT = auto()
    BOTH = auto()  # the input may have new lines or text too, so the two are merged


def where_to_start(earlier: Earlier, overwrite: bool, input_counts: bool) -> Start:
    if earlier is not Earlier.WORKED_ON or overwrite:
        return Start.INPUT
    return Start.BOTH if input_counts else Start.RESULT


def is_kept(line: Line) -> bool:
    """Whether a new reading must leave its text alone."""
    return line.author in (Author.PERSON, Author.UNKNOWN)


def unread(line: Line) -> Line:
    return replace(line, text="", origin=None, stale_words=False)


def pages_of(scans: Sequence[OpenScan]) -> list[Page]:
    return [page for scan in scans for page, _ in scan.pages]


def lines_of(scans: Sequence[OpenScan]) -> list[Line]:
    return [line for page in pages_of(scans) for line in page.lines]


def outlines_digest(pages: Sequence[Page]) -> str:
    """Of the lines' ids, order and places."""
    places = [
        (line.id, [(round(x), round(y)) for x, y in line.polygon + line.baseline])
        for page in pages
        for line in page.lines
    ]
    return content_digest(json.dumps(places).encode())[:16]


def read_results(given: OpenScan, folder: Path) -> list[OpenScan]:
    """The source's pages as their results have them, each file apart, on the source's images.

    One of several that has no result is as it was given.
    """
    results, remaining = list[OpenScan](), list(given.pages)
    while remaining:
        name = remaining[0][0].name
        path = folder / f"{name}.xml"
        document = read_document(Source(path, name), words=True) if path.is_file() else None
        if document is None:
            results.append(replace(given, document=None, pages=[remaining.pop(0)]))
            continue
        pairs = [(page, image) for page, (_, image) in zip(document.pages, remaining, strict=False)]
        results.append(OpenScan(Source(path, name), document, pairs))
        del remaining[: len(pairs)]
    return results if any(scan.document for scan in results) else []


def _same_place(first: Line, first_page: Page, second: Line, second_page: Page) -> bool:
    """Whether two lines overlap by half, as shares of their pages."""
    boxes = []
    for line, page in ((first, first_page), (second, second_page)):
        width, height = page.size or first_page.size or second_page.size or (1, 1)
        left, top, right, bottom = bounds(line.polygon or line.baseline or [(0, 0)])
        boxes.append((left / width, top / height, (right + 1) / width, (bottom + 1) / height))
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    shared = max(min(rights) - max(lefts), 0) * max(min(bottoms) - max(tops), 0)
    return shared >= _LEAST_OVERLAP * (max(rights) - min(lefts)) * (max(bottoms) - min(tops))


def _counterparts(page: Page, other: Page) -> dict[str, Line]:
    """By id, the lines of `other` that `page` has too, in the same place."""
    others = {line.id: line for line in other.lines}
    return {
        line.id: others[line.id]
        for line in page.lines
        if line.id in others and _same_place(line, page, others[line.id], other)
    }


def _with_text_of(line: Line, other: Line) -> Line:
    origin = other.origin or Origin(Author.PERSON)
    if (line.text, line.author) == (other.text, other.author):
        return line
    return replace(line, text=other.text, origin=origin, stale_words=True)


@dataclass(frozen=True)
class StartingPoint:
    """The layouts that a job works on, with the text that it must keep.

    Attributes:
        earlier: The results that are there, if any.
        edited: Whether they hold work that no input has, such as a layout or tags.
        from_input: Whether the layout is the input's, and not the result's own.
        discarded: How many lines of people are given up.
    """

    scans: list[OpenScan]
    earlier: list[OpenScan]
    edited: bool
    from_input: bool
    discarded: int = 0


@dataclass(frozen=True)
class _Merge:
    """An input and its result both have something to give. In a conflict, the result wins."""

    given: OpenScan
    results: list[OpenScan]
    basis: Basis

    def _is_copy(self, line: Line) -> bool:
        return self.basis.copied.get(line.id) == digest(line.text)

    def _chosen(self, of_input: Line, of_result: Line) -> Line | None:
        if is_kept(of_input) and (not is_kept(of_result) or self._is_copy(of_result)):
            return of_input
        if is_kept(of_input) and of_input.text != of_result.text and not self._is_copy(of_input):
            where = f"{self.given.source.path}: line {of_input.id!r}"
            log.warning("%s has other text in the result, which is kept", where)
        return of_result if is_kept(of_result) else None

    def _merged(self, page: Page, other: Page, on_input: bool) -> Page:
        others = _counterparts(page, other)

        def merged(line: Line) -> Line:
            if line.id not in others:
                return line
            pair = (line, others[line.id]) if on_input else (others[line.id], line)
            chosen = self._chosen(*pair)
            return _with_text_of(line, chosen) if chosen else line

        return page.map_lines(merged)

    def _fits_input(self, keep_text: bool) -> bool:
        """Whether each line that people wrote in the result has a place in the input's layout."""
        for result, page in zip(pages_of(self.results), pages_of([self.given]), strict=True):
            placed = _counterparts(result, page)
            for line in filter(is_kept, result.lines):
                if line.id not in placed and not (keep_text and self._is_copy(line)):
                    return False
        return True

    def start(self, keep_text: bool, edited: bool) -> StartingPoint:
        inputs, results = pages_of([self.given]), pages_of(self.results)
        of_input, of_result = outlines_digest(inputs), outlines_digest(results)
        new_lines = of_input not in (self.basis.outlines, of_result)
        # An edited file is given up only for a new layout, and only if its own is still the old.
        replaceable = not edited or (new_lines and of_result == self.basis.outlines)
        if replaceable and self._fits_input(keep_text):
            pages = [self._merged(a, b, True) for a, b in zip(inputs, results, strict=True)]
            return StartingPoint([self.given.with_pages(pages)], self.results, edited, True)
        if new_lines:
            cause = "keeps its own lines, which people have worked on, though its input has others"
            log.warning("%s %s; --overwrite takes those", self.results[0].source.path, cause)
        merged = iter(self._merged(b, a, False) for a, b in zip(inputs, results, strict=True))
        scans = [scan.with_pages([next(merged) for _ in scan.pages]) for scan in self.results]
        return StartingPoint(scans, self.results, edited, False)


@dataclass(frozen=True)
class Resuming:
    """`keep_text` says whether people's text in an input counts as well as that in a result."""

    folder: Path
    command: str
    keep_text: bool
    overwrite: bool

    def _results(self, given: OpenScan) -> list[OpenScan]:
        try:
            return read_results(given, self.folder)
        except HtrError:
            if self.overwrite:
                return []
            raise

    def start(
        self, given: OpenScan, in_place: bool, layout: str, record: Record, found: dict[str, str]
    ) -> StartingPoint:
        """`layout` is the input's digest; `found` has those of the XML results, by file name."""
        as_found = given
        if not self.keep_text and (self.overwrite or not in_place):
            given = given.with_pages([page.map_lines(unread) for page in pages_of([given])])
        results = [as_found] if in_place else self._results(given)
        edited = bool(found) and (record.worked_on or not found.items() <= record.files.items())
        if results and not given.document and record.command != self.command:
            edited = True  # its lines were found, or its text was read, on purpose
        kept = [line for line in lines_of(results) if is_kept(line)]
        if in_place:
            earlier = Earlier.INPUT
        elif not results:
            earlier = Earlier.NONE
        else:
            earlier = Earlier.WORKED_ON if edited or kept else Earlier.UNTOUCHED
        input_counts = bool(layout) and (self.keep_text or layout != record.basis.layout)
        start = where_to_start(earlier, self.overwrite, input_counts)
        if start is Start.RESULT:
            return StartingPoint(results, results, edited, False)
        if start is Start.BOTH:
            return _Merge(given, results, record.basis).start(self.keep_text, edited)
        staying = {(line.id, line.text) for line in lines_of([given]) if is_kept(line)}
        discarded = sum((line.id, line.text) not in staying for line in kept)
        return StartingPoint([given], results, edited, not in_place, discarded)
