"""A line as its baseline and its size: its distance from the next line in single spacing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from htrkit.core.page import Line, bounds
from htrkit.imaging.lines import outline_thickness


@dataclass(frozen=True)
class Trace:
    """`baseline`, `[N, 2]`, runs from left to right. `size` is in the same pixels."""

    baseline: np.ndarray
    size: float

    @property
    def left(self) -> float:
        return float(self.baseline[0, 0])

    @property
    def right(self) -> float:
        return float(self.baseline[-1, 0])

    def heights(self, xs: np.ndarray) -> np.ndarray:
        return np.interp(xs, *self.baseline.T)

    def part(self, left: float, right: float) -> "Trace":
        """Beyond its own ends it goes on level."""
        knots = self.baseline[:, 0]
        xs = np.r_[left, knots[(knots > left) & (knots < right)], right]
        return Trace(np.c_[xs, self.heights(xs)], self.size)

    def extended(self, sizes: float) -> "Trace":
        return self.part(self.left - sizes * self.size, self.right + sizes * self.size)

    def strip(self, above: float, below: float) -> np.ndarray:
        """The outline from so many sizes above the baseline to so many below it."""
        down = np.array([0, self.size])
        return np.vstack([self.baseline - above * down, self.baseline[::-1] + below * down])


def _given(line: Line) -> Trace | None:
    """Sized by its outline alone; 0 if it has none."""
    points = np.array(line.baseline, float).reshape(-1, 2)
    thickness = outline_thickness(np.array(line.polygon))
    if len(points) < 2 and len(line.polygon) > 1:
        left, top, right, bottom = bounds(line.polygon)
        thickness = thickness or bottom - top
        points = np.array([[x, (top + bottom) / 2 + 0.2 * thickness] for x in (left, right)])
    if len(points) < 2 or not 0 < np.ptp(points[:, 0]) >= np.ptp(points[:, 1]) / 2:
        return None
    return Trace(points[np.argsort(points[:, 0], kind="stable")], 1.3 * thickness)


def given_traces(lines: Sequence[Line]) -> list[Trace | None]:
    """The baseline and size of each line of a layout; None if it has no place, or runs upwards."""
    given = [_given(line) for line in lines]
    traces = [trace for trace in given if trace]
    ends = np.array([trace.baseline[[0, -1]].ravel() for trace in traces]).reshape(-1, 4)
    x1, y1, x2, y2 = ends.T

    def nearest(trace: Trace) -> float:
        left, right = np.maximum(x1, trace.left), np.minimum(x2, trace.right)
        middles = (left + right) / 2
        distances = np.abs(y1 + (y2 - y1) * (middles - x1) / (x2 - x1) - trace.heights(middles))
        others = (right > left) & (ends != trace.baseline[[0, -1]].ravel()).any(axis=1)
        return float(distances[others].min(initial=max(trace.right - trace.left, trace.size)))

    distances = {id(trace): nearest(trace) for trace in traces}
    usual = float(np.median([t.size or distances[id(t)] for t in traces] or [1]))

    def sized(trace: Trace) -> Trace:
        size = np.sqrt((trace.size or usual) * usual)
        return Trace(trace.baseline, max(float(np.clip(distances[id(trace)], size / 2, size)), 1))

    return [trace and sized(trace) for trace in given]
