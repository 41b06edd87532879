"""Labels as PAGE files and as line images, to train a recogniser on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import write_bytes
from htrkit.core.line_settings import LineSettings
from htrkit.core.page import Line, Page, Region, Word, bounds, rectangle
from htrkit.core.text import normal_text
from htrkit.formats.boxes import BoxRow, boxes_table, image_name, read_labelled
from htrkit.formats.documents import line_keys, named_sources, new_xml, page_name
from htrkit.formats.spreadsheets import csv_text
from htrkit.formats.tables import table_bytes
from htrkit.imaging.files import crop_bytes
from htrkit.imaging.lines import cut_page
from htrkit.imaging.scans import PageImage
from htrkit.parallel import catching, parallel_map


def _follows(before: BoxRow, after: BoxRow) -> bool:
    """Whether a word comes next in a line, too close for an unlabelled one to be between them."""
    first, second = before.box, after.box
    lower = min(first.height, second.height)
    shared = min(first.y + first.height, second.y + second.height) - max(first.y, second.y)
    gap = second.x - first.x - first.width
    return shared > 0.7 * lower and second.x > first.x + first.width / 2 and gap < 0.35 * lower


def _lines(rows: Sequence[BoxRow]) -> tuple[Line, ...]:
    """Each run of labelled words is a line, so that a recogniser also learns spaces."""
    runs: list[list[BoxRow]] = []
    for row in sorted(rows, key=lambda row: row.box):
        if run := next((run for run in runs if _follows(run[-1], row)), None):
            run.append(row)
        else:
            runs.append([row])
    lines = []
    for number, run in enumerate(sorted(runs, key=lambda run: (run[0].box.y, run[0].box.x)), 1):
        boxes = ((normal_text(row.text), *row.box) for row in run)
        words = tuple(Word(text, rectangle(x, y, x + w, y + h)) for text, x, y, w, h in boxes)
        outline = rectangle(*bounds(point for word in words for point in word.polygon))
        lines.append(Line(f"l{number}", outline, (), " ".join(w.text for w in words), words))
    return tuple(lines)


class _LabelledPage(NamedTuple):
    name: str
    rows: list[BoxRow]

    def __str__(self) -> str:
        return str(self.rows[0].image)


@dataclass(frozen=True)
class _PageExporter:
    folder: Path

    def __call__(self, labelled: _LabelledPage) -> list[tuple[str, str] | HtrError]:
        """Write one page's XML and line images. Returns each line's key and text."""
        name, rows = labelled
        image, settings = PageImage(rows[0].image, rows[0].frame), LineSettings()
        path, regions = self.folder / "page" / f"{name}.xml", (Region("r1", (), _lines(rows)),)
        page = Page(name, image_name(image.path, path), image.size, regions, image.frame)
        write_bytes(path, new_xml(page, "page", image.path.stat().st_mtime))
        keys, done = line_keys(page), list[tuple[str, str] | HtrError]()
        crops = cut_page(image, page, settings, "L", path)[1]
        for line, crop in zip(page.lines, crops, strict=True):
            if isinstance(crop, HtrError):
                done.append(crop)
            else:
                content = crop_bytes(crop, page.name, line.id, settings)
                write_bytes(self.folder / "Lines" / f"{keys[line.id]}.png", content)
                done.append((keys[line.id], line.text))
        return done


def export_labels(
    rows: Sequence[BoxRow], folder: Path, failures: Failures, jobs: int | None
) -> int:
    """Fill a new folder, and return how many lines it has."""
    if folder.exists() and any(folder.iterdir()):
        raise HtrError("is not empty", path=folder, fix="export to a new folder")
    pages = defaultdict(list)
    for row in rows:
        pages[row.image, row.frame].append(row)
    names = {s.path: s.name for s in named_sources({image: True for image, _ in pages})}

    named = [_LabelledPage(page_name(names[path], n), words) for (path, n), words in pages.items()]
    results = failures.sift(parallel_map(catching(_PageExporter(folder)), named, jobs, forked=True))
    table = [row for lines in results for row in failures.sift(lines)]
    header, cells = boxes_table(rows, folder / "labels.csv", ["text"])
    write_bytes(folder / "labels.csv", csv_text([header, *cells]).encode())
    write_bytes(folder / "Transcripts.txt", table_bytes(table))
    return len(table)


def export_label_file(
    labels: Path, folder: Path, failures: Failures, jobs: int | None = None
) -> tuple[int, int]:
    """Export a CSV file's labels to a new folder. Returns how many words and lines it has."""
    rows = read_labelled(labels, failures)
    return len(rows), export_labels(rows, folder, failures, jobs)
