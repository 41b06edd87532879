"""The jobs that run a recogniser: reading pages, and aligning their transcripts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from htrkit.collection.earlier import is_kept
from htrkit.collection.outputs import Format, PageOutput
from htrkit.collection.scans import OpenScan
from htrkit.collection.workers import PageJob
from htrkit.core.files import write_bytes
from htrkit.core.page import Author, Line, Page, XmlFormat
from htrkit.formats.documents import line_keys
from htrkit.formats.tables import table_bytes
from htrkit.imaging.scans import PageImage
from htrkit.recognize.confidence import share_right
from htrkit.recognize.recognizer import Recognizer

CHECK_LIST_START = rb"\A\S+ [01]\.\d{3}\s"


def _recognizer_settings(recognizer: Recognizer) -> list[Any]:
    return [recognizer.digest, recognizer.hardware.precision, bool(recognizer.hardware.gpus)]


@dataclass
class Transcribing(PageJob):
    """Reads the lines that nobody has written, and boxes the words of people's corrections."""

    recognizer: Recognizer
    format: Format | None
    keep_text: bool = False
    command = "transcribe"

    def __post_init__(self) -> None:
        self.on_gpu = bool(self.recognizer.hardware.gpus)
        self.credit = f"model {self.recognizer.name!r} (sha256 {self.recognizer.digest[:16]})"

    def settings(self) -> Any:
        segmenter = self.recognizer.segmenter
        options = self.format, self.keep_text, self.recognizer.language_model
        return [*_recognizer_settings(self.recognizer), *options, segmenter.settings]

    def _needs_boxes(self, line: Line, scan: OpenScan) -> bool:
        if not is_kept(line) or self.format == "txt":
            return False
        if line.stale_words:
            return True
        # Another program's ALTO may have one String for a whole line, which is not ours to split.
        in_alto = scan.document is not None and scan.document.format == "alto"
        if in_alto and self.suffix == ".xml" and not line.origin:
            return False
        return bool(line.text) and not any(word.text for word in line.words)

    def __call__(self, page: Page, image: PageImage, scan: OpenScan) -> tuple[Page, PageOutput]:
        recognizer = self.recognizer
        if scan.is_bare:
            page = recognizer.segmenter.segment(image, page.name, page.image_name)
        to_read = {line.id for line in page.lines if not is_kept(line)}
        to_box = {line.id for line in page.lines if self._needs_boxes(line, scan)}
        found = recognizer.emissions(image, page, to_read | to_box, scan.source.path)

        def done(line: Line) -> Line:
            emissions = found.lines.get(line.id)
            if line.id in to_read:  # if it cannot be cut, its old text must not pass for a reading
                return recognizer.decode(line, emissions, found.size)
            if line.id in to_box:
                words = recognizer.align(line, emissions, found.size) if emissions else ()
                unboxed = tuple(replace(word, glyphs=()) for word in words)
                return replace(line, words=unboxed, stale_words=False)
            return line

        page = page.map_lines(done)
        keys, authors = line_keys(page), [line.author for line in page.lines]
        row = {
            "read": [[share_right(x), keys[x.id], x.text] for x in page.lines if x.is_read],
            "people": authors.count(Author.PERSON),
            "unknown": authors.count(Author.UNKNOWN),
        }
        errors = [error for line_id, error in found.errors.items() if line_id in to_read]
        return page, PageOutput(rows=[row], errors=errors)


def write_check_list(path: Path, lines: Iterable[list[Any]]) -> None:
    """`lines` are those of the rows of `Transcribing`."""
    write_bytes(
        path, table_bytes((key, f"{share:.3f}", text) for share, key, text in sorted(lines))
    )


@dataclass
class Aligning(PageJob):
    """Gives each line's text its boxes. A line whose text does not fit is left as it is."""

    recognizer: Recognizer
    format: XmlFormat | None
    tolerance: float
    command = "align"

    def __post_init__(self) -> None:
        self.on_gpu = bool(self.recognizer.hardware.gpus)

    def settings(self) -> Any:
        return [*_recognizer_settings(self.recognizer), self.format, self.tolerance]

    def usual_format(self, given: OpenScan) -> XmlFormat:
        return given.document.format if given.document else "page"

    def __call__(self, page: Page, image: PageImage, scan: OpenScan) -> tuple[Page, PageOutput]:
        wanted = {line.id for line in page.lines if line.text and not _is_disputed(line)}
        found = self.recognizer.emissions(image, page, wanted, scan.source.path)
        aligned = {
            line.id: replace(line, words=words, stale_words=False)
            for line in page.lines
            if line.id in found.lines
            and (
                words := self.recognizer.align(
                    line, found.lines[line.id], found.size, self.tolerance
                )
            )
        }
        keys = line_keys(page)
        misfits = [[keys[x.id], x.id, x.text] for x in page.lines if x.text and x.id not in aligned]
        output = PageOutput(
            rows=[[page.name, len(aligned), misfits]], errors=[*found.errors.values()]
        )
        return page.map_lines(lambda line: aligned.get(line.id, line)), output


def _is_disputed(line: Line) -> bool:
    """Whether its text and its words differ, and either may be the correction."""
    words = " ".join(word.text for word in line.words)
    return line.author is Author.UNKNOWN and words not in ("", line.text)
