"""Lines as level strips, and sliding a query along them to find words that were cut wrongly."""

from typing import NamedTuple

import cv2
import numpy as np

from htrkit.core.errors import HtrError
from htrkit.imaging.baselines import Trace
from htrkit.imaging.binarize import darkness
from htrkit.imaging.files import jpeg_bytes
from htrkit.search import words

SIZE, _ABOVE, _BELOW = 32, 28, 18  # pixels of a strip: a line's size, and about its baseline
_BODY, _BAND = _ABOVE - 4, 14  # the middle of the letters, and how far from it ink is compared
STEP, _ROWS, _WAYS = 5, 3, 8
COLUMN = _ROWS * _WAYS
_KNOTS, _LONGEST = 24, 20_000
# `scale` is pixels of the page for one of the strip; `heights` are the baseline's on the page.
PLACE = np.dtype([("left", "<f4"), ("scale", "<f4"), ("width", "<i4"), ("heights", "<f4", _KNOTS)])


class Strip(NamedTuple):
    place: np.ndarray
    jpeg: bytes
    columns: np.ndarray


def _on_page(place: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    heights = np.interp(xs, np.linspace(0, place["width"], _KNOTS), place["heights"])
    return place["left"] + xs * place["scale"], heights + (ys - _ABOVE) * place["scale"]


def _columns(ink: np.ndarray) -> np.ndarray:
    """`[W // STEP, COLUMN]`, each of less than unit length; 0 where there is only paper."""
    bands = words.in_rows(words.directions(words.even_ink(ink), _WAYS), _ROWS).reshape(-1, COLUMN)
    columns = np.sqrt(cv2.GaussianBlur(bands, (1, 0), 0, sigmaY=0.55 * STEP)[STEP // 2 :: STEP])
    return columns / np.sqrt(np.square(columns).sum(axis=1, keepdims=True) + 60)


def cut_strip(grey: np.ndarray, trace: Trace) -> Strip:
    trace = trace.extended(0.6)
    scale = max(trace.size / SIZE, (trace.right - trace.left) / _LONGEST)
    width = max(round((trace.right - trace.left) / scale), 2 * STEP)
    heights = trace.heights(np.linspace(trace.left, trace.right, _KNOTS))
    place = np.array((trace.left, scale, width, heights), PLACE)
    fine = max(min(int(scale), 4), 1)  # sampled more finely and then averaged, to keep hairlines
    steps = (np.arange(fine * count) / fine for count in (width, _ABOVE + _BELOW))
    xs, ys = _on_page(place, next(steps), next(steps)[:, None])
    top, left = (int(np.clip(v.min(), 0, n - 1)) for v, n in zip((ys, xs), grey.shape, strict=True))
    part = grey[top : max(int(ys.max()), top) + 2, left : max(int(xs.max()), left) + 2]
    places = np.broadcast_to(xs - left, ys.shape).astype(np.float32), (ys - top).astype(np.float32)
    image = cv2.remap(part, *places, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    image = cv2.resize(image, (width, _ABOVE + _BELOW), interpolation=cv2.INTER_AREA)
    image = 255 - darkness(image)
    columns = _columns(words.ink_of(image)[_BODY - _BAND : _BODY + _BAND])
    return Strip(place, jpeg_bytes(image, 80), np.rint(255 * columns).astype(np.uint8))


def template(crop: np.ndarray, scale: float) -> np.ndarray:
    """A query's columns, where `scale` of its pixels make one of a strip."""
    small = words.shrunk(crop)
    placed, zoom = words.Placed.of(small), scale * len(small) / len(crop)
    inked = np.flatnonzero(placed.ink.max(axis=0) > 100)
    left, right = inked[[0, -1]] if len(inked) else (0, small.shape[1])
    xs = np.linspace(left, right, int(np.clip((right - left) / zoom, 2 * STEP, 200 * STEP)))
    middle = np.interp(xs, np.arange(small.shape[1]), placed.middle)
    ys = middle + (np.arange(-_BAND, _BAND)[:, None] + 0.5) * zoom
    ink = cv2.GaussianBlur(placed.ink, (0, 0), max(0.4 * zoom, 0.3))
    places = np.broadcast_to(xs, ys.shape).astype(np.float32), ys.astype(np.float32)
    return _columns(cv2.remap(ink, *places, cv2.INTER_LINEAR))


def slide(query: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """How well the query fits with its left end at each column. Its parts may give a little."""
    count, length = len(columns), len(query)
    columns = np.pad(columns, ((0, length), (0, 0))) * np.float32(1 / 255)
    # Minus the squared distance, but for the query's own part of it, which is the same anywhere.
    fits = 2 * query @ columns.T - np.einsum("ij,ij->i", columns, columns)
    total = np.zeros(count, np.float32)
    for place in reversed(range(length)):
        total += fits[place, place : place + count]
        if place and place % 4 == 0:
            total = cv2.dilate(total[None], np.ones((1, 3), np.uint8))[0]
    return total


def window(
    jpeg: np.ndarray, place: np.ndarray, start: int, length: int
) -> tuple[np.ndarray, np.ndarray]:
    """The crop of so many columns of a strip, and x, y, width and height of its ink on the page."""
    image = cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE)
    if image is None:
        raise HtrError("the index is damaged: a line's image cannot be read")
    left = min(max(start * STEP - STEP // 2, 0), image.shape[1] - STEP)
    crop = image[:, left : (start + length) * STEP + STEP // 2]
    ink = words.word_ink(words.ink_of(crop))
    _, top, _, height = cv2.boundingRect((ink > 100).view(np.uint8))
    top, bottom = min(top, _BODY - 4) - 4, max(top + height, _BODY + 4) + 4
    corners = np.array([left - 2, left + crop.shape[1] + 2]), np.array([[top], [bottom]])
    xs, ys = (values.clip(0) for values in _on_page(place, *corners))
    box = np.rint([xs.min(), ys.min(), max(np.ptp(xs), 1), max(np.ptp(ys), 1)]).astype(np.int32)
    return crop[max(top, 0) : bottom], box
