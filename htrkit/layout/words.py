"""Which ink belongs to which word, and from that the words' boxes and the lines' outlines."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from htrkit.imaging.baselines import Trace
from htrkit.layout.network import USUAL_SIZE
from htrkit.layout.traces import along

_GAP_EVIDENCE, _WIDE, _JOINED, _HAIRLINE = 0.5, 1.0, 0.9, 0.2
_SHORTEST_WORD, _BODY = 0.2, 0.3  # in sizes, as are the rest
_WORD_MARGIN = np.array([0.2, 0.17])
_ABOVE, _BELOW = (0.5, 1.0), (0.2, 0.6)  # the least and the most that an outline reaches


class Shape(NamedTuple):
    """A line's trace and outline, and `[N, 4]`, the left, top, right and bottom of its words."""

    trace: Trace
    outline: np.ndarray
    words: np.ndarray


def _runs(mask: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)


def _word_spans(trace: Trace, gaps: np.ndarray, dark: np.ndarray) -> np.ndarray:
    """`[N, 2]`: where along the baseline each word starts and ends."""
    xs = np.arange(trace.left, trace.right + 1)
    probabilities = along(trace, gaps, xs)
    rows = trace.heights(xs) - np.arange(0, _BODY * trace.size)[:, None]
    places = rows.clip(0, len(dark) - 1).astype(int), xs.clip(0, dark.shape[1] - 1).astype(int)
    stroke = dark[places].max(axis=0)
    stroke = np.minimum(stroke / (_HAIRLINE * np.percentile(stroke, 80) + 1), 1)
    inside = np.ones(len(xs), bool)
    for a, b in _runs(probabilities > 0.3).tolist():
        # The network overlooks a hairline that joins two letters.
        joined = stroke[max(a - 1, 0) : b + 1].min()
        evidence = (
            probabilities[a:b].max()
            + _WIDE * probabilities[a:b].sum() / trace.size
            - _JOINED * joined
        )
        inside[a:b] = evidence < _GAP_EVIDENCE
    runs = _runs(inside)
    runs = runs[runs[:, 1] - runs[:, 0] > _SHORTEST_WORD * trace.size]
    return trace.left + runs if len(runs) else np.array([[trace.left, trace.right]])


def _spread(owners: np.ndarray, free: np.ndarray, steps: int) -> None:
    """Let owners flow along the strokes. The outermost pixels must be neither owned nor free."""
    width, labels, unowned = owners.shape[1], owners.ravel(), free.ravel()
    offsets = np.add.outer([-width, 0, width], [-1, 0, 1]).ravel()
    front = np.flatnonzero(unowned & (labels > 0))
    for _ in range(steps):
        unowned[front] = False
        neighbours = (front[:, None] + offsets).ravel()
        open_ways = np.flatnonzero(unowned[neighbours])
        reached, first = np.unique(neighbours[open_ways], return_index=True)
        labels[reached] = labels[front[open_ways[first] // len(offsets)]]
        front = reached
    unowned[front] = False


def _owners(ink: np.ndarray, bodies: Sequence[Trace]) -> np.ndarray:
    """For each pixel of ink, the number of its word from 1; 0 if it has none."""
    owners = np.zeros(ink.shape, np.float32)
    for number, body in enumerate(bodies, 1):
        cv2.fillPoly(owners, [body.strip(0.25, 0).round().astype(np.int32)], number)
    free = np.pad(ink[1:-1, 1:-1], 1) if min(ink.shape) > 2 else np.zeros_like(ink)
    owners *= free
    _spread(owners, free, USUAL_SIZE)
    # Dots, accents and broken strokes go with the ink beside them.
    np.copyto(owners, cv2.dilate(owners, np.ones((7, 5), np.uint8)), where=free)
    _spread(owners, free, USUAL_SIZE // 4)
    return owners


def _outline(trace: Trace, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """Around a line's own ink, in steps as long as it is high."""
    size = trace.size
    left = max(xs.min(initial=trace.left) - 0.1 * size, trace.left - size)
    right = min(xs.max(initial=trace.right) + 0.1 * size, trace.right + size)
    steps = max(round((right - left) / size), 1)
    cells = ((xs - left) / (right - left) * steps).astype(int).clip(0, steps - 1)
    rise, corners, sides = (trace.heights(xs) - ys) / size, np.linspace(left, right, steps + 1), []
    for way, (least, most) in ((1, _ABOVE), (-1, _BELOW)):
        reach = np.full(steps + 2, least)
        np.maximum.at(reach, cells + 1, np.minimum(way * rise + 0.06, most))
        heights = trace.heights(corners) - way * size * np.maximum(reach[:-1], reach[1:])
        sides.append(np.c_[corners, heights][::way])
    return np.vstack(sides)


def shapes_of(
    traces: Sequence[Trace], gaps: np.ndarray, dark: np.ndarray, ink: np.ndarray
) -> list[Shape]:
    """`gaps` is the network's map; `dark` is its input, and `ink` is boolean."""
    gaps = cv2.blur(gaps, (1, 3))
    spans = [_word_spans(trace, gaps, dark) for trace in traces]
    bodies = [t.part(*span) for t, of_line in zip(traces, spans, strict=True) for span in of_line]
    owners = _owners(ink, bodies).ravel()
    pixels = np.flatnonzero(owners)
    pixels = pixels[np.argsort(owners[pixels], kind="stable")]
    starts = np.searchsorted(owners[pixels], np.arange(1, len(bodies) + 2))
    points = np.c_[pixels % ink.shape[1], pixels // ink.shape[1]] + 0.5
    boxes = np.zeros((len(bodies), 4))
    for box, body, first, last in zip(boxes, bodies, starts, starts[1:], strict=False):
        inked = points[first:last] if last - first > 3 else body.strip(0.3, 0)
        margin = _WORD_MARGIN * body.size
        box[:] = *(inked.min(axis=0) - margin), *(inked.max(axis=0) + margin)
    ends = np.cumsum([0, *map(len, spans)])
    return [
        Shape(trace, _outline(trace, *points[starts[a] : starts[b]].T), boxes[a:b])
        for trace, a, b in zip(traces, ends, ends[1:], strict=False)
    ]
