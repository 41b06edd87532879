"""The files that a scan's pages are written as."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from htrkit.collection.jobs import Made
from htrkit.collection.scans import OpenScan
from htrkit.core.files import naming
from htrkit.core.page import Page
from htrkit.formats.documents import new_xml, updated_xml
from htrkit.imaging.files import jpeg_bytes
from htrkit.imaging.scans import PageImage

Format = Literal["page", "alto", "txt", "pdf", "html"]
_MOST_PDF_PIXELS = 40e6


def suffix_of(kind: Format | None) -> str:
    return ".xml" if kind in (None, "page", "alto") else f".{kind}"


def _as_jpeg(image: PageImage) -> bytes:
    if image.is_plain_jpeg:
        with naming(image.path):
            return image.path.read_bytes()
    spare = 2 * (image.size[0] * image.size[1] / _MOST_PDF_PIXELS) ** 0.5
    return jpeg_bytes(image.scan(mode="RGB", spare=spare).image)


def files_of(scan: OpenScan, pages: Sequence[Page], kind: Format | None, model: str = "") -> Made:
    """`pages` are the scan's own, changed. With no `kind`, a layout keeps its format."""
    name, document = scan.source.name, scan.document
    pairs = [(page, image) for page, (_, image) in zip(pages, scan.pages, strict=True)]
    if kind == "txt":
        texts = ("".join(f"{line.text}\n" for line in page.lines) for page in pages)
        return Made({f"{name}.txt": "\f".join(texts).encode()})
    if kind == "pdf":
        from htrkit.formats.pdf import PdfPage

        return Made(leaves=[PdfPage(image.upright(page), _as_jpeg(image)) for page, image in pairs])
    if kind == "html":
        from htrkit.report.reading import reading_html

        return Made(
            {f"{page.name}.html": reading_html(page, image, model) for page, image in pairs}
        )
    if document and kind in (None, document.format):
        return Made({f"{name}.xml": updated_xml(document, pages, model)})
    if document:
        pages = [
            replace(page.resized(*image.turned_as(page.size)), image_name=image.path.name)
            for page, image in pairs
        ]
    date = os.path.getmtime(scan.source.path)
    return Made({f"{p.name}.xml": new_xml(p, kind or "page", date, model) for p in pages})
