"""Random distortions for training. Lines are uint8 ink, `[H, W, C]`, with 0 for paper."""

import cv2
import numpy as np

_LEVELS = np.arange(256) / 255


def affine(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """PyLaia's: three corners each move by up to a fifth of the shorter side."""
    height, width = ink.shape[:2]
    corners = np.array([[0, 0], [0, height], [width, 0]], np.float32)
    shifts = (2 * rng.beta(2, 2, (3, 2)) - 1) * 0.2 * min(height, width)
    matrix = cv2.getAffineTransform(corners, corners + shifts.astype(np.float32))
    return cv2.warpAffine(ink, matrix, (width, height)).reshape(ink.shape)


def warp(ink: np.ndarray, width: int, strength: float, rng: np.random.Generator) -> np.ndarray:
    """The line at `width`, with its slant, size, height and darkness drifting along it."""
    height, source_width, channels = ink.shape
    unit = height / 32

    def uniform(reach: float) -> float:
        return rng.uniform(-reach, reach) * strength

    knots = max(round(source_width / (24 * unit)), 2) + 1
    noise = rng.standard_normal((4, knots), np.float32) * np.float32(0.6 * strength)
    shift, lean, size, lift = cv2.resize(noise, (width, 4), interpolation=cv2.INTER_CUBIC)
    before, after = rng.uniform(-2, 8, 2) * unit * strength
    along = np.linspace(-before, source_width - 1 + after, width, dtype=np.float32)
    slope = np.linspace(uniform(0.04) * height, uniform(0.04) * height, width, dtype=np.float32)
    middle = (height - 1) / 2
    down = np.arange(height, dtype=np.float32)[:, None] - middle
    xs = along + 1.5 * unit * shift + down * (uniform(0.25) + 0.06 * lean)
    ys = middle + slope + 0.6 * unit * lift + down * (1 + uniform(0.13) + 0.04 * size)
    warped = cv2.remap(ink, xs, ys, cv2.INTER_LINEAR)
    darkness = 255 * _LEVELS ** np.exp(uniform(0.5)) * (1 - abs(uniform(0.25)))
    return cv2.LUT(warped, darkness.round().astype(np.uint8)).reshape(height, width, channels)
