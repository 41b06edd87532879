"""Searchable PDF: each scan, with its words lying invisibly over their ink."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from htrkit.core.files import text_font
from htrkit.core.page import Line, Page, Word, bounds
from htrkit.core.text import reorder

_LONGER_SIDE = 842  # points, as on A4
_FONT, _INVISIBLE = "htrkit", 3
rl_config.useA85 = 0  # it would only make the images a quarter larger


class PdfPage(NamedTuple):
    """A layout in the upright pixels of its image."""

    page: Page
    jpeg: bytes


@dataclass(frozen=True)
class _Jpeg:
    """An image that reportlab takes as it is, without decoding it, and knows by its number."""

    content: bytes = field(repr=False)
    number: int

    def jpeg_fh(self) -> io.BytesIO:
        return io.BytesIO(self.content)


def _draw_line(canvas: Canvas, line: Line, page_height: float) -> None:
    """Level, and in one size, so that viewers take it for one line."""
    words = line.words
    if " ".join(word.text for word in words) != line.text:
        words = (Word(line.text, line.polygon or line.baseline),)
    boxes = sorted((bounds(word.polygon), word.text) for word in words if word.polygon)
    if not boxes:
        return
    size = max(sum(box[3] - box[1] for box, _ in boxes) / len(boxes) * 0.8, 4)
    level = sum(box[1] + box[3] for box, _ in boxes) / len(boxes) / 2 + 0.3 * size
    text = canvas.beginText()
    text.setFont(_FONT, size)
    text.setTextRenderMode(_INVISIBLE)
    limits = [box[0] - 0.3 * size for box, _ in boxes[1:]] + [float("inf")]
    for ((left, _, right, _), word), limit in zip(boxes, limits, strict=True):
        shown = "".join(character for _, character in reorder(word))
        width = max(min(right, limit) - left, 1)
        text.setTextOrigin(left, page_height - level)
        text.setHorizScale(100 * width / max(pdfmetrics.stringWidth(shown, _FONT, size), 1))
        text.textOut(shown + " ")
    canvas.drawText(text)


def searchable_pdf(pages: Sequence[PdfPage]) -> bytes:
    if _FONT not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(_FONT, text_font()))
    glyphs = pdfmetrics.getFont(_FONT).face.charToGlyph
    buffer = io.BytesIO()
    canvas = Canvas(buffer, invariant=True, pageCompression=True)
    canvas.setTitle(pages[0].page.name)
    canvas.setCreator("htrkit")
    for number, (page, jpeg) in enumerate(pages):
        assert page.size
        scale = _LONGER_SIDE / max(page.size)
        canvas.setPageSize([side * scale for side in page.size])
        canvas.scale(scale, scale)
        canvas.drawImage(_Jpeg(jpeg, number), 0, 0, *page.size)
        for line in page.lines:
            for character in line.text:  # unseen, so any glyph will do for a rare letter
                glyphs.setdefault(ord(character), glyphs[ord("o")])
            if line.text:
                _draw_line(canvas, line, page.size[1])
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()
