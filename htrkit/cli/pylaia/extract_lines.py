"""htr-extract-lines."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import write_new
from htrkit.core.line_settings import LineSettings
from htrkit.core.progress import track
from htrkit.core.result import Result
from htrkit.formats.tables import table_bytes
from htrkit.parallel import catching, parallel_map


def extract_lines(
    pages: Sequence[Path],
    *,
    out: Path,
    transcripts: Path | None = None,
    color_mode: Literal["L", "RGB"] = "L",
    only: Path | None = None,
    images: Path | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    settings: LineSettings = LineSettings(),
) -> Result:
    """Cut each line of some pages into `<page>.<line>.png`.

    Each file records its settings and its place on the page. A model that is trained on the
    files takes the settings over.

    Args:
        pages: PAGE or ALTO files, or folders of them.
        out: The folder for the lines.
        transcripts: A file for `<page>.<line> text` rows, for the lines that have text.
        color_mode: Grey or colour.
    """
    from htrkit.formats.documents import Source, find_sources, line_keys, read_document, select
    from htrkit.imaging.files import crop_bytes
    from htrkit.imaging.lines import PageCutter

    failures = Failures()
    sources = select(find_sources(pages, failures), only)
    cutter = PageCutter(settings, images, color_mode)

    def extract(source: Source) -> list[tuple[str, str] | HtrError]:
        rows: list[tuple[str, str] | HtrError] = []
        document = read_document(source)
        for page in document.pages if document else ():
            keys, (_, crops) = line_keys(page), cutter.cut(source.path, page)
            for line, crop in zip(page.lines, crops, strict=True):
                if isinstance(crop, HtrError):
                    rows.append(crop)
                    continue
                content = crop_bytes(crop, page.name, line.id, settings)
                write_new(out / f"{keys[line.id]}.png", content, overwrite)
                rows.append((keys[line.id], line.text))
        return rows

    made = parallel_map(catching(extract), sources, jobs, forked=True)
    results = track(made, "Cutting", len(sources))
    rows = [row for page_rows in failures.sift(results) for row in failures.sift(page_rows)]
    transcribed = [row for row in rows if row[1]]
    if transcripts and rows:
        write_new(transcripts, table_bytes(transcribed), overwrite)
    figures = {"lines": len(rows), "transcribed": len(transcribed)}
    return Result(
        figures, f"{len(rows)} lines in {out}, {len(transcribed)} with text", failures.messages
    )
