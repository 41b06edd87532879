"""Tracing baselines along the network's bands."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from htrkit.imaging.baselines import Trace
from htrkit.layout.network import BAND_RISE, USUAL_SIZE, Maps

_LEVELS = (0.4, 0.7, 0.9)  # a band that forks at one is looked at again at the next
_SUREST_PART, _SHORTEST = 0.85, 0.25
_WIDEST_GAP = 1.3  # in sizes, between two parts of one line


def along(trace: Trace, values: np.ndarray, xs: np.ndarray) -> np.ndarray:
    """One of the network's maps, in the middle of a line's band at `xs`."""
    rows = ((trace.heights(xs) - BAND_RISE * trace.size) / 2).astype(int).clip(0, len(values) - 1)
    return values[rows, (xs / 2).astype(int).clip(0, values.shape[1] - 1)]


def _bands(chance: np.ndarray, level: int = 0) -> Iterator[tuple[int, int, np.ndarray]]:
    """The left, top and probabilities of each band, within its own box."""
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(
        (chance > _LEVELS[level]).view(np.uint8), connectivity=8
    )
    for label, (x, y, width, height, _) in enumerate(boxes[1:count].tolist(), 1):
        window = np.s_[y : y + height, x : x + width]
        inside = labels[window] == label
        runs = (inside[1:] & ~inside[:-1]).sum(axis=0) + inside[0]
        if (runs > 1).sum() > 6 and level + 1 < len(_LEVELS):
            for left, top, part in _bands(chance[window] * inside, level + 1):
                yield x + left, y + top, part
        else:
            yield x, y, chance[window] * inside


def _traced(left: int, top: int, band: np.ndarray, maps: Maps) -> tuple[Trace, float]:
    """A band's trace in the page's pixels, and the highest chance in it."""
    height, width = band.shape
    sizes = maps.size[top : top + height, left : left + width]
    size = USUAL_SIZE * float(np.exp((sizes * band).sum() / band.sum()))
    box = (int(size) | 1, 1)
    sums = np.stack([band.sum(axis=0), np.arange(height, dtype=np.float32) @ band])
    mass, moment = cv2.blur(sums, box, borderType=cv2.BORDER_REPLICATE)
    xs = np.linspace(0, width, max(round(width / size), 1) + 1)
    ys = np.interp(xs, np.arange(width) + 0.5, moment / mass) + 0.5
    baseline = 2 * (np.c_[xs, ys] + (left, top)) + (0, BAND_RISE * size)
    return Trace(baseline, size), float(band.max())


@dataclass(frozen=True)
class _Gaps:
    """Judges whether the gap between two parts ends a line."""

    maps: Maps
    upright_rules: np.ndarray

    def _written(self, x: float, top: float, bottom: float) -> bool:
        rows = slice(max(int(top / 2), 0), max(int(bottom / 2), 0))
        return bool(
            (self.maps.band[rows, min(int(x / 2), self.maps.band.shape[1] - 1)] > 0.5).any()
        )

    def parts(self, before: Trace, after: Trace) -> bool:
        (left, y), right, size = before.baseline[-1], after.left, max(before.size, after.size)
        bridge = Trace(np.array([before.baseline[-1], after.baseline[0]]), size)
        if along(bridge, self.maps.end, np.linspace(left, right, 12)).max() < 0.6:
            return False
        if self.upright_rules[
            min(int(y), len(self.upright_rules) - 1), int(left) : int(right)
        ].any():
            return True
        if (
            right - left < 0.6 * size
            and min(x.right - x.left for x in (before, after)) < 1.2 * size
        ):
            return False  # an initial, or the tail of a word
        # A gutter goes on through the lines above or below. A wide space between words does not.
        sides = (y - 1.7 * size, y - 0.6 * size), (y + 0.4 * size, y + 1.5 * size)
        places = np.linspace(left, right, 5)
        return not all(self._written(x, *rows) for x in places for rows in sides)


def _joined(parts: list[tuple[Trace, float]], gaps: _Gaps) -> list[tuple[Trace, float]]:
    """Parts that continue one another become one."""
    parts = sorted(parts, key=lambda part: part[0].left)
    lines: list[tuple[Trace, float]] = []
    tails = np.full((len(parts), 2), -np.inf)
    for trace, chance in parts:
        across, down = (trace.baseline[0] - tails).T / trace.size
        near = (across > -0.5) & (across < _WIDEST_GAP) & (np.abs(down) < 0.35)
        place = len(lines)
        for other in np.flatnonzero(near)[np.argsort(np.abs(down[near]))].tolist():
            before, its_chance = lines[other]
            if not gaps.parts(before, trace):
                rest = trace.baseline[trace.baseline[:, 0] > before.right]
                lengths = [each.right - each.left for each in (before, trace)]
                size = float(np.average([before.size, trace.size], weights=lengths))
                trace = Trace(np.vstack([before.baseline, rest]), size)
                place, chance = other, max(chance, its_chance)
                break
        lines[place : place + 1] = [(trace, chance)]
        tails[place] = trace.baseline[-1]
    return lines


def found_traces(maps: Maps, upright_rules: np.ndarray) -> list[Trace]:
    """`upright_rules` is a mask in the page's pixels."""
    bands = _bands(maps.band * (maps.end < 0.6))
    parts = [_traced(*band, maps) for band in bands if band[2].shape[1] > 1]
    return [
        trace
        for trace, chance in _joined(parts, _Gaps(maps, upright_rules))
        if chance > _SUREST_PART and trace.right - trace.left > _SHORTEST * trace.size
    ]
