"""Marked pages as the segmenter's training data: the maps that it should give, and random views."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from htrkit.core.page import Line
from htrkit.imaging.baselines import Trace, given_traces
from htrkit.imaging.binarize import darkness
from htrkit.layout.network import BAND_RISE, USUAL_SIZE, Maps

VIEW = 256
STORED_SIZE = 32
_SHARP_SIZES = np.log(np.array([12, 64]) / USUAL_SIZE)  # beyond these, only the size is taught


@dataclass(frozen=True)
class TrainingPage:
    """A page, with uint8 maps at half its resolution.

    `targets` has the band, ends, gaps and text. `notes` has the size in pixels, whether a place
    is known to be marked right, and whether its words are marked.
    """

    grey: np.ndarray
    targets: np.ndarray
    notes: np.ndarray
    size: float


def _paint(canvas: np.ndarray, outline: np.ndarray, value: float = 255) -> None:
    cv2.fillPoly(canvas, [(outline * 8).round().astype(np.int32)], value, cv2.LINE_8, 3)


def _paint_line(trace: Trace, line: Line, maps: np.ndarray) -> None:
    band, end, gap, text, size, near, worded = maps
    _paint(band, trace.strip(BAND_RISE + 0.12, 0.12 - BAND_RISE))
    _paint(text, trace.strip(0.6, 0.25))
    _paint(size, trace.strip(0.7, 0.35), min(trace.size, 255))
    _paint(near, trace.extended(1).strip(1, 0.6))
    (left, _), (right, _) = trace.baseline[[0, -1]]
    for a, b in ((left - 0.3 * trace.size, left), (right, right + 0.3 * trace.size)):
        _paint(end, trace.part(a, b).strip(0.4, 0.15))
    if line.words:
        _paint(worded, trace.strip(0.35, 0.1))
    for before, after in pairwise(line.words):
        a, b = before.polygon[1][0], after.polygon[0][0]
        more = max(0.17 * trace.size - (b - a), 0) / 2
        _paint(gap, trace.part(a - more, b + more).strip(0.45, 0.2))


def make_training_page(grey: np.ndarray, lines: Sequence[Line], complete: bool) -> TrainingPage:
    """`lines` are in the pixels of `grey`. Unless `complete`, unmarked ink teaches nothing."""
    grey = np.ascontiguousarray(grey[: len(grey) // 2 * 2, : grey.shape[1] // 2 * 2])
    maps = np.zeros((7, *grey.shape), np.uint8)
    traces = given_traces(lines)
    for trace, line in zip(traces, lines, strict=True):
        if trace:
            _paint_line(trace, line, maps)
    if complete:
        maps[5] = 255
    else:
        ink = darkness(grey)
        in_bands = ink[maps[0] > 0]
        inked = (ink > 0.3 * (np.percentile(in_bands, 90) if in_bands.size else 60)).view(np.uint8)
        maps[5] |= 255 * (1 - cv2.dilate(inked, np.ones((21, 21), np.uint8)))
    half = grey.shape[1] // 2, len(grey) // 2
    targets = cv2.resize(cv2.merge(list(maps[:4])), half, interpolation=cv2.INTER_AREA)
    size = float(np.median([trace.size for trace in traces if trace] or [STORED_SIZE]))
    return TrainingPage(grey, targets, cv2.merge(list(maps[4:, ::2, ::2])), size)


def _places(page: TrainingPage, rng: np.random.Generator, zoom: float) -> np.ndarray:
    """`[VIEW, VIEW, 2]`: where on the page each pixel of a turned, sheared and bent view is."""
    turn = rng.normal(0, 0.04) if rng.random() < 0.85 else rng.uniform(-0.6, 0.6)
    cos, sin = np.cos(turn), np.sin(turn)
    shape = np.array([[np.exp(rng.normal(0, 0.15)), rng.normal(0, 0.15)], [0, 1]])
    steps = np.linspace(-0.5, 0.5, 8) * VIEW * 7 / 8
    grid = np.stack(np.meshgrid(steps, steps), axis=-1)
    grid[:, :, 1] += rng.laplace(0, 6) * (grid[:, :, 0] / VIEW * 2 + rng.normal(0, 0.4)) ** 2
    grid += rng.normal(0, 0.6, grid.shape)
    centre = rng.uniform(0.08, 0.92, 2) * page.grey.shape[::-1]
    knots = grid @ (shape @ [[cos, -sin], [sin, cos]]).T / zoom + centre
    # The knots stand at the middles of 32-pixel cells, so one more ring is carried outwards.
    knots = np.pad(knots, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
    return cv2.resize(knots.astype(np.float32), (VIEW + 64, VIEW + 64))[32:-32, 32:-32]


def _seen(grey: np.ndarray, places: np.ndarray, zoom: float, outside: float) -> np.ndarray:
    while zoom < 0.6:
        grey, places, zoom = cv2.pyrDown(grey), places / 2, zoom * 2
    return cv2.remap(grey, places[:, :, 0], places[:, :, 1], cv2.INTER_LINEAR, borderValue=outside)


def _degraded(
    grey: np.ndarray, behind: np.ndarray, zoom: float, rng: np.random.Generator
) -> np.ndarray:
    """The darkness of a view that is faded, blurred and noisy, with `behind` showing through."""
    if rng.random() < 0.06:
        grey = 255 * (darkness(grey) < rng.uniform(25, 60)).view(np.uint8)
    contrast = float(np.exp(rng.triangular(-1.3, 0, 0.5)))
    image = 255 * (grey / np.float32(255)) ** contrast
    if rng.random() < 0.45:
        through = cv2.GaussianBlur(darkness(behind)[:, ::-1], (0, 0), rng.uniform(0.7, 2) * zoom)
        image *= 1 - through * np.float32(rng.uniform(0.05, 0.5) * min(contrast, 1) / 255)
    if rng.random() < 0.3:
        image = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.4, 1))
    image += rng.exponential(1.2) * rng.standard_normal(image.shape, np.float32)
    return darkness(image.clip(0, 255).astype(np.uint8))


def random_view(
    page: TrainingPage, other: TrainingPage, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The darkness of a part of the page; the maps that it should give; how much each counts."""
    usual = rng.random() < 0.8
    size = rng.lognormal(np.log(USUAL_SIZE), 0.2) if usual else np.exp(rng.uniform(1.6, 5))
    zoom = size / page.size
    places = _places(page, rng, zoom)
    grey = _seen(page.grey, places, zoom, float(rng.integers(256)))
    behind = _seen(other.grey, _places(other, rng, zoom), zoom, 255)
    xs, ys = cv2.split(cv2.resize(places, None, fx=0.5, fy=0.5) / 2 - 0.25)
    targets = cv2.remap(page.targets, xs, ys, cv2.INTER_LINEAR) / np.float32(255)
    notes = cv2.remap(page.notes, xs, ys, cv2.INTER_NEAREST, borderValue=(0, 255, 0))
    sizes, known, worded = notes.transpose(2, 0, 1).astype(np.float32)
    sizes = np.log(np.maximum(sizes, 1) * np.float32(zoom / USUAL_SIZE))
    wanted = Maps._make([*targets.transpose(2, 0, 1), sizes])
    sharp = known / 255 * bool(_SHARP_SIZES[0] < np.log(size / USUAL_SIZE) < _SHARP_SIZES[1])
    at_ends = 1 + 3 * wanted.end  # where one line is told from two
    weights = Maps(
        sharp * at_ends, sharp * at_ends, sharp * worded / 128, known / 850, wanted.text > 0.5
    )
    return _degraded(grey, behind, zoom, rng), np.stack(wanted), np.stack(weights, dtype=np.float32)
