"""From a word's crop to a fixed-size image, and from that to the directions of its strokes."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

DIRECTIONS = 16
_HEIGHT, _WIDEST = 44, 900  # of a crop, while it is measured
_FAINTEST = 18  # grey levels between paper and ink, below which a crop is blank
_TRIM = 0.055  # the share of its ink at each end of a word that says nothing of its place
_REACH, _SQUEEZE = 6.0, 0.4  # from its middle to the image's edge, in spreads
_EVEN_INK = (255 * (np.arange(256) / 255) ** 0.4).astype(np.uint8)  # hairlines count too


def shrunk(crop: np.ndarray) -> np.ndarray:
    """A grey crop at the height at which words are measured."""
    width = min(max(round(crop.shape[1] * _HEIGHT / len(crop)), 4), _WIDEST)
    method = cv2.INTER_AREA if len(crop) > _HEIGHT else cv2.INTER_LINEAR
    return cv2.resize(crop, (width, _HEIGHT), interpolation=method)


def ink_of(grey: np.ndarray) -> np.ndarray:
    """0 for paper and 255 for the darkest ink; all 0 if there is none."""
    counts = cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel().cumsum()
    darkest, dark, paper = np.searchsorted(counts, grey.size * np.array([0.001, 0.01, 0.7]))
    if paper - darkest < _FAINTEST:
        return np.zeros_like(grey)
    gain = 1.15 * 255 / max(paper - dark, 30)
    return cv2.addWeighted(grey, -gain, grey, 0, paper * gain - 0.15 * 255)


def word_ink(ink: np.ndarray) -> np.ndarray:
    """Without the strokes that reach in from the words and lines around it."""
    height, width = ink.shape
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((ink > 60).view(np.uint8))
    rows = cv2.GaussianBlur(ink.sum(axis=1, dtype=np.float32), (1, 0), 0, sigmaY=height / 12)
    middle, (x, y, w, h, area) = rows.argmax(), boxes.T
    foreign = (y == 0) & (y + h < middle - 0.12 * height)
    foreign |= (y + h == height) & (y > middle + 0.12 * height)
    foreign |= ((x == 0) | (x + w == width)) & (w < 0.22 * height)
    foreign[0] = False
    if not 0 < area[foreign].sum() < area[1:].sum() / 2:
        return ink
    return ink * (1 - cv2.dilate(foreign.view(np.uint8)[labels], np.ones((3, 3), np.uint8)))


def _peak(profile: np.ndarray) -> tuple[float, float]:
    """Where a profile peaks, and its spread there. Cubing it leaves the letters' body."""
    weights, places = np.convolve(profile, np.ones(3), "same") ** 3, np.arange(len(profile))
    middle = weights @ places / weights.sum()
    return middle, max(np.abs(places - middle) @ weights / weights.sum(), 0.5)


def _bell(distances: np.ndarray) -> np.ndarray:
    return np.exp(-np.square(np.square(distances, dtype=np.float32)))


