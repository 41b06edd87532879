"""htr-spot."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from htrkit.core.box import Box
from htrkit.core.calls import library_call
from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import refuse_existing
from htrkit.core.progress import track
from htrkit.core.result import Result
from htrkit.formats.boxes import BoxRow, image_name, is_boxes, read_boxes
from htrkit.formats.results import deliver
from htrkit.parallel import catching, parallel_map

if TYPE_CHECKING:
    import numpy as np

    from htrkit.search.by_example import Hits
    from htrkit.search.index import Index

_MOST_SHOWN_QUERIES, _MOST_SHOWN_HITS = 100, 100


def search_boxes(
    index: "Index", path: Path, rows: list[BoxRow], top: int, lines: int, jobs: int | None
) -> "Iterator[tuple[BoxRow, Hits] | HtrError]":
    """Each row of `path` with its hits, page by page."""
    from htrkit.imaging.page_boxes import PageBoxes, by_page
    from htrkit.search.by_example import search

    def queries() -> "Iterator[tuple[BoxRow, np.ndarray | HtrError]]":
        for page in by_page(path, rows):
            crops = catching(PageBoxes.crops)(page)
            if isinstance(crops, HtrError):
                yield page.rows[0], crops
            else:
                yield from zip(page.rows, crops, strict=True)

    def hits_of(query: "tuple[BoxRow, np.ndarray | HtrError]") -> "tuple[BoxRow, Hits] | HtrError":
        row, crop = query
        try:
            return crop if isinstance(crop, HtrError) else (row, search(index, crop, top, lines))
        except HtrError as error:
            return HtrError(str(error), path=path, line=row.line)

    return track(parallel_map(hits_of, queries(), jobs, forked=True), "Searching", len(rows))


@library_call
def spot(
    index: Path,
    query: Path,
    *,
    top: int = 25,
    html: Path | None = None,
    out: Path | None = None,
    lines: int = 1000,
    overwrite: bool = False,
    jobs: int | None = None,
) -> Result:
    """Find a word's occurrences. Prints query,image,x,y,width,height,score, the best first.

    Args:
        query: An image of a word, or a CSV file of boxes for many.
        top: Hits for each query.
        html: A page of the hits' crops, each of which leads to its place on its page.
        out: A file for the CSV.
    """
    from htrkit.imaging.scans import PageImage
    from htrkit.search.index import open_index

    if top < 1 or lines < 0:
        raise HtrError("--top must be at least 1, and --lines at least 0")
    if not query.exists():
        raise HtrError("no such file", path=query, fix="give an image of the word, not its text")
    if out:
        refuse_existing(out, overwrite)
    opened, failures = open_index(index), Failures()
    given: list[BoxRow | HtrError]
    given = (
        list(read_boxes(query))
        if is_boxes(query)
        else [BoxRow(query, 0, Box(0, 0, *PageImage(query).size))]
    )
    if not given:
        raise HtrError("has no boxes", path=query)
    numbers = {row.line: number for number, row in enumerate(given) if isinstance(row, BoxRow)}
    found = failures.sift(search_boxes(opened, query, list(failures.sift(given)), top, lines, jobs))
    results = sorted(((numbers[row.line], row, hits) for row, hits in found), key=lambda r: r[0])
    pages = {page for *_, hits in results for page in hits.pages.tolist()}
    names = {page: image_name(opened.image(page), out) for page in pages}
    framed = any(entry.frame for entry in opened.entries)
    header = ["query", "image", "x", "y", "width", "height", "score", *["frame"] * framed]
    rows = [
        [number, names[page], *box, round(score, 5), *[opened.entries[page].frame + 1] * framed]
        for number, _, hits in results
        for page, box, score in zip(*(part.tolist() for part in hits[1:]), strict=True)
    ]
    if html:
        from htrkit.report.sheets import Group, Tile, write_sheet

        groups = []
        for number, row, hits in results[:_MOST_SHOWN_QUERIES]:
            shown = zip(*hits.take(slice(_MOST_SHOWN_HITS))[1:], strict=True)
            tiles = [Tile(opened.place(p, box), f"{s:.2f}", linked=True) for p, box, s in shown]
            groups.append(Group(f"Query {number}", [Tile(row, "the query", marked=True), *tiles]))
        write_sheet(html, "Hits", groups, len(results), failures, overwrite, jobs)
    return deliver({"queries": len(results)}, header, rows, out, failures)
