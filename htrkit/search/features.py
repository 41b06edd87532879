"""Turning words' crops into vectors, with what was learnt from a collection."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from htrkit.core.errors import HtrError
from htrkit.formats.arrays import arrays_bytes, read_arrays
from htrkit.search import words
from htrkit.search.layers import Learnt
from htrkit.search.options import Design, Layer

VERSION, FILE = 1, "features.safetensors"
STEPS, STEP_SIZE = 24, 24  # of a word's sequence, for aligning
_ROWS, _COLUMNS = 6, 16


class Encoded(NamedTuple):
    """`vectors` have length 1, or 0 for a blank. `sequences` is int8, `[N, steps, size]`."""

    vectors: np.ndarray
    sequences: np.ndarray


@dataclass(frozen=True)
class Features:
    """`metric` has `mean`; and if the design refines, `projection`, `step_mean` and `step_axes`."""

    design: Design
    layers: tuple[Learnt, ...] = ()
    metric: dict[str, np.ndarray] = field(default_factory=dict)
    stored: bytes = b""  # the file that they came from, whose digest an index keeps

    def image(self, crop: np.ndarray, rng: np.random.Generator | None = None) -> np.ndarray:
        """The ink that the first layer sees, from a crop that is `shrunk`."""
        if self.design.refine:
            return words.Placed.of(crop).image(self.design.input_size, rng)
        ink = words.word_ink(words.ink_of(crop))
        x, y, width, height = cv2.boundingRect((ink > 100).view(np.uint8))
        ink = ink[y : y + height, x : x + width] if width else ink
        return cv2.resize(ink, self.design.input_size, interpolation=cv2.INTER_AREA)

    def maps(self, image: np.ndarray) -> np.ndarray:
        if not self.design.layers:
            return words.directions(image)
        maps = image.astype(np.float32)[:, :, None]
        for number, layer in enumerate(self.layers):
            maps = layer(maps, first=not number)
        return maps

    def described(self, image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A word's description and its steps, before any metric."""
        maps = self.maps(image)
        if not self.design.refine:
            return words.unit(maps.transpose(2, 0, 1).ravel()), np.zeros((0, 0), np.float32)
        bands = words.in_rows(maps, _ROWS)
        whole = words.in_columns(bands, _COLUMNS, 0.6)
        return words.unit(whole.ravel()), words.in_columns(bands, STEPS, 0.8)

    def encode(self, crops: Sequence[np.ndarray]) -> Encoded:
        metric = self.metric
        shape = (STEPS, metric["step_axes"].shape[1]) if self.design.refine else (0, 0)
        vectors = np.zeros((len(crops), self.dimensions), np.float32)
        sequences = np.zeros((len(crops), *shape), np.int8)
        for row, crop in enumerate(crops):
            if not (image := self.image(words.shrunk(crop))).any():
                continue
            description, steps = self.described(image)
            description -= metric["mean"]
            if self.design.refine:
                description = description @ metric["projection"]
                steps = (steps - metric["step_mean"]) @ metric["step_axes"]
                length = np.sqrt(np.square(steps).sum(axis=1, keepdims=True) + 0.3)
                sequences[row] = np.rint(127 * steps / length)
            vectors[row] = description
        return Encoded(words.unit(vectors), sequences)

    @property
    def dimensions(self) -> int:
        return self.metric["projection" if self.design.refine else "mean"].shape[-1]

    @cached_property
    def content(self) -> bytes:
        arrays = dict(self.metric)
        for number, layer in enumerate(self.layers):
            arrays |= {f"{number}.filters": layer.filters, f"{number}.bias": layer.bias}
        singles = {name: values.astype(np.float32) for name, values in arrays.items()}
        return self.stored or arrays_bytes("features", VERSION, asdict(self.design), singles)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


def load_features(path: Path) -> Features:
    """From their file, or from a folder that holds it: an index will do."""
    path = path / FILE if path.is_dir() else path
    fields, arrays = read_arrays(path, "features", VERSION)
    try:
        design = Design(tuple(map(Layer.of, fields.pop("layers"))), **fields)
        layers = tuple(
            Learnt(layer, arrays.pop(f"{number}.filters"), arrays.pop(f"{number}.bias"))
            for number, layer in enumerate(design.layers)
        )
        features = Features(design, layers, arrays, path.read_bytes())
        features.encode([np.eye(8, dtype=np.uint8) * 90 ^ 255])  # tries whether the shapes fit
    except (KeyError, ValueError, TypeError, IndexError, AttributeError, HtrError) as error:
        raise HtrError(f"damaged: {error}", path=path) from error
    return features
