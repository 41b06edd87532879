"""The pages of a PDF file, as images at the resolution of the scans in them."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

from htrkit.core.errors import HtrError
from htrkit.core.files import naming
from htrkit.imaging.files import check_size

_LOCK = threading.Lock()  # PDFium must not be entered by two threads at once
_SCALE_WITHOUT_SCAN = 200 / 72


@contextmanager
def _opened(path: Path) -> Iterator[pdfium.PdfDocument]:
    try:
        with (
            _LOCK,
            naming(path),
            open(path, "rb") as file,
            closing(pdfium.PdfDocument(file)) as document,
        ):
            yield document
    except pdfium.PdfiumError as error:
        raise HtrError(f"cannot read the PDF: {error}", path=path) from error


def count_pages(path: Path) -> int:
    with _opened(path) as document:
        return len(document)


def render_page(path: Path, number: int) -> Image.Image:
    with _opened(path) as document, closing(document[number]) as page:
        width, height = page.get_size()
        scales = []
        for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
            check_size(pixels := math.prod(image.get_px_size()), path)
            left, bottom, right, top = image.get_bounds()
            if (area := (right - left) * (top - bottom)) > 0.05 * width * height:
                scales.append(math.sqrt(pixels / area))
        scale = max(scales, default=_SCALE_WITHOUT_SCAN) * (1 - 1e-5)  # sizes are rounded up
        check_size(width * height * scale**2, path)
        with closing(page.render(scale, rev_byteorder=True)) as bitmap:
            return bitmap.to_pil().convert("RGB")
