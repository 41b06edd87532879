"""Where lines lie on a page, and which lines of two layouts lie in the same place."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from htrkit.core.page import Line, Points

_ENOUGH_POINTS = 12  # to tell how high an outline is; some have hundreds


class Place(NamedTuple):
    """A band from `left` to `right`. `top` and `bottom` are where it would cross x = 0."""

    left: float
    right: float
    top: float
    bottom: float
    slope: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def highest(self) -> float:
        return self.top + min(self.slope * self.left, self.slope * self.right)

    @property
    def lowest(self) -> float:
        return self.bottom + max(self.slope * self.left, self.slope * self.right)

    def scaled(self, factor: float) -> "Place":
        left, right, top, bottom = (factor * side for side in self[:4])
        return Place(left, right, top, bottom, self.slope)


class Match(NamedTuple):
    """The numbers of lines that hold the same writing, each side's from left to right.

    A side has several if the other has joined them, and none if it lacks the line. A line that
    only the hypothesis has may still lie on one that is taken, which is then its `nearest`.
    """

    reference: list[int]
    hypothesis: list[int]
    nearest: int | None = None


Places = Sequence[Place | None]


def _slope(baseline: Points, outline: Points) -> float:
    """From the baseline's ends, or else by least squares. A steep line counts as a box."""
    if len(baseline) > 1:
        (first_x, first_y), (last_x, last_y) = baseline[0], baseline[-1]
        run, rise = last_x - first_x, last_y - first_y
    else:
        mean_x = sum(x for x, _ in outline) / len(outline)
        run = sum((x - mean_x) ** 2 for x, _ in outline)
        rise = sum((x - mean_x) * y for x, y in outline)
    return rise / run if abs(rise) < abs(run) else 0.0


def place_of(line: Line) -> Place | None:
    """None for a line with neither an outline nor a baseline."""
    has_outline, has_baseline = len(line.polygon) > 2, len(line.baseline) > 1
    if not has_outline and not has_baseline:
        return None
    points = line.polygon if has_outline else line.baseline
    slope = _slope(line.baseline, points)
    levels = [y - slope * x for x, y in points[:: max(len(points) // _ENOUGH_POINTS, 1)]]
    left, right, top, bottom = min(points)[0], max(points)[0], min(levels), max(levels)
    if not has_outline:  # the letters stand on the baseline
        top -= max(right - left, 400) / 20
    return Place(left, max(right, left + 1), top, max(bottom, top + 1), slope)


def _shared_width(first: Place, second: Place) -> float:
    """As a share of the narrower one."""
    shared = min(first.right, second.right) - max(first.left, second.left)
    return shared / min(first.width, second.width)


def overlap(first: Place, second: Place) -> float:
    """Intersection over union; 0 unless they share half of the narrower and of the thinner."""
    if _shared_width(first, second) < 0.5:
        return 0.0
    left, right = max(first.left, second.left), min(first.right, second.right)
    drop = (second.slope - first.slope) * (left + right) / 2
    height = min(first.bottom, second.bottom + drop) - max(first.top, second.top + drop)
    if height < 0.5 * min(first.height, second.height):
        return 0.0
    shared = (right - left) * height
    return shared / (first.width * first.height + second.width * second.height - shared)


def _candidates(references: Places, hypotheses: Places) -> list[tuple[float, int, int]]:
    """The overlap and the numbers of each two lines that overlap, the closest first."""
    downwards = sorted((p.highest, number, p) for number, p in enumerate(hypotheses) if p)
    tops = [top for top, _, _ in downwards]
    tallest = max((place.lowest - top for top, _, place in downwards), default=0)
    found = []
    for number, place in enumerate(references):
        if place is None:
            continue
        first, last = bisect_left(tops, place.highest - tallest), bisect_right(tops, place.lowest)
        for _, other_number, other in downwards[first:last]:
            if share := overlap(place, other):
                found.append((share, number, other_number))
    return sorted(found, key=lambda link: (-link[0], *link[1:]))


def _has_room(partners: dict[int, Place], newcomer: Place) -> bool:
    """A line's partners must lie side by side, or tall outlines would chain all rows together."""
    return all(_shared_width(partner, newcomer) < 0.5 for partner in partners.values())


def match_lines(references: Places, hypotheses: Places) -> tuple[list[Match], float]:
    """Each line of both layouts in one match, and the sum of their overlaps.

    The matches are in the reference's order, followed by the lines that only the hypothesis has.
    """
    of_reference: dict[int, dict[int, Place]] = defaultdict(dict)
    of_hypothesis: dict[int, dict[int, Place]] = defaultdict(dict)
    nearest: dict[int, int] = {}
    fit = 0.0
    for share, number, other_number in _candidates(references, hypotheses):
        place, other = references[number], hypotheses[other_number]
        assert place and other
        nearest.setdefault(other_number, number)
        if _has_room(of_reference[number], other) and _has_room(of_hypothesis[other_number], place):
            of_reference[number][other_number] = other
            of_hypothesis[other_number][number] = place
            fit += share
    matches, done = [], set[int]()
    for start in range(len(references)):
        if start in done:
            continue
        lines: dict[int, Place] = {}
        others: dict[int, Place] = {}
        waiting = [start]
        while waiting:
            done.add(number := waiting.pop())
            for other_number, other in of_reference[number].items():
                others[other_number] = other
                lines |= of_hypothesis[other_number]
            waiting = [number for number in lines if number not in done]
        matches.append(Match(_from_the_left(lines) or [start], _from_the_left(others)))
    unmatched = (number for number in range(len(hypotheses)) if not of_hypothesis[number])
    return matches + [Match([], [number], nearest.get(number)) for number in unmatched], fit


def _from_the_left(places: dict[int, Place]) -> list[int]:
    return sorted(places, key=lambda number: places[number].left)
