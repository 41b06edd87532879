"""What a job makes of a source, and the files that its pages are written as."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from htrkit.collection.scans import OpenScan
from htrkit.core.errors import HtrError
from htrkit.core.files import naming, relative
from htrkit.core.page import Page, XmlFormat
from htrkit.formats.documents import new_xml, updated_xml
from htrkit.imaging.files import jpeg_bytes
from htrkit.imaging.scans import PageImage

if TYPE_CHECKING:
    from htrkit.formats.pdf import PdfPage

Format = Literal["page", "alto", "txt", "pdf", "html"]
_MOST_PDF_PIXELS = 40e6


@dataclass
class PageOutput:
    """Files by name, or pages for a PDF file.

    `rows` has what the command wants to know of each page, as JSON data.
    `errors` are of single lines.
    """

    files: dict[str, bytes] = field(default_factory=dict)
    pdf_pages: "list[PdfPage]" = field(default_factory=list)
    rows: list[Any] = field(default_factory=list)
    errors: list[HtrError] = field(default_factory=list)

    def add(self, other: "PageOutput") -> None:
        for name, content in other.files.items():
            # Only a text file has pages from several layouts. Form feeds part them.
            self.files[name] = self.files[name] + b"\f" + content if name in self.files else content
        self.pdf_pages += other.pdf_pages
        self.rows += other.rows
        self.errors += other.errors


def suffix_of(kind: Format | None) -> str:
    return ".xml" if kind in (None, "page", "alto") else f".{kind}"


def _as_jpeg(image: PageImage) -> bytes:
    if image.is_plain_jpeg:
        with naming(image.path):
            return image.path.read_bytes()
    spare = 2 * (image.size[0] * image.size[1] / _MOST_PDF_PIXELS) ** 0.5
    return jpeg_bytes(image.scan(mode="RGB", spare=spare).image)


def for_people(scan: OpenScan, name: str, kind: Format, credit: str) -> PageOutput:
    """As text, PDF or HTML. `name` is the source's, and `credit` names the model."""
    if kind == "txt":
        texts = ("".join(f"{line.text}\n" for line in page.lines) for page, _ in scan.pages)
        return PageOutput({f"{name}.txt": "\f".join(texts).encode()})
    if kind == "pdf":
        from htrkit.formats.pdf import PdfPage

        pages = [PdfPage(image.upright(page), _as_jpeg(image)) for page, image in scan.pages]
        return PageOutput(pdf_pages=pages)
    from htrkit.report.reading import reading_html

    files = {f"{page.name}.html": reading_html(page, image, credit) for page, image in scan.pages}
    return PageOutput(files)


def leading_to_image(page: Page, image: PageImage, folder: Path) -> Page:
    """The page, naming its image so that a file in `folder` finds it."""
    place = relative(image.path, folder)
    if place == f"../{page.image_name}" and not (folder / page.image_name).exists():
        return page  # as in an editor's export
    return replace(page, image_name=place)


def as_xml(scan: OpenScan, kind: XmlFormat, credit: str) -> PageOutput:
    """A layout that is in this format already keeps all else that its file had."""
    pages = [page for page, _ in scan.pages]
    if scan.document and scan.document.format == kind:
        return PageOutput({f"{pages[0].name}.xml": updated_xml(scan.document, pages, credit)})
    if not scan.is_bare:
        pages = [page.resized(*image.turned_as(page.size)) for page, image in scan.pages]
    date = os.path.getmtime(scan.source.path)
    return PageOutput({f"{page.name}.xml": new_xml(page, kind, date, credit) for page in pages})
