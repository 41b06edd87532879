"""Where each symbol is: PyLaia's boxes on a line, and boxes that cover the ink on a page."""

import re
from collections.abc import Sequence
from itertools import groupby

import cv2
import numpy as np

from htrkit.core.crop import Crop
from htrkit.core.emissions import Emissions
from htrkit.core.model import ModelSpec
from htrkit.core.page import Points, rectangle
from htrkit.core.transcript import Span
from htrkit.imaging.ink import contrast

_GAP = re.compile(b"\1+")


def pylaia_boxes(
    spans: Sequence[Span], emissions: Emissions, shape: tuple[int, ...], spec: ModelSpec
) -> list[tuple[int, int, int, int]]:
    """Each symbol's (x1, y1, x2, y2) on a line image of `shape`, from 1, ends included.

    Blanks go to the symbol after them, and a box is as high as the line.
    """
    frames, vertical = len(emissions.log_probs), emissions.vertical
    across, length = shape[1::-1] if vertical else shape[:2]
    boundaries = [span.end * length // frames for span in spans]
    if spec.recut and spans:  # the network saw a normalised copy
        on_line = emissions.to_page(np.array([span.end for span in spans]))
        boundaries = on_line[:, 0].clip(1, length).astype(int).tolist()
    boxes, first = [], 1
    for span, boundary in zip(spans, boundaries, strict=True):
        last = length if span.end == frames else max(boundary - 1, first)
        boxes.append((1, first, across, last) if vertical else (first, 1, last, across))
        first = max(boundary, 1)
    return boxes


def _own_ink(ink: np.ndarray) -> np.ndarray:
    """Without the strokes that come in over the top or the bottom, and stop short of the middle."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    top = stats[:, cv2.CC_STAT_TOP] / len(ink)
    bottom = top + stats[:, cv2.CC_STAT_HEIGHT] / len(ink)
    belongs = ~(((top == 0) & (bottom < 0.35)) | ((bottom > 0.999) & (top > 0.65)))
    return ink * belongs[labels]


class InkMap:
    """A crop's ink, for moving CTC's spikes out to the edges of what was written."""

    def __init__(self, crop: Crop, vertical: bool) -> None:
        grey = crop.image if crop.image.ndim == 2 else crop.image[:, :, :3].min(axis=2)
        ink = (cv2.LUT(grey, contrast(grey)[1]) < 180).view(np.uint8)
        self._crop, self._vertical = crop, vertical
        self._ink = _own_ink(np.ascontiguousarray(ink.T) if vertical else ink)
        height, self.width = self._ink.shape
        # Only the body of the line parts words: loops reach over gaps, and other lines reach in.
        weights = np.clip(1.6 - 4 * np.abs(np.linspace(-0.5, 0.5, height)), 0, 1)
        self._profile = (weights[:, None] * self._ink).sum(axis=0) * (32 / height)
        self._empty = self._profile < 0.7
        self._flags = self._empty.tobytes()  # far quicker to step through

    def gap(self, left: float, right: float) -> float:
        """The middle of the widest gap between two places, or else the thinnest ink."""
        first = min(max(int(left), 0), self.width - 1)
        last = min(max(int(right) + 1, first + 1), self.width)
        if runs := [run.span() for run in _GAP.finditer(self._flags, first, last)]:
            return sum(max(runs, key=lambda run: run[1] - run[0])) / 2
        off_centre = np.abs(np.linspace(-2, 2, last - first))
        return first + 0.5 + float(np.argmin(self._profile[first:last] + off_centre))

    def _reach(self, start: float, way: int, pitch: float) -> float:
        """From the outermost spike to the first clear gap beyond it."""
        place, clear = int(start), 0
        while 0 < place < self.width - 1 and clear < pitch * 0.8 and abs(place - start) < 4 * pitch:
            place += way
            clear = clear + 1 if self._flags[place] else 0
        return place + (way > 0)

    def extents(self, centres: Sequence[float], is_space: Sequence[bool]) -> np.ndarray:
        """`[N, 2]`: where each symbol starts and ends, given where its spike is."""
        runs = groupby(range(len(centres)), is_space.__getitem__)
        words = [list(word) for space, word in runs if not space]
        extents = np.array([centres, centres], float).T
        pitch = float(np.median(np.diff(centres))) if len(centres) > 2 else len(self._ink) / 2
        for number, word in enumerate(words):
            first, last = word[0], word[-1]
            if number:
                before = words[number - 1][-1]
                gap = self.gap(centres[before], centres[first])
                extents[before, 1] = min(gap, self._reach(centres[before], 1, pitch))
                extents[first, 0] = max(gap, self._reach(centres[first], -1, pitch))
            else:
                extents[first, 0] = self._reach(centres[first], -1, pitch)
            extents[last, 1] = self._reach(centres[last], 1, pitch)
            between = np.add(centres[first:last], centres[first + 1 : last + 1]) / 2
            extents[first:last, 1] = extents[first + 1 : last + 1, 0] = between
        return extents

    def _around(self, ink: np.ndarray, ranges: np.ndarray) -> np.ndarray:
        """Left, top, -right and -bottom on the page of each range's ink; inf if it has none."""
        xs = np.flatnonzero(ink.any(axis=0))
        tops, bottoms = ink.argmax(axis=0)[xs], len(ink) - ink[::-1].argmax(axis=0)[xs]
        points = np.c_[np.r_[xs, xs + 1, xs, xs + 1], np.r_[tops, tops + 1, bottoms - 1, bottoms]]
        corners = self._crop.to_page(points[:, ::-1] if self._vertical else points)
        columns = np.full((self.width + 1, 4), np.inf)
        columns[xs] = np.hstack([corners, -corners]).reshape(4, -1, 4).min(axis=0)
        return np.floor(np.minimum.reduceat(columns, ranges)[::2])

    def boxes(self, extents: np.ndarray, page_size: tuple[float, float]) -> list[Points]:
        """The rectangle on the page around the ink between each two columns, `[N, 2]`."""
        first = np.rint(extents[:, 0]).astype(int).clip(0, self.width - 1)
        last = np.rint(extents[:, 1]).astype(int).clip(first + 1, self.width)
        # Each is narrowed to where the line's body has ink, if it has any there.
        inked = np.r_[np.flatnonzero(~self._empty), self.width]
        a, b = np.searchsorted(inked, [first, last])
        ranges = np.where(a < b, [inked[a], inked[b - 1] + 1], [first, last]).T.ravel()
        sides = self._around(self._ink, ranges)
        if (blank := np.isinf(sides)).any():
            sides[blank] = self._around(np.ones_like(self._ink), ranges)[blank]
        low = sides[:, :2].clip(0, np.subtract(page_size, 1))
        high = (-sides[:, 2:]).clip(low + 1, page_size)
        return [rectangle(*box) for box in np.hstack([low, high]).tolist()]
