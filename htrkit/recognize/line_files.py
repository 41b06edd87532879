"""Cutting pages into a file for each line, with a table of what people transcribed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import write_new
from htrkit.core.page import Author
from htrkit.core.progress import track
from htrkit.formats.documents import Source, line_keys, read_document
from htrkit.formats.tables import table_bytes
from htrkit.imaging.files import crop_bytes
from htrkit.imaging.lines import PageCutter
from htrkit.parallel import catching, parallel_map


class CutLine(NamedTuple):
    key: str
    text: str
    author: Author | None


@dataclass(frozen=True)
class LineExtractor:
    """Writes each line of an XML file's pages as `out/<page>.<line>.png`."""

    cutter: PageCutter
    out: Path
    overwrite: bool

    def __call__(self, source: Source) -> list[CutLine | HtrError]:
        lines: list[CutLine | HtrError] = []
        document = read_document(source)
        for page in document.pages if document else ():
            keys = line_keys(page)
            _, crops = self.cutter.cut(source.path, page)
            for line, crop in zip(page.lines, crops, strict=True):
                if isinstance(crop, HtrError):
                    lines.append(crop)
                    continue
                content = crop_bytes(crop, page.name, line.id, self.cutter.settings)
                write_new(self.out / f"{keys[line.id]}.png", content, self.overwrite)
                lines.append(CutLine(keys[line.id], line.text, line.author))
        return lines

    def run(
        self,
        sources: Sequence[Source],
        transcripts: Path | None,
        failures: Failures,
        jobs: int | None,
    ) -> dict[str, int]:
        """Cut them all, and count the lines. Only people's text goes into `transcripts`."""
        results = parallel_map(catching(self), sources, jobs, forked=True)
        files = failures.sift(track(results, "Cutting", len(sources)))
        lines = [line for file_lines in files for line in failures.sift(file_lines)]
        written = [line for line in lines if line.text]
        rows = [(line.key, line.text) for line in written if line.author is Author.PERSON]
        by_machine = sum(line.author is Author.MODEL for line in written)
        in_doubt = sum(line.author is Author.UNKNOWN for line in written)
        if transcripts and lines:
            write_new(transcripts, table_bytes(rows), self.overwrite)
            if by_machine:
                log.warning("%s leaves out %d lines that a model read", transcripts, by_machine)
            if in_doubt:
                log.warning("%s leaves out %d lines that may be a model's", transcripts, in_doubt)
        return {"lines": len(lines), "transcribed": len(rows), "left_out": by_machine + in_doubt}
