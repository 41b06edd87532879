"""What else can be made of a layout: the cropped page, its ink, an overlay, and JSON.

Pages here are in the upright pixels of their images.
"""

import json
from itertools import cycle

import cv2
import numpy as np

from htrkit.core.page import Page, Points, bounds, rectangle
from htrkit.imaging.baselines import given_traces
from htrkit.imaging.binarize import Method, binarize, paper_box
from htrkit.imaging.draw import COLOURS
from htrkit.imaging.files import jpeg_bytes, png_bytes
from htrkit.imaging.scans import PageImage

_OVERLAY_SIDE = 2000


def _whole(points: Points) -> np.ndarray:
    return np.round(points).astype(np.int32).reshape(-1, 2)


def _border(page: Page, image: PageImage) -> tuple[int, ...]:
    """Left, top, right and bottom, ends included."""
    if page.border:
        return tuple(map(round, bounds(page.border)))
    scan = image.scan(spare=8)
    paper = rectangle(*np.multiply(paper_box(scan.image), scan.reduction))
    points = np.vstack([paper, *(_whole(line.polygon) for line in page.lines)])
    return tuple(map(round, bounds(points.clip(0, np.subtract(image.size, 1)).tolist())))


def cropped(page: Page, image: PageImage) -> bytes:
    left, top, right, bottom = _border(page, image)
    return png_bytes(image.scan(mode=image.mode).image[top : bottom + 1, left : right + 1])


def binary(page: Page, image: PageImage, method: Method) -> bytes:
    """The whole scan, so that the layout fits it, with what lies outside the paper made white."""
    sizes = [trace.size for trace in given_traces(page.lines) if trace] or [max(image.size) / 40]
    left, top, right, bottom = _border(page, image)
    grey, paper = image.scan().image, np.s_[top : bottom + 1, left : right + 1]
    result = np.full_like(grey, 255)
    result[paper][binarize(grey[paper], method, max(float(np.median(sizes)), 8))] = 0
    return png_bytes(result)


def line_json(page: Page, image: PageImage) -> bytes:
    def box(left: float, top: float, right: float, bottom: float) -> dict[str, int]:
        values = {"x": left, "y": top, "width": right - left, "height": bottom - top}
        return {name: round(value) for name, value in values.items()}

    left, top, right, bottom = _border(page, image)
    lines = [
        {
            "id": line.id,
            "region": region.id,
            "baseline": _whole(line.baseline).tolist(),
            "polygon": _whole(line.polygon).tolist(),
            "words": [box(*bounds(word.polygon)) for word in line.words],
        }
        for region in page.regions
        for line in region.lines
    ]
    fields = {"version": 1, "image": page.image_name, "page": page.frame + 1}
    sizes = {"width": image.size[0], "height": image.size[1]}
    crop = box(left, top, right + 1, bottom + 1)
    return json.dumps(fields | sizes | {"crop": crop, "lines": lines}).encode() + b"\n"


def overlay(page: Page, image: PageImage) -> bytes:
    """Lines tinted by turns and numbered in reading order, with words, regions and the border."""
    pixels, factors = image.at_zoom(min(_OVERLAY_SIDE / max(image.size), 1), "RGB")
    tinted = pixels.copy()

    def draw(points: Points, colour: tuple[int, ...], width: int, closed: bool = True) -> None:
        if points:
            cv2.polylines(pixels, [_whole(points * factors)], closed, colour, width, cv2.LINE_AA)

    coloured = [(line, c) for line, c in zip(page.lines, cycle(COLOURS)) if line.polygon]
    for line, colour in coloured:
        cv2.fillPoly(tinted, [_whole(line.polygon * factors)], colour)
    pixels = cv2.addWeighted(pixels, 0.85, tinted, 0.15, 0)
    draw(rectangle(*_border(page, image)), (204, 121, 167), 3)
    for region in page.regions:
        draw(region.outline, (0, 158, 115), 2)
    for number, (line, colour) in enumerate(coloured, 1):
        draw(line.baseline, colour, 2, closed=False)
        for word in line.words:
            draw(word.polygon, colour, 1)
        x, y = _whole((line.baseline or line.polygon) * factors)[0].tolist()
        place = max(x - 14 * len(str(number)) - 12, 0), y
        cv2.putText(pixels, str(number), place, cv2.FONT_HERSHEY_SIMPLEX, 0.6, colour, 2)
    return jpeg_bytes(pixels)
