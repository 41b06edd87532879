"""What is done for one source, in whichever process. Nothing here writes."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from htrkit.collection.earlier import (
    Resuming,
    StartingPoint,
    is_kept,
    lines_of,
    outlines_digest,
    pages_of,
)
from htrkit.collection.outputs import (
    Format,
    PageOutput,
    as_xml,
    for_people,
    leading_to_image,
    suffix_of,
)
from htrkit.collection.records import (
    Basis,
    Record,
    content_digest,
    digest_on_disk,
    read_record,
    record_path,
)
from htrkit.collection.scans import OpenScan, is_result
from htrkit.core.errors import log
from htrkit.core.files import file_digest, relative
from htrkit.core.page import Page, XmlFormat
from htrkit.formats.authorship import digest
from htrkit.formats.documents import Source, page_name
from htrkit.imaging.files import ImageFinder
from htrkit.imaging.scans import PageImage
from htrkit.parallel import Lazy


class PageJob(ABC):
    """What a command does to each page. It must pickle.

    Attributes:
        format: What its pages are written as. None keeps a layout's own, and is otherwise PAGE.
        keep_text: Whether people's text in an input is kept.
        uses_results: Whether it starts from a page's XML result, and writes the page.
    """

    command: str
    format: Format | None
    keep_text: bool = True
    uses_results = True
    on_gpu = False
    credit = ""

    @property
    def suffix(self) -> str:
        return suffix_of(self.format)

    @abstractmethod
    def settings(self) -> Any:
        """As JSON data, all that decides a result besides its input: models and options."""

    @abstractmethod
    def __call__(self, page: Page, image: PageImage, scan: OpenScan) -> tuple[Page, PageOutput]:
        """The page as it is to be written; and its row, its errors and any further files."""

    def usual_format(self, given: OpenScan) -> XmlFormat:
        """For a page that has no result yet."""
        return "page"


class Assignment(NamedTuple):
    """`done` are the digests of inputs for which there is nothing to do."""

    source: Source
    done: list[str]

    def __str__(self) -> str:
        return str(self.source)


@dataclass(frozen=True)
class Outcome:
    """`output` is None if it was all done before.

    Attributes:
        inputs: A digest of all that it was made from.
        found: The digest of each XML result when the work began, by file name.
        worked_on: Whether the new XML holds work that its input has not.
        lossy: Whether the XML that it replaces has somebody's work which it lacks.
        discarded: How many lines of people that is.
    """

    inputs: str
    output: PageOutput | None = None
    found: dict[str, str] = field(default_factory=dict)
    basis: Basis = Basis()
    worked_on: bool = False
    lossy: bool = False
    discarded: int = 0


@dataclass(frozen=True)
class Worker:
    job: PageJob
    folder: Path
    images: Path | None
    overwrite: bool
    finder: Lazy[ImageFinder] = field(default_factory=lambda: Lazy(ImageFinder))
    release: str = field(default_factory=lambda: version("htrkit"))

    def _identity(self, given: OpenScan, layout: str, results: dict[str, str]) -> str:
        places = [relative(image.path, self.folder) for _, image in given.pages]
        parts = self.release, self.job.command, self.job.settings(), given.image_digests
        return content_digest(json.dumps([*parts, places, layout, results]).encode())

    def _found(self, source: Source, pages: int = 1) -> dict[str, str]:
        names = [f"{page_name(source.name, number)}.xml" for number in range(pages)]
        if is_result(source, self.folder):
            names = [source.path.name]
        digests = {name: digest_on_disk(self.folder / name) for name in names}
        return {name: each for name, each in digests.items() if each and self.job.uses_results}

    def __call__(self, assignment: Assignment) -> Outcome:
        source, job = assignment.source, self.job
        in_place = job.uses_results and is_result(source, self.folder)
        # Digests are taken before files are read, so that an edit in between cannot go unseen.
        first = self._found(source)
        layout = "" if in_place or source.frame is not None else file_digest(source.path)
        words = in_place or (job.keep_text and job.uses_results)  # otherwise they give way anyway
        given = OpenScan.of(source, self.finder(), self.images, words)
        found = self._found(source, len(given.pages)) | first if len(given.pages) > 1 else first
        inputs = self._identity(given, layout, found)
        if inputs in assignment.done:
            return Outcome(inputs)
        if not job.uses_results or not given.pages:
            return Outcome(inputs, self._run(given)[1])
        record = read_record(record_path(self.folder, f"{source.name}.xml"))
        start = self._start(given, in_place, layout, record, found)
        output, finished = PageOutput(), []
        for scan in start.scans:
            done, extras = self._run(scan)
            finished.append(done)
            output.add(extras)
            output.add(self._files(done, given, start, in_place))
        if job.suffix != ".xml":
            return Outcome(inputs, output)
        written = {
            n: content_digest(c) for n, c in output.files.items() if n.lower().endswith(".xml")
        }
        return Outcome(
            self._identity(given, layout, written),
            output,
            found,
            self._basis(given, start, layout, record.basis),
            worked_on=start.edited and not start.from_input,
            lossy=self._is_lossy(start, finished, self._xml_format(given, start, in_place)),
            discarded=start.discarded,
        )

    def _basis(self, given: OpenScan, start: StartingPoint, layout: str, old: Basis) -> Basis:
        if not layout:
            return old
        outlines = outlines_digest(pages_of([given])) if start.from_input else old.outlines
        if not self.job.keep_text:
            return Basis(layout, outlines, old.copied)
        copied = {line.id: digest(line.text) for line in lines_of([given]) if is_kept(line)}
        return Basis(layout, outlines, copied)

    @staticmethod
    def _is_lossy(start: StartingPoint, finished: list[OpenScan], kind: XmlFormat) -> bool:
        converted = any(scan.document and scan.document.format != kind for scan in start.earlier)
        if start.edited and (start.from_input or converted):
            return True
        now = {line.id: line for line in lines_of(finished)}
        for old in filter(is_kept, lines_of(start.earlier)):
            new = now.get(old.id)
            if new is None or not is_kept(new) or new.text != old.text:
                return True
        return False

    def _start(
        self, given: OpenScan, in_place: bool, layout: str, record: Record, found: dict[str, str]
    ) -> StartingPoint:
        # Text, PDF and HTML are made from the XML, which they leave as it is.
        overwrite = self.overwrite and self.job.suffix == ".xml"
        resuming = Resuming(self.folder, self.job.command, self.job.keep_text, overwrite)
        return resuming.start(given, in_place, layout, record, found)

    def _run(self, scan: OpenScan) -> tuple[OpenScan, PageOutput]:
        pages, output = [], PageOutput()
        for page, image in scan.pages:
            if scan.is_bare:
                page = replace(page, image_name=relative(image.path, self.folder))
            done, more = self.job(page, image, scan)
            pages.append(done)
            output.add(more)
        return scan.with_pages(pages), output

    def _xml_format(self, given: OpenScan, start: StartingPoint, in_place: bool) -> XmlFormat:
        earlier = next((scan.document for scan in start.earlier if scan.document), None)
        wanted = self.job.format
        if earlier and (in_place or wanted is None):
            return earlier.format
        if wanted == "page" or wanted == "alto":
            return wanted
        return self.job.usual_format(given)

    def _files(
        self, done: OpenScan, given: OpenScan, start: StartingPoint, in_place: bool
    ) -> PageOutput:
        job = self.job
        if job.format and job.suffix != ".xml":
            return for_people(done, given.source.name, job.format, job.credit)
        kind = self._xml_format(given, start, in_place)
        if job.format not in (None, kind):
            log.warning("%s is written in place, so it keeps its format", given.source.path)
        if in_place:
            (content,) = as_xml(done, kind, job.credit).files.values()
            return PageOutput({given.source.path.name: content})
        done = done.with_pages([leading_to_image(*pair, self.folder) for pair in done.pages])
        if len(start.earlier) > 1 and start.from_input:  # pages that have a file each keep them
            done = replace(done, document=None)
        return as_xml(done, kind, job.credit)