@dataclass(frozen=True)
class Placed:
    """A word's own ink, with the height of its body in each column, its spread, and its ends."""

    ink: np.ndarray
    middle: np.ndarray
    spread: float
    ends: tuple[float, float]

    @classmethod
    def of(cls, grey: np.ndarray) -> "Placed":
        ink = word_ink(ink_of(grey))
        height, width = ink.shape
        xs, ys = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
        # Edges of upright strokes, so that dashes and underlines count for little.
        edges = np.abs(cv2.Sobel(ink, cv2.CV_32F, 1, 0)) + np.float32(0.01)
        level, spread = _peak(edges.sum(axis=1))
        near = _bell((ys[:, 0] - level) / (3 * spread))
        mass, lift = near @ edges, (near * (ys[:, 0] - level)) @ edges
        along = xs - mass @ xs / mass.sum()
        slope = along @ lift / (along**2 @ mass + mass.sum() * (6 * spread) ** 2)
        drift = (slope * along).clip(-height, height).astype(np.float32)
        rows = (ys - drift + (height + 0.5)).astype(np.int32)
        level, spread = _peak(np.bincount(rows.ravel(), edges.ravel()))
        middle = drift + np.float32(level - height)
        body = ((ink + np.float32(0.01)) * _bell((ys - middle) / (3 * spread))).sum(0).cumsum()
        left, right = np.interp(body[-1] * np.array([_TRIM, 1 - _TRIM]), body, xs)
        # A short word's spread is a poor guide to its size. How closely its strokes follow one
        # another is a second one.
        crossed = cv2.remap(ink, xs[None], middle[None], cv2.INTER_LINEAR)[0].astype(np.float32)
        pitch = (right - left + 4 * spread) / (np.abs(np.diff(crossed)).sum() / 255 + 2)
        spread = spread**0.4 * (0.345 * pitch) ** 0.6
        return cls(ink, middle, spread, (left - 3 * spread, right + 3 * spread))

    def image(self, size: tuple[int, int], rng: np.random.Generator | None = None) -> np.ndarray:
        """Level, centred and scaled. With `rng`, as the writer might have done it another time."""
        (width, height), spread, columns = size, self.spread, np.arange(len(self.middle))
        xs, down = (
            np.linspace(self.ends[0], self.ends[1], width),
            np.linspace(-1, 1, height)[:, None],
        )
        down = ((1 - _SQUEEZE) * down + _SQUEEZE * down**3) * _REACH * spread
        lean, lift = 0.0, np.zeros(width)
        if rng:
            knots = rng.normal(0, 0.8 * spread, (1, int(np.ptp(xs) / spread / 8) + 3))
            xs = xs + np.linspace(rng.normal(0, spread), rng.normal(0, spread), width)
            xs += cv2.resize(knots, (width, 1), interpolation=cv2.INTER_CUBIC)[0]
            lift = rng.normal(0, 0.2 * spread) + rng.normal(0, 0.015) * (xs - xs.mean())
            lean, down = rng.normal(0, 0.12), down * rng.lognormal(0, 0.12)
        blur = max(0.4 * (self.ends[1] - self.ends[0]) / width, 0.3)
        ink = cv2.GaussianBlur(self.ink, (0, 0), blur, sigmaY=0.4)
        ys = np.interp(xs, columns, self.middle) + lift + down
        places = (xs - lean * down).astype(np.float32), ys.astype(np.float32)
        return even_ink(cv2.remap(ink, *places, cv2.INTER_LINEAR))


def even_ink(ink: np.ndarray) -> np.ndarray:
    return cv2.LUT(ink, _EVEN_INK)


def directions(image: np.ndarray, count: int = DIRECTIONS) -> np.ndarray:
    """`[H, W, count]`: the strength of each pixel's edge, shared between its two nearest ways."""
    smooth = cv2.GaussianBlur(image.astype(np.float32), (0, 0), 0.6)
    strength, angle = cv2.cartToPolar(
        cv2.Sobel(smooth, -1, 1, 0, ksize=1), cv2.Sobel(smooth, -1, 0, 1, ksize=1)
    )
    edge = np.flatnonzero(strength > 1)
    strength, turn = strength.ravel()[edge], angle.ravel()[edge] * np.float32(count / 2 / np.pi)
    way = turn.astype(np.int32)
    maps, share = np.zeros(image.size * count, np.float32), strength * (turn - way)
    maps[edge * count + way % count] = strength - share
    maps[edge * count + (way + 1) % count] = share
    return maps.reshape(*image.shape, count)


@lru_cache(64)
def _zone_weights(length: int, zones: int, width: float) -> np.ndarray:
    centres = (np.arange(zones)[:, None] + 0.5) * length / zones - 0.5
    weights = np.exp(-0.5 * ((np.arange(length) - centres) / max(width * length / zones, 0.3)) ** 2)
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)


def in_rows(maps: np.ndarray, rows: int) -> np.ndarray:
    """`[H, W, K]` pooled into `[W, rows, K]` by overlapping bands."""
    pooled = _zone_weights(len(maps), min(rows, len(maps)), 0.5) @ maps.reshape(len(maps), -1)
    return np.ascontiguousarray(pooled.reshape(-1, *maps.shape[1:]).swapaxes(0, 1))


def in_columns(bands: np.ndarray, columns: int, width: float) -> np.ndarray:
    """`[W, rows, K]` pooled into `[columns, rows * K]`, with strong and weak zones evened out."""
    pooled = _zone_weights(len(bands), columns, width) @ bands.reshape(len(bands), -1)
    return evened(pooled.reshape(columns, *bands.shape[1:]))


def evened(zones: np.ndarray) -> np.ndarray:
    energy = zones.sum(axis=2, keepdims=True)
    return np.sqrt(zones / (energy + 0.3 * energy.mean() + 1e-9)).reshape(len(zones), -1)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))
