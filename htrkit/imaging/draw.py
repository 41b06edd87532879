"""Drawing boxes and their text on a line, and sheets of small images."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from htrkit.core.files import text_font
from htrkit.core.transcript import SPACE

COLOURS = ((0, 114, 178), (213, 94, 0))  # told apart by colour-blind readers too


def with_boxes(image: np.ndarray, boxes: Sequence[tuple[str, int, int, int, int]]) -> np.ndarray:
    """An RGB line with its boxes, counted from 1 with ends included, and their text below."""
    height, width = image.shape[:2]
    size = min(max(min(height, width) // 4, 12), 40)
    canvas = Image.new("RGB", (width, height + 3 * size // 2), "white")
    canvas.paste(Image.fromarray(image))
    draw, font = ImageDraw.Draw(canvas, "RGBA"), ImageFont.truetype(text_font(), size)
    written = (box for box in boxes if box[0] != SPACE)
    for (text, x1, y1, x2, y2), colour in zip(written, cycle(COLOURS)):
        left, right = sorted(min(max(x - 1, 0), width - 1) for x in (x1, x2))
        top, bottom = sorted(min(max(y - 1, 0), height - 1) for y in (y1, y2))
        draw.rectangle((left, top, right, bottom), (*colour, 28), colour, max(size // 14, 1))
        draw.text(((left + right) / 2, bottom + size // 5), text, colour, font, anchor="ma")
    return np.asarray(canvas)


def tiled(tiles: Sequence[np.ndarray], gap: int = 4) -> np.ndarray:
    """Grey images of one size, in a sheet that is somewhat wider than it is high."""
    height, width = np.add(tiles[0].shape, gap)
    across = min(max(round((1.5 * len(tiles) * height / width) ** 0.5), 1), len(tiles))
    sheet = np.full((-(-len(tiles) // across) * height + gap, across * width + gap), 255, np.uint8)
    for number, tile in enumerate(tiles):
        row, column = divmod(number, across)
        sheet[
            gap + row * height : (row + 1) * height, gap + column * width : (column + 1) * width
        ] = tile
    return sheet
