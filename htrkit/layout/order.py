"""Reading order, column by column, and the regions that it falls into.

Of two lines that overlap in x, the upper comes first. Otherwise the left one does, unless a line
between them spans both (Breuel, High Performance Document Layout Analysis, 2003).
"""

from collections.abc import Sequence

import numpy as np

from htrkit.imaging.baselines import Trace

_NEAR = 4  # in sizes


def _levelled(traces: Sequence[Trace], right_to_left: bool) -> np.ndarray:
    """`[N, 4]`: each line's left, right, height and size once the page is turned level."""
    ends = np.array([trace.baseline[[0, -1]] @ [1, 1j] for trace in traces])
    steps = ends[:, 1] - ends[:, 0]
    skew = np.quantile(np.angle(steps), 0.5, weights=np.abs(steps) ** 2, method="inverted_cdf")
    ends = ends * np.exp(-1j * skew)
    left, right = np.sort(-ends.real if right_to_left else ends.real).T
    sizes = np.array([trace.size for trace in traces])
    # A line that strays a little into the next column does not join the two.
    slack = np.minimum(0.8 * sizes, 0.15 * (right - left))
    return np.c_[left + slack, right - slack, ends.imag.mean(axis=1), sizes]


def _precedes(lines: np.ndarray) -> np.ndarray:
    """`[N, N]`: whether one line must come before another. `lines` run from top to bottom."""
    left, right, y, size = lines.T
    before = np.zeros((len(lines), len(lines)), bool)
    for a in range(len(lines)):
        overlaps = (left < right[a]) & (right > left[a])
        # How far right the lines that overlap this one reach, on the way to each other line.
        reach = np.where(overlaps, right, right[a])
        upwards = np.maximum.accumulate(reach[a::-1])[:0:-1]
        spanned = np.r_[upwards, np.maximum.accumulate(reach[a:])] > left
        # A date at the right comes before the greeting below it, if the text under both is one.
        text_below = reach[(y > y[a]) & (y < y[a] + _NEAR * size[a])].max(initial=-np.inf)
        dateline = (y < y[a] - size[a] / 2) & (y > y[a] - _NEAR * size[a]) & (left < text_below)
        before[a] = (left >= right[a]) & ~spanned & ~dateline
        before[a, a + 1 :] |= overlaps[a + 1 :]
    return before


def in_regions(traces: Sequence[Trace], right_to_left: bool = False) -> list[list[int]]:
    """The indices of the lines of each region, all in reading order."""
    if not traces:
        return []
    lines = _levelled(traces, right_to_left)
    by_height = np.argsort(lines[:, 2], kind="stable")
    before = _precedes(lines[by_height])
    waiting = before.sum(axis=0, dtype=float)
    regions: list[list[int]] = []
    left, right, y = np.inf, -np.inf, 0.0
    for _ in traces:
        chosen = int(waiting.argmin())  # in a cycle, the line with the fewest before it
        waiting -= before[chosen]
        waiting[chosen] = np.inf
        its_left, its_right, its_y, size = lines[by_height[chosen]]
        if not (its_left < right and its_right > left and -0.5 < (its_y - y) / size < 2.4):
            regions.append([])
            left, right = its_left, its_right
        regions[-1].append(int(by_height[chosen]))
        left, right, y = min(left, its_left), max(right, its_right), its_y
    return regions
