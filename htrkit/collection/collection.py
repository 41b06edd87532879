"""A folder of results, and what can be done to it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from htrkit.collection.names import with_lasting_names
from htrkit.collection.outputs import Format
from htrkit.collection.reading import CHECK_LIST_START, Aligning, Transcribing, write_check_list
from htrkit.collection.runner import Runner
from htrkit.collection.scans import find_scans
from htrkit.collection.segmenting import Extra, Segmenting, note_failures
from htrkit.core.calls import AnyPath, AnyPaths, library_call, optional_path, path_list
from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import list_folder, refuse_foreign, write_bytes
from htrkit.core.page import Author, Document, Line, Origin, Page, XmlFormat
from htrkit.core.result import Result
from htrkit.core.text import nfc, normal_text
from htrkit.formats.documents import (
    Source,
    find_sources,
    listed_names,
    named_image,
    read_document,
    select_names,
    updated_xml,
)
from htrkit.layout.segmenter import Segmenter
from htrkit.recognize.recognizer import Recognizer


class Collection:
    """The results of some scans: `<name>.xml` for each page, which any editor may change.

    A page keeps its name for good, and no job loses a line that a person wrote unless it is told
    to `overwrite`. The jobs' options are those of the commands with their names.

    Args:
        folder: It is made when it is first written to.
        images: The folder of the input layouts' images, if they are not beside them.
        jobs: Cores to use; all by default.
        spark: The master of a Spark cluster to run on.
    """

    def __init__(
        self,
        folder: AnyPath,
        *,
        images: AnyPath | None = None,
        jobs: int | None = None,
        spark: str | None = None,
    ) -> None:
        self.folder, self.images = Path(folder), optional_path(images)
        self.jobs, self.spark = jobs, spark

    def names(self) -> list[str]:
        """Of the results that are there."""
        files = list_folder(self.folder)[0] if self.folder.exists() else []
        return [p.stem for p in files if p.suffix == ".xml" and named_image(p) is not None]

    def _document(self, name: str) -> Document:
        path = self.folder / f"{name}.xml"
        if path.stem != name or not path.is_file():
            raise HtrError(f"has no page {name!r}", path=self.folder)
        document = read_document(Source(path, name), words=True)
        assert document
        return document

    def __getitem__(self, name: str) -> Page:
        """The page as its file has it now."""
        return self._document(name).pages[0]

    def __iter__(self) -> Iterator[Page]:
        return (page for name in self.names() for page in self._document(name).pages)

    def correct(self, name: str, line_id: str, text: str) -> None:
        """Make `text` the line's, as a person's. Its own text accepts a line as right."""
        document, text = self._document(name), normal_text(text)
        if not any(line.id == line_id for page in document.pages for line in page.lines):
            raise HtrError(f"has no line {line_id!r}", path=document.path)

        def corrected(line: Line) -> Line:
            if line.id != line_id:
                return line
            still_boxed = " ".join(word.text for word in line.words) == text
            words = line.words if still_boxed else ()
            origin = Origin(Author.PERSON)
            return replace(line, text=text, words=words, origin=origin, stale_words=False)

        pages = [page.map_lines(corrected) for page in document.pages]
        write_bytes(document.path, updated_xml(document, pages), durable=True)

    def sources(
        self,
        scans: AnyPaths,
        failures: Failures,
        only: AnyPath | None,
        ignore_layout: bool,
        segmenter: Segmenter,
    ) -> list[Source]:
        """The pages of these scans, under the names that they have here."""
        found = find_scans(path_list(scans), failures, self.images, self.folder, not ignore_layout)
        return self._named(found, only, segmenter)

    def _named(
        self, sources: Sequence[Source], only: AnyPath | None, segmenter: Segmenter
    ) -> list[Source]:
        if only is None:
            return with_lasting_names(sources, self.folder, self.images, segmenter)
        wanted = listed_names(Path(only))
        if wanted <= {nfc(source.path.stem) for source in sources}:  # the rest need no name yet
            sources = select_names(sources, wanted, Path(only))
        named = with_lasting_names(sources, self.folder, self.images, segmenter)
        return select_names(named, wanted, Path(only))

    @library_call
    def transcribe(
        self,
        scans: AnyPaths,
        recognizer: Recognizer,
        *,
        format: Format | None = None,
        keep_text: bool = False,
        check_first: AnyPath | None = None,
        ignore_layout: bool = False,
        only: AnyPath | None = None,
        overwrite: bool = False,
    ) -> Result:
        """Read what is new or has changed. People's lines stay, and the machine's are read anew."""
        if check_first:
            refuse_foreign(Path(check_first), CHECK_LIST_START, overwrite)
        if not self.spark:
            recognizer.prepare()
        job = Transcribing(recognizer, format, keep_text)
        runner = Runner(job, self.folder, Failures(), self.images, overwrite)
        sources = self.sources(scans, runner.failures, only, ignore_layout, recognizer.segmenter)
        pages = lines = people = unknown = 0
        to_check = []
        for row in runner.run(sources, self.jobs, self.spark):
            pages, lines = pages + 1, lines + len(row["read"])
            people, unknown = people + row["people"], unknown + row["unknown"]
            if check_first:
                to_check += row["read"]
        if check_first:
            write_check_list(Path(check_first), to_check)
        if people:
            log.info("%d lines that people wrote are kept", people)
        if unknown:
            cause = "of an earlier release may be a person's or the machine's, so they are kept"
            log.warning("%d lines %s; --overwrite reads them anew", unknown, cause)
        more = {"kept": people + unknown, "discarded": runner.discarded}
        return runner.result({"pages": pages, "lines": lines}, more)

    @library_call
    def segment(
        self,
        scans: AnyPaths,
        segmenter: Segmenter | None = None,
        *,
        format: XmlFormat | None = None,
        extras: Sequence[Extra] = (),
        ignore_layout: bool = False,
        only: AnyPath | None = None,
        overwrite: bool = False,
    ) -> Result:
        """Find the lines and words of the scans that have no layout."""
        job = Segmenting(segmenter or Segmenter(), format, extras)
        runner = Runner(job, self.folder, Failures(), self.images, overwrite)
        sources = self.sources(scans, runner.failures, only, ignore_layout, job.segmenter)
        rows = list(runner.run(sources, self.jobs, self.spark))
        if given := sum(row["given"] for row in rows):
            fix = "--ignore_layout passes over an input's, and --overwrite a result's"
            log.info("%d layouts are used as they are; %s", given, fix)
        if "failed" in extras:
            note_failures(self.folder / "failed", sources, runner.failed)
        lines, words = (sum(row[key] for row in rows) for key in ("lines", "words"))
        return runner.result({"pages": len(rows), "lines": lines, "words": words})

    @library_call
    def align(
        self,
        pages: AnyPaths,
        recognizer: Recognizer,
        *,
        format: XmlFormat | None = None,
        tolerance: float = 0.5,
        only: AnyPath | None = None,
        overwrite: bool = False,
    ) -> Result:
        """Give transcripts word and character boxes, and list those that do not fit."""
        recognizer.prepare()
        job = Aligning(recognizer, format, tolerance)
        runner = Runner(job, self.folder, Failures(), self.images, overwrite)
        found = find_sources(path_list(pages), runner.failures)
        sources = self._named(found, only, recognizer.segmenter)
        count, flagged, rows = 0, [], []
        for name, aligned, misfits in runner.run(sources, self.jobs, self.spark):
            count += aligned
            flagged += [{"page": name, "line": line, "text": text} for _, line, text in misfits]
            rows += [f"{key} {text}" for key, _, text in misfits]
        log.info("%d lines are aligned; %d do not fit their image", count, len(flagged))
        figures = {"aligned": count, "flagged": flagged}
        return Result(figures, "\n".join(rows), runner.failures.messages)
