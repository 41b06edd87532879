"""Reading the text of pages, from PAGE or ALTO files or from text files."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from pathlib import Path

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import list_folder, text_lines
from htrkit.core.progress import track
from htrkit.core.text import nfc, normal_text
from htrkit.evaluation.places import place_of
from htrkit.evaluation.texts import LineText, PageText
from htrkit.formats.documents import (
    Source,
    find_files,
    find_sources,
    named_sources,
    page_name,
    read_document,
    select,
    xml_files,
)
from htrkit.parallel import catching, chunked, parallel_map

_FILES_A_TASK = 16
_WORTH_WORKERS = 100  # fewer files are read before workers would have started


def _text_files(folder: Path) -> list[Path]:
    files, folders = list_folder(folder)
    found = [path for path in files if path.suffix.lower() == ".txt"]
    return found + [path for below in folders for path in _text_files(below)]


def _xml_pages(source: Source) -> list[PageText]:
    document, pages = read_document(source), []
    for number, page in enumerate(document.pages if document else ()):
        lines = [LineText(line.id, line.text, line.author, place_of(line)) for line in page.lines]
        name = nfc(page.name)
        pages.append(PageText(name, source, number, lines, page.image_name, page.frame, page.size))
    return pages


def _read_xml(sources: list[Source]) -> list[list[PageText] | HtrError]:
    return list(map(catching(_xml_pages), sources))


def holds_layouts(path: Path) -> bool:
    """A folder with no XML file is one of text files, if it has those."""
    if path.is_dir():
        return bool(xml_files(path)) or not _text_files(path)
    return path.suffix.lower() == ".xml"


@dataclass(frozen=True)
class PageFiles:
    """Reads either side of a comparison.

    Attributes:
        layouts: The sides that are PAGE or ALTO. If there is one, a form feed in a text starts
            its next page, as `htr-transcribe` writes it.
        rows: The content of the text files that have been read already.
    """

    layouts: Set[Path]
    rows: Mapping[Path, list[str]]
    failures: Failures
    jobs: int | None

    def read(self, path: Path, only: Path | None = None) -> list[PageText]:
        if path in self.layouts:
            files = self._xml_files(select(find_sources([path], self.failures), only))
        else:
            found = find_files([path], self.failures, _text_files, "text")
            files = map(catching(self._text_pages), select(named_sources(found), only))
        return [page for pages in self.failures.sift(files) for page in pages]

    def _xml_files(self, sources: list[Source]) -> Iterator[list[PageText] | HtrError]:
        if len(sources) < _WORTH_WORKERS:
            return map(catching(_xml_pages), sources)
        tasks = parallel_map(_read_xml, chunked(sources, _FILES_A_TASK), self.jobs, forked=True)
        return track((pages for task in tasks for pages in task), "Reading", len(sources))

    def _text_pages(self, source: Source) -> list[PageText]:
        whole = "".join(self.rows.get(source.path) or text_lines(source.path, endings=True))
        pages = []
        for number, text in enumerate(whole.split("\f") if self.layouts else [whole]):
            numbered = enumerate(text.splitlines(), 1)
            lines = [LineText(str(row), normal_text(line)) for row, line in numbered]
            pages.append(PageText(nfc(page_name(source.name, number)), source, number, lines))
        return pages
