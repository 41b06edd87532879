"""Labels as PAGE files and as line images, to train a recogniser on."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import write_bytes
from htrkit.core.line_settings import LineSettings
from htrkit.core.page import Line, Page, Region, Word, bounds, rectangle
from htrkit.core.text import normal_text
from htrkit.formats.boxes import BoxRow, boxes_table, image_name
from htrkit.formats.documents import line_keys, named_sources, new_xml, page_name
from htrkit.formats.spreadsheets import csv_text
from htrkit.formats.tables import table_bytes
from htrkit.imaging.files import crop_bytes
from htrkit.imaging.lines import cut_page
from htrkit.imaging.scans import PageImage
from htrkit.parallel import catching, parallel_map


def _follows(before: BoxRow, after: BoxRow) -> bool:
    """Whether a word comes next in a line, too close for an unlabelled one to be between them."""
    (x, y, width, height), (its_x, its_y, _, its_height) = before.box, after.box
    lower = min(height, its_height)
    level = min(y + height, its_y + its_height) - max(y, its_y) > 0.7 * lower
    return level and its_x > x + width / 2 and its_x - x - width < 0.35 * lower


def _lines(rows: Sequence[BoxRow]) -> tuple[Line, ...]:
    """Each run of labelled words is a line, so that a recogniser also learns spaces."""
    runs: list[list[BoxRow]] = []
    for row in sorted(rows, key=lambda row: row.box):
        if run := next((run for run in runs if _follows(run[-1], row)), None):
            run.append(row)
        else:
            runs.append([row])
    lines = []
    for number, run in enumerate(sorted(runs, key=lambda run: run[0].box[1::-1]), 1):
        boxes = ((normal_text(row.text), *row.box) for row in run)
        words = tuple(Word(text, rectangle(x, y, x + w, y + h)) for text, x, y, w, h in boxes)
        outline = rectangle(*bounds(point for word in words for point in word.polygon))
        lines.append(Line(f"l{number}", outline, (), " ".join(w.text for w in words), words))
    return tuple(lines)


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

    def export(key: tuple[Path, int]) -> list[tuple[str, str] | HtrError]:
        image, how = PageImage(*key), LineSettings()
        path = folder / "page" / f"{page_name(names[image.path], image.frame)}.xml"
        regions = (Region("r1", (), _lines(pages[key])),)
        page = Page(path.stem, image_name(image.path, path), image.size, regions, image.frame)
        write_bytes(path, new_xml(page, "page", image.path.stat().st_mtime))
        keys, done = line_keys(page), list[tuple[str, str] | HtrError]()
        for line, crop in zip(page.lines, cut_page(image, page, how, "L", path)[1], strict=True):
            done.append(crop if isinstance(crop, HtrError) else (keys[line.id], line.text))
            if not isinstance(crop, HtrError):
                content = crop_bytes(crop, page.name, line.id, how)
                write_bytes(folder / "Lines" / f"{keys[line.id]}.png", content)
        return done

    results = failures.sift(parallel_map(catching(export), pages, jobs, forked=True))
    table = [row for own in results for row in failures.sift(own)]
    header, cells = boxes_table(rows, folder / "labels.csv", ["text"])
    write_bytes(folder / "labels.csv", csv_text([header, *cells]).encode())
    write_bytes(folder / "Transcripts.txt", table_bytes(table))
    return len(table)
