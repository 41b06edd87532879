"""A page for people: the scan beside its text, with the doubtful words marked."""

from htrkit.core.page import Page
from htrkit.formats.xml import points_text
from htrkit.imaging.files import jpeg_bytes
from htrkit.imaging.scans import PageImage
from htrkit.report.html import data_url, render

DOUBTFUL = 0.6
_LONGER_SIDE = 2200


def reading_html(page: Page, image: PageImage, model: str) -> bytes:
    pixels, _ = image.at_zoom(min(_LONGER_SIDE / max(image.size), 1), "RGB")
    return render(
        "reading.html",
        page=image.upright(page),
        scan=data_url(jpeg_bytes(pixels, 75)),
        points=points_text,
        doubtful=DOUBTFUL,
        model=model,
    )
