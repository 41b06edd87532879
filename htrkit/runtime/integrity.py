"""Telling damaged weights from whole ones: a damaged network reads fluent nonsense."""

import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import safetensors.numpy

from htrkit.core.errors import HtrError
from htrkit.formats.arrays import read_safetensors

CHECKSUM = "crc32"
# Far above what training gives, and far below nearly half of all random floats.
_LARGEST_WEIGHT, _LARGEST_VARIANCE = 1e4, 1e12


def damaged(cause: str, path: Path) -> HtrError:
    return HtrError(f"damaged: {cause}", path=path, fix="copy it again, or train again")


def checksum(arrays: Mapping[str, np.ndarray]) -> str:
    value = 0
    for name in sorted(arrays):
        value = zlib.crc32(np.ascontiguousarray(arrays[name]).data, value)
    return f"{value:08x}"


def check_checksum(arrays: Mapping[str, np.ndarray], stored: object, path: Path) -> None:
    """The files of 0.3.0 have none."""
    if stored is not None and stored != checksum(arrays):
        raise damaged("its content does not match its checksum", path)


def with_checksum(arrays: Mapping[str, np.ndarray]) -> bytes:
    """A safetensors file that carries its own checksum, so that the two are never out of step."""
    return safetensors.numpy.save(dict(arrays), {CHECKSUM: checksum(arrays)})


def read_checked(path: Path) -> dict[str, np.ndarray]:
    metadata, arrays = read_safetensors(path)
    check_checksum(arrays, metadata.get(CHECKSUM), path)
    return arrays


def check_weights(weights: Mapping[str, np.ndarray], path: Path) -> None:
    """Refuse numbers that no training gives, which shows damage in a file with no checksum."""
    for name, values in weights.items():
        lowest, highest = -_LARGEST_WEIGHT, _LARGEST_WEIGHT
        if name.endswith("running_var"):
            lowest, highest = 0, _LARGEST_VARIANCE
        elif name.endswith("running_mean"):
            lowest, highest = -(_LARGEST_VARIANCE**0.5), _LARGEST_VARIANCE**0.5
        if not (lowest <= values.min(initial=0) and values.max(initial=0) <= highest):
            raise damaged(f"{name} holds numbers that no training gives", path)


def check_output(logits: np.ndarray) -> np.ndarray:
    if not np.isfinite(logits).all():
        fix = "copy the model again; on a GPU, try --precision 32"
        raise HtrError("the network's output is not a number: the model may be damaged", fix=fix)
    return logits
