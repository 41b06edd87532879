"""Whether a result belongs to a scan, judged by where their lines are."""

import numpy as np

from htrkit.core.page import Page, bounds
from htrkit.imaging.scans import alike_in_shape

# How far apart the ends of the same line may be, across and down, as shares of the page's height.
_TOLERANCE = 0.008, 0.003
# On three real collections, no other page had more than a third of a page's lines in its places,
# and most had none. A page's own scan has nearly all of them, if the same segmenter looks at it.
SAME_PAGE, ANOTHER_PAGE = 0.7, 0.15


def _line_ends(page: Page) -> np.ndarray:
    """`[N, 4]`: the left and the right end of each line, as shares of the page's height."""
    ends = []
    for line in page.lines:
        if len(line.baseline) > 1:
            left, right = sorted([line.baseline[0], line.baseline[-1]])
            ends.append((*left, *right))
        elif line.polygon:
            ends.append(bounds(line.polygon))
    return np.reshape(ends, (-1, 4)) / (page.size[1] if page.size else 1)


def share_in_place(result: Page, layout: Page) -> float | None:
    """The share of the result's lines that the layout has too; None if the result has none."""
    ends, others = _line_ends(result), _line_ends(layout)
    if not len(ends):
        return None
    if result.size and layout.size and not alike_in_shape(result.size, layout.size):
        return 0.0
    width, height = result.size or (1, 1)
    tolerance = np.tile(_TOLERANCE, 2) * max(width / height, 1)  # a strip counts as a square
    return float(np.mean([(np.abs(others - end) < tolerance).all(axis=1).any() for end in ends]))
