"""A learnt layer at work: filters, a nonlinearity, and max pooling.

Maps are `[H, W, C]`, and a patch is flattened in that order.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from htrkit.core.probabilities import sigmoid
from htrkit.search.options import Layer, Pooler


def windows(maps: np.ndarray, layer: Layer) -> np.ndarray:
    """A view, `[rows, columns, height, width, C]`, of every patch."""
    extractor = layer.config_feature_extractor
    return sliding_window_view(
        maps, (extractor.feature_dim2, extractor.feature_dim1, maps.shape[2])
    )[:, :, 0]


def normalized(patches: np.ndarray, layer: Layer) -> np.ndarray:
    """Each row without its own brightness and contrast, if the layer preprocesses."""
    if not layer.config_preprocess:
        return patches
    centred = patches - patches.mean(axis=1, keepdims=True)
    variance = np.square(centred).mean(axis=1, keepdims=True)
    return centred / np.sqrt(variance + np.float32(layer.config_preprocess.eps_1))


def max_pooled(maps: np.ndarray, pooler: Pooler) -> np.ndarray:
    for axis, step in enumerate((pooler.pool_size2 or pooler.pool_size, pooler.pool_size)):
        maps = maps.swapaxes(0, axis)
        pooled = maps[::step].copy()
        for start in range(1, step):
            part = maps[start::step]
            np.maximum(pooled[: len(part)], part, out=pooled[: len(part)])
        maps = pooled.swapaxes(0, axis)
    return maps


@dataclass(frozen=True)
class Learnt:
    """A layer whose `filters`, `[K, height, width, C]`, and `bias` have the whitening folded in."""

    layer: Layer
    filters: np.ndarray
    bias: np.ndarray

    @cached_property
    def _spectra(self) -> dict[tuple[int, ...], np.ndarray]:
        return {}

    def by_matrix(self, maps: np.ndarray) -> np.ndarray:
        patches = windows(maps, self.layer)
        rows = normalized(patches.reshape(-1, self.filters[0].size), self.layer)
        responses = rows @ self.filters.reshape(len(self.filters), -1).T + self.bias
        return responses.reshape(*patches.shape[:2], -1)

    def by_fft(self, maps: np.ndarray) -> np.ndarray:
        from scipy import fft

        size, (height, width) = maps.shape[:2], self.filters.shape[1:3]
        if size not in self._spectra:  # convolving flips a filter, so it is flipped beforehand
            self._spectra[size] = fft.rfft2(self.filters[:, ::-1, ::-1], size, axes=(1, 2))
        product = (fft.rfft2(maps, axes=(0, 1)) * self._spectra[size]).sum(axis=3)
        # What wraps around lands only in the rows and columns that are cut off.
        responses = fft.irfft2(product, size)[:, height - 1 :, width - 1 :].transpose(1, 2, 0)
        if self.layer.config_preprocess:
            valid, values = (
                np.s_[: responses.shape[0], : responses.shape[1], None],
                maps.astype(float),
            )
            mean, square = (
                cv2.blur(each.mean(axis=2), (width, height), anchor=(0, 0))[valid]
                for each in (values, values**2)
            )
            deviation = np.sqrt((square - mean**2).clip(0) + self.layer.config_preprocess.eps_1)
            responses = (responses - mean * self.filters.sum(axis=(1, 2, 3))) / deviation
        return (responses + self.bias).astype(np.float32)

    def __call__(self, maps: np.ndarray, first: bool) -> np.ndarray:
        layer, extractor = self.layer, self.layer.config_feature_extractor
        if layer.filters:
            by_fft = extractor.method == "fft" if extractor.method else first
            maps = self.by_fft(maps) if by_fft else self.by_matrix(maps)
            kind = extractor.nonlinearity or ("sigmoid" if layer.config_autoencoders else "abs")
            maps = sigmoid(maps) if kind == "sigmoid" else np.abs(maps)
        return max_pooled(maps, layer.config_pooler)
