"""Whether a result belongs to a scan, judged by the ink alone."""

import cv2
import numpy as np

from htrkit.core.errors import HtrError
from htrkit.core.page import Page, bounds
from htrkit.imaging.binarize import darkness
from htrkit.imaging.scans import PageImage

_LONGER_SIDE, _FEWEST_WORDS = 1500, 5
_LEAST_SHARE = 0.55


def share_on_ink(page: Page, image: PageImage) -> float | None:
    """Of the page's words, the share whose box holds more ink than it would a little to any side.

    On another scan that is one in five, by chance. None if there are too few words to tell.
    """
    if sum(len(line.words) for line in page.lines) < _FEWEST_WORDS:
        return None
    grey, factors = image.at_zoom(min(_LONGER_SIDE / max(image.size), 1))
    sums = cv2.integral(darkness(grey), sdepth=cv2.CV_64F)
    lines = image.upright(page, factors).lines
    boxes = np.array([bounds(word.polygon) for line in lines for word in line.words])
    step = np.maximum((boxes[:, 3] - boxes[:, 1]) / 2, 2)[:, None]

    def ink(across: int, down: int) -> np.ndarray:
        moved = (boxes + step * (across, down, across, down)).clip(0, grey.shape[::-1] * 2)
        left, top, right, bottom = moved.round().astype(int).T
        return sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]

    around = np.max([ink(-1, 0), ink(1, 0), ink(0, -1), ink(0, 1)], axis=0)
    return float(np.mean(ink(0, 0) > around))


def fits_scan(page: Page, image: PageImage) -> bool | None:
    """None if it cannot be told."""
    try:
        image.size  # noqa: B018
    except HtrError:
        return None  # it is reported when its turn comes
    try:
        image.turned_as(page.size)
    except HtrError:
        return False
    try:
        share = share_on_ink(page, image)
    except HtrError:
        return None
    return None if share is None else share >= _LEAST_SHARE
