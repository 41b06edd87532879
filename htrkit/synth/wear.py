"""What a page has on it besides writing, and what a camera adds."""

import cv2
import numpy as np


def clouds(shape: tuple[int, ...], cell: float, rng: np.random.Generator) -> np.ndarray:
    """Smooth noise of about unit deviation, with features `cell` pixels across."""
    knots = rng.standard_normal([int(side / cell) + 2 for side in shape[:2]], np.float32)
    return cv2.resize(knots, shape[1::-1], interpolation=cv2.INTER_CUBIC)


def cluttered(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """With specks, blots, rings and stray strokes."""
    marks, size = np.zeros_like(ink), ink.shape[::-1]
    for _ in range(int(rng.exponential(25))):
        centre, axes = rng.integers(size).tolist(), rng.exponential(1.3, 2).astype(int).tolist()
        shade = int(rng.integers(60, 255))
        cv2.ellipse(marks, centre, axes, rng.uniform(0, 180), 0, 360, shade, -1, cv2.LINE_AA)
    for _ in range(rng.poisson(1.5)):
        centre, axes = rng.integers(size).tolist(), (5 + rng.exponential(40, 2)).astype(int)
        turn, arc, width = rng.uniform(0, 360), rng.uniform(60, 500), int(rng.integers(1, 3))
        shade = int(rng.integers(60, 255))
        cv2.ellipse(marks, centre, axes.tolist(), turn, 0, arc, shade, width, cv2.LINE_AA)
    return np.maximum(ink, marks)


def _with_surround(page: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """On a desk or a scanner's bed, with the edges of other leaves beside it."""
    height, width = page.shape
    desk = rng.uniform(5, 200) * (1 + rng.uniform(0, 0.25) * clouds(page.shape, 2, rng))
    desk *= 1 + rng.uniform(0, 0.2) * clouds(page.shape, rng.uniform(4, 30), rng)
    ragged = rng.uniform(0, 3) * clouds(page.shape, rng.uniform(6, 40), rng)
    xs, ys = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
    left, top, right, bottom = rng.uniform(-10, 32, 4).tolist()
    inside = np.minimum(
        np.minimum(xs - left, width - right - xs), np.minimum(ys - top, height - bottom - ys)
    )
    depth = inside + ragged
    leaves = page * (0.65 + 0.3 * np.sin(depth * rng.uniform(0.8, 2)))
    return np.where(depth > 0, page, np.where(depth > -rng.uniform(0, 25), leaves, desk))


def photographed(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The grey image of a page with this ink."""
    strength = rng.uniform(0.5, 1.5) * (1 + rng.uniform(0, 0.25) * clouds(ink.shape, 25, rng))
    cover = (ink * strength / 255).clip(0, 0.95)
    stains = (clouds(ink.shape, rng.uniform(8, 90), rng) - rng.uniform(1, 3)).clip(0, 0.4)
    grain = rng.uniform(0, 0.03) * clouds(ink.shape, rng.uniform(1.5, 5), rng)
    light = rng.uniform(150, 245) * (1 + rng.uniform(0, 0.08) * clouds(ink.shape, 300, rng))
    page = light * (1 - cover) * (1 - stains * rng.uniform(0.2, 1) + grain)
    if rng.random() < 0.7:
        page = _with_surround(page, rng)
    return page.clip(0, 255).astype(np.uint8)
