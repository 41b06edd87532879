"""Drawing boxes and their text on a line."""

from collections.abc import Sequence
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from htrkit.core.transcript import SPACE

_COLOURS = ((0, 114, 178), (213, 94, 0))  # told apart by colour-blind readers too


def _font(size: int) -> ImageFont.FreeTypeFont:
    """matplotlib's DejaVu, which covers many scripts, without the cost of importing matplotlib."""
    package = find_spec("matplotlib")
    assert package and package.origin
    path = Path(package.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"
    return ImageFont.truetype(path, size)


def with_boxes(image: np.ndarray, boxes: Sequence[tuple[str, int, int, int, int]]) -> np.ndarray:
    """An RGB line with its boxes, counted from 1 with ends included, and their text below."""
    height, width = image.shape[:2]
    size = min(max(min(height, width) // 4, 12), 40)
    canvas = Image.new("RGB", (width, height + 3 * size // 2), "white")
    canvas.paste(Image.fromarray(image))
    draw, font = ImageDraw.Draw(canvas, "RGBA"), _font(size)
    written = (box for box in boxes if box[0] != SPACE)
    for (text, x1, y1, x2, y2), colour in zip(written, cycle(_COLOURS)):
        left, right = sorted(min(max(x - 1, 0), width - 1) for x in (x1, x2))
        top, bottom = sorted(min(max(y - 1, 0), height - 1) for y in (y1, y2))
        draw.rectangle((left, top, right, bottom), (*colour, 28), colour, max(size // 14, 1))
        draw.text(((left + right) / 2, bottom + size // 5), text, colour, font, anchor="ma")
    return np.asarray(canvas)
