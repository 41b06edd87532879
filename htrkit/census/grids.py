"""The cells of a ruled table on a scan."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

import cv2
import numpy as np
from scipy.signal import find_peaks

from htrkit.core.box import Box
from htrkit.core.errors import HtrError
from htrkit.imaging.binarize import darkness

Place = TypeVar("Place", float, np.ndarray)
Shares = Callable[[], np.ndarray | None]  # gives the `column_shares` of the other pages
SIDE = 1400  # the longer side of the page that rules are looked for on
_RUN, _APART, _SWAY, _LEAST_INK = 41, 9, 4, 50


@dataclass(frozen=True)
class Rule:
    """y = `level` + `slope` x, between `ends`. An upright rule is one of the transposed image."""

    level: float
    slope: float
    ends: tuple[float, float]

    def at(self, x: Place) -> Place:
        return self.level + self.slope * x


def _level_rules(dark: np.ndarray) -> list[Rule]:
    ink = cv2.dilate((dark > 22).view(np.uint8), np.ones((3, 1), np.uint8))
    straight = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, _RUN), np.uint8))
    # A line of writing can be as straight, but it is thicker.
    straight = cv2.morphologyEx(straight, cv2.MORPH_TOPHAT, np.ones((15, 1), np.uint8))
    ys, xs = np.nonzero(straight[:, ::4])
    if not len(xs):
        return []
    xs = 4 * xs

    def profile(slope: float) -> np.ndarray:
        """With room at both ends, where a peak would not count as one."""
        return np.bincount(np.rint(ys - slope * xs + SIDE / 4).astype(int), minlength=2 * SIDE)

    slope = max(np.linspace(-0.07, 0.07, 71), key=lambda s: np.square(profile(s)).sum())
    levels, mass = ys - slope * xs, np.convolve(profile(slope), np.ones(2 * _SWAY + 1), "same")
    found = []
    for peak in find_peaks(mass, distance=_APART, prominence=0.1 * mass.max())[0] - SIDE / 4:
        near = np.abs(levels - peak) <= _SWAY + 1
        along = np.unique(xs[near])
        if 4 * len(along) > max(0.2 * dark.shape[1], 0.5 * np.ptp(along)):
            its_slope, level = np.polyfit(xs[near], ys[near], 1)
            found.append(Rule(level, its_slope, tuple(np.percentile(along, [0.3, 99.7]))))
    return found


def _is_edge(rule: Rule, grey: np.ndarray) -> bool:
    """Whether it has paper on one side only."""
    xs = np.linspace(rule.ends[0], rule.ends[1], 50).astype(int)
    rows = (rule.level + rule.slope * xs + [[-14], [14]]).clip(0, len(grey) - 1).astype(int)
    sides = np.median(grey[rows, xs], axis=1)
    return bool(
        sides.min() < 0.6 * sides.max() or rows[0].mean() < 1 or rows[1].mean() > len(grey) - 2
    )


def _upright_rules(grey: np.ndarray, dark: np.ndarray, columns: int) -> list[Rule]:
    found = [r for r in _level_rules(np.ascontiguousarray(dark.T)) if not _is_edge(r, grey.T)]
    longest = max((np.ptp(rule.ends) for rule in found), default=0)
    found = [rule for rule in found if np.ptp(rule.ends) > 0.5 * longest]
    # The edge of another sheet, or a fold, starts above the table.
    while len(found) > columns + 1:
        top = np.median([rule.ends[0] for rule in found])
        outermost = min((0, -1), key=lambda end: found[end].ends[0])
        if found[outermost].ends[0] > top - 0.025 * SIDE:
            break
        del found[outermost]
    return found


def column_shares(grey: np.ndarray, columns: int) -> np.ndarray | None:
    """Where each upright rule is, from 0 to 1; None if the page has another number of them."""
    xs = np.array([r.at(len(grey) / 2) for r in _upright_rules(grey, darkness(grey), columns)])
    return (xs - xs[0]) / np.ptp(xs) if len(xs) == columns + 1 else None


def _fitted(found: list[Rule], usual: np.ndarray, middle: float) -> list[Rule] | None:
    """The rules at their `usual` shares, if those inside the table are all there, and no others.

    An outer rule is often lost in the fold, or has the edges of other sheets beside it.
    """
    inner, xs = usual[1:-1], np.array([rule.at(middle) for rule in found])
    for first in range(len(xs) - len(inner) + 1) if len(inner) > 3 else ():
        inner_rules = found[first : first + len(inner)]
        width, left = np.polyfit(inner, xs[first : first + len(inner)], 1)
        places, reach = left + width * usual, 0.012 * width
        inside = xs[(xs > places[0] + reach) & (xs < places[-1] - reach)]
        if len(inside) == len(inner) and np.abs(inside - places[1:-1]).max() < reach:
            outer = (
                replace(inner_rules[e], level=places[e] - inner_rules[e].slope * middle)
                for e in (0, -1)
            )
            return [next(outer), *inner_rules, next(outer)]
    return None


def _column_rules(grey: np.ndarray, dark: np.ndarray, columns: int, usual: Shares) -> list[Rule]:
    found = _upright_rules(grey, dark, columns)
    if len(found) == columns + 1:
        return found
    if (shares := usual()) is not None and (fitted := _fitted(found, shares, len(grey) / 2)):
        return fitted
    cause = f"has {max(len(found) - 1, 0)} ruled columns, but {columns} are named"
    raise HtrError(cause, fix="name each column, with _ for those to pass over")


def _marks(dark: np.ndarray, left: Rule, right: Rule, taken: Sequence[Box]) -> list[Box]:
    """Short writing in a column, such as a lone digit, that is level with none of its lines."""
    ys, xs = np.ogrid[: dark.shape[0], : dark.shape[1]]
    ink = ((dark > 60) & (xs > left.at(ys) + 4) & (xs < right.at(ys) - 4)).view(np.uint8)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(ink, np.ones((3, 13), np.uint8))
    )
    areas = np.bincount(labels[ink > 0], minlength=count)
    return [
        Box(x, y - height // 2, width, 2 * height)
        for (x, y, width, height, _), area in zip(boxes.tolist(), areas, strict=True)
        if area >= _LEAST_INK
        and 11 <= height <= 45
        and not any(top < y + height / 2 < top + rows for _, top, _, rows in taken)
    ]


def ruled_cells(
    grey: np.ndarray, columns: int, usual: Shares, key: int, lines: Sequence[Box] | None
) -> list[list[Box]]:
    """The boxes of each row, between the level rules.

    Given `lines` of writing, a row starts instead at each that is in column `key`, and a cell is
    the first line in its column from there on. The heading is then what lies above a level rule.
    """
    dark = darkness(grey)
    upright = _column_rules(grey, dark, columns, usual)
    top, bottom = np.median([rule.ends for rule in upright], axis=0)
    left, right = (upright[end].at((top + bottom) / 2) for end in (0, -1))
    middle = (left + right) / 2
    level = [
        r for r in _level_rules(dark) if np.ptp(np.clip(r.ends, left, right)) > 0.8 * (right - left)
    ]
    level = [
        rule
        for rule in level
        if not _is_edge(rule, grey) and top - 2 * _APART < rule.at(middle) < bottom + 2 * _APART
    ]

    def between(column: int, y: float) -> tuple[float, float]:
        return upright[column].at(y), upright[column + 1].at(y)

    rows: list[list[Box]] = []
    if lines is None:
        if len(level) < 3:
            raise HtrError("has no rules between its rows", fix="give --rows_from a column")
        for above, below in pairwise(level):
            spans = [between(c, (above.at(middle) + below.at(middle)) / 2) for c in range(columns)]
            rows.append(
                [Box.between(a, above.at((a + b) / 2), b, below.at((a + b) / 2)) for a, b in spans]
            )
        return rows
    top = max([top, *(y for rule in level if (y := rule.at(middle)) < top + (bottom - top) / 4)])
    written: list[list[Box]] = [[] for _ in range(columns)]
    for line in sorted(lines, key=lambda box: box.y):
        if not top < line.y + line.height / 2 < bottom:
            continue
        for column in range(columns):
            a, b = between(column, line.y)  # a line that runs over a rule is in both columns
            if min(b, line.x + line.width) - max(a, line.x) > 0.5 * min(line.width, b - a):
                written[column].append(line)
    for boxes, sides in zip(written, pairwise(upright), strict=True):
        boxes += [box for box in _marks(dark, *sides, boxes) if top < box.y < bottom - box.height]
        boxes.sort(key=lambda box: box.y)
    starts = [box.y - 0.4 * box.height for box in written[key]]
    for (start, end), key_line in zip(pairwise([*starts, bottom]), written[key], strict=True):
        rows.append([])
        for column, boxes in enumerate(written):
            inside = (box for box in boxes if start <= box.y + box.height / 2 < end)
            line = key_line if column == key else next(inside, key_line)
            a, b = between(column, line.y)
            rows[-1].append(Box.between(a, line.y, b, line.y + line.height))
    return rows
