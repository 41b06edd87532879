"""Measuring and enhancing the ink of one line. Ink arrays are `[H, W]`, with 0 for paper."""

import cv2
import numpy as np

_LEVELS = np.arange(256)
SLANTS = np.linspace(-0.7, 1.4, 22)  # how far a stroke leans right for each unit of its height


def contrast(grey: np.ndarray, mask: np.ndarray | None = None) -> tuple[int, np.ndarray]:
    """The paper's grey level, and a table that makes it 255 and the darkest ink 0."""
    counts = cv2.calcHist([grey], [0], mask, [256], [0, 256]).ravel().cumsum()
    dark, paper = np.searchsorted(counts, counts[-1] * np.array([0.005, 0.6]))
    # The floor keeps the grain of an empty line from turning into ink.
    table = 255 - (paper - _LEVELS) * 255 / max(paper - dark, 32)
    return int(paper), table.clip(0, 255).astype(np.uint8)


def sauvola(grey: np.ndarray, window: int, ks: tuple[float, ...]) -> np.ndarray:
    """A soft step at Sauvola's threshold, as wide as the local deviation; a channel for each k."""
    values = grey.astype(np.float32)
    mean = cv2.blur(values, (window, window))
    deviation = np.sqrt(np.maximum(cv2.blur(values * values, (window, window)) - mean * mean, 1))
    channels = (
        127.5 + (values - mean * (1 + k * (deviation / 128 - 1))) * (255 / deviation) for k in ks
    )
    return cv2.merge([channel.clip(0, 255).astype(np.uint8) for channel in channels])


def _smooth(rows: np.ndarray, sigma: float) -> np.ndarray:
    """Two box filters along x: nearly a Gaussian, at a cost that does not grow with `sigma`."""
    box = (int(sigma * 2.45) | 1, 1)
    once = cv2.blur(rows, box, borderType=cv2.BORDER_CONSTANT)
    return cv2.blur(once, box, borderType=cv2.BORDER_CONSTANT)


def centre_line(ink: np.ndarray, thickness: float, guess: np.ndarray | None) -> np.ndarray:
    """The smoothed row of the ink's centre in each column, near `guess` if there is one."""
    rows = np.arange(len(ink), dtype=np.float32)[:, None]
    centre = guess
    for sigma in (3.0, 1.5):
        weights = ink
        if centre is not None:  # discount flourishes, and ink from the lines above and below
            weights = ink / (1 + np.square(np.square((rows - centre) * np.float32(4 / thickness))))
        sums = np.stack([weights.sum(0), (weights * rows).sum(0)])
        if not sums[0].any():
            return np.full(ink.shape[1], (len(ink) - 1) / 2, np.float32)
        # Where there is no ink, a little of the whole line's takes over.
        mass, moment = _smooth(sums, sigma * thickness) + 0.02 * sums.mean(1, keepdims=True)
        centre = moment / mass
    return np.asarray(centre)


def spread(ink: np.ndarray, centre: np.ndarray, reach: float) -> float:
    """The mean distance from the centre line of the ink within `reach` of it."""
    distance = np.abs(np.arange(len(ink), dtype=np.float32)[:, None] - centre)
    near = ink * (distance < reach)
    return float((distance * near).sum() / max(near.sum(), 1))


def x_height(ink: np.ndarray, centre: np.ndarray) -> float:
    """How many rows along the centre line hold at least half the ink of the fullest."""
    rows = np.arange(len(ink))[:, None] - centre.round().astype(int) + len(ink)
    profile = np.bincount(rows.ravel(), ink.ravel())
    return float((profile >= profile.max() / 2).sum())


def slope(ink: np.ndarray) -> float:
    """The angle of the ink's long axis, in radians; 0 if it has no clear one."""
    moments = cv2.moments(ink)
    across, down, both = moments["mu20"], moments["mu02"], moments["mu11"]
    return float(np.arctan2(2 * both, across - down) / 2) if across > 9 * down else 0.0


def slant_scores(ink: np.ndarray) -> np.ndarray:
    """For each of `SLANTS`, how sharp the columns of ink become when it is sheared away."""
    height, width = ink.shape
    scores = np.zeros(len(SLANTS))
    for index, shear in enumerate(SLANTS):
        matrix = np.array([[1, shear, height * (0.7 - shear / 2)], [0, 1, 0]])
        size = (width + int(1.4 * height) + 1, height)
        columns = cv2.warpAffine(ink, matrix, size, flags=cv2.INTER_NEAREST).sum(0)
        scores[index] = columns @ columns
    return (scores + 1) * (1 - 1e-3 * np.abs(SLANTS))  # with nothing to go by, upright wins
