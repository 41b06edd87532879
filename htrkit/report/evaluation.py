"""The HTML report of htr-eval."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from htrkit.core.errors import HtrError, log
from htrkit.core.files import refuse_foreign, write_bytes
from htrkit.core.line_settings import LineSettings
from htrkit.core.page import Region
from htrkit.evaluation.pairs import Comparison, Pair, Pairing
from htrkit.evaluation.scores import Scores
from htrkit.evaluation.texts import PageText
from htrkit.formats.documents import read_document
from htrkit.imaging.files import ImageFinder, png_bytes, read_line_image
from htrkit.imaging.lines import PageCutter
from htrkit.metrics import Errors, confusions, count_errors, differences
from htrkit.parallel import catching, parallel_map
from htrkit.report.html import SIGNATURE, data_url, render

_CONFUSIONS, _WORST_LINES, _LAYOUT_LINES = 30, 30, 10
_LOOK = LineSettings(stretch=False, momentnorm=False, line_height=72, padding=0)


@dataclass
class _WrongLine:
    """`pictures` are data URLs: one for each line of the page that it covers."""

    comparison: Comparison
    pair: Pair
    errors: Errors
    pictures: list[str] = field(default_factory=list)

    @property
    def parts(self) -> list[tuple[str, str]]:
        stretches = differences(self.pair.reference, self.pair.hypothesis or "")
        return [("".join(truth), "".join(reading)) for truth, reading in stretches]


def _cut(page: PageText, ids: set[str], images: Path | None) -> dict[str, str]:
    """The picture of each of these lines that can be cut."""
    document = read_document(page.source)
    assert document
    layout = document.pages[page.number]
    lines = tuple(line for line in layout.lines if line.id in ids)
    wanted = replace(layout, regions=(Region("", (), lines),))
    _, crops = PageCutter(_LOOK, images).cut(page.source.path, wanted)
    return {
        line.id: data_url(png_bytes(crop.image))
        for line, crop in zip(lines, crops, strict=True)
        if not isinstance(crop, HtrError)
    }


def _illustrate_page(lines: Sequence[_WrongLine], images: Path | None) -> None:
    """From the reference's image, and for the lines that this does not show, the hypothesis's."""
    comparison, failure = lines[0].comparison, None
    for page, side in (
        (comparison.reference, "reference_ids"),
        (comparison.hypothesis, "hypothesis_ids"),
    ):
        wanting = [line for line in lines if not line.pictures]
        ids = {line_id for line in wanting for line_id in getattr(line.pair, side)}
        if not page or not page.has_layout or not ids:
            continue
        try:
            pictures = _cut(page, ids, images)
        except HtrError as error:
            failure = failure or error
            continue
        for line in wanting:
            line.pictures = [pictures[key] for key in getattr(line.pair, side) if key in pictures]
    if failure and not all(line.pictures for line in lines):
        raise failure


def _illustrate_pages(lines: Sequence[_WrongLine], images: Path | None, jobs: int | None) -> None:
    by_page = defaultdict(list)
    for line in lines:
        by_page[id(line.comparison)].append(line)
    illustrate = catching(partial(_illustrate_page, images=images))
    if failures := [error for error in parallel_map(illustrate, by_page.values(), jobs) if error]:
        log.warning("%d pages of the report have no image: %s", len(failures), failures[0])


def _illustrate_rows(lines: Sequence[_WrongLine], table: Path, images: Path | None) -> None:
    """Without `images`, a table's lines are looked for in the nearest folders called `Lines`."""
    near = (folder / "Lines" for folder in (table.parent, table.parent.parent, Path()))
    folders = [images] if images else [path for path in dict.fromkeys(near) if path.is_dir()]
    finder, failures = ImageFinder(), []
    for line in lines:
        try:
            image, _ = read_line_image(finder.line(line.pair.key, folders))
            line.pictures = [data_url(png_bytes(image))]
        except HtrError as error:
            failures.append(error)
    if failures:
        cause = f"{failures[0]}; fix: name their folder with --images"
        log.warning("%d lines of the report have no image: %s", len(failures), cause)


def _wrong_lines(comparisons: Sequence[Comparison]) -> list[_WrongLine]:
    """The worst first. What was never read says nothing about the reader, and is not among them."""
    lines = [
        _WrongLine(comparison, pair, errors)
        for comparison in comparisons
        for pair in comparison.lines
        if pair.hypothesis is not None
        and (errors := count_errors(pair.reference, pair.hypothesis)).edits
    ]
    return sorted(lines, key=lambda line: -line.errors.edits)


def write_report(
    scores: Scores, path: Path, images: Path | None, overwrite: bool, jobs: int | None
) -> None:
    refuse_foreign(path, SIGNATURE, overwrite)
    comparisons = [page.comparison for page in scores.pages]
    misread, empty, missed, invented = [], [], [], []
    for line in _wrong_lines(comparisons):
        by_position = line.comparison.pairing is Pairing.POSITION
        if by_position and not line.pair.hypothesis_ids:
            missed.append(line)
        elif by_position and not line.pair.reference:
            invented.append(line)
        elif not line.pair.hypothesis:
            empty.append(line)
        else:
            misread.append(line)
    shown = {
        "misread": misread[:_WORST_LINES],
        "empty": empty[:_LAYOUT_LINES],
        "missed": missed[:_LAYOUT_LINES],
        "invented": invented[:_LAYOUT_LINES],
    }
    all_shown = [line for lines in shown.values() for line in lines]
    if comparisons[0].reference:
        _illustrate_pages(all_shown, images, jobs)
    else:
        _illustrate_rows(all_shown, scores.reference, images)
    matched = [pair for comparison in comparisons for pair in comparison.matched]
    counts = confusions((line.pair.reference, line.pair.hypothesis or "") for line in misread)
    content = render(
        "evaluation.html",
        scores=scores,
        figures=scores.figures,
        confusions=counts.most_common(_CONFUSIONS),
        shown=shown,
        empty=empty,
        missed=missed,
        invented=invented,
        split=sum(len(pair.hypothesis_ids) > 1 for pair in matched),
        joined=sum(len(pair.reference_ids) > 1 for pair in matched),
    )
    write_bytes(path, content)
