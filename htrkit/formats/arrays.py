"""Our own stored files: JSON with a kind and a version, alone or with arrays in safetensors."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from htrkit.core.errors import HtrError, refuse_newer
from htrkit.core.files import naming


def arrays_bytes(
    kind: str, version: int, fields: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> bytes:
    header = json.dumps({"kind": kind, "version": version, **fields})
    packed = {name: np.ascontiguousarray(values) for name, values in arrays.items()}
    return safetensors.numpy.save(packed, {"htrkit": header})


def _checked_fields(text: str | bytes, path: Path, kind: str, version: int) -> dict[str, Any]:
    """The JSON object of one of our files, which must be of this kind and no newer."""
    try:
        fields = dict(json.loads(text))
        refuse_newer(kind, int(fields.pop("version")), version, path)
        its_kind = fields.pop("kind")
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
        raise HtrError(f"not an htrkit {kind} file", path=path) from error
    if its_kind != kind:
        raise HtrError(f"is a {its_kind} file, not a {kind} file", path=path)
    return fields


def read_fields(path: Path, kind: str, version: int) -> dict[str, Any]:
    with naming(path):
        return _checked_fields(path.read_bytes(), path, kind, version)


def read_safetensors(path: Path) -> tuple[dict[str, str], dict[str, np.ndarray]]:
    """Its metadata and its arrays."""
    try:
        with naming(path), open(path, "rb"), safetensors.safe_open(path, "numpy") as file:
            return file.metadata() or {}, {n: file.get_tensor(n) for n in file.keys()}  # noqa: SIM118
    except (safetensors.SafetensorError, TypeError) as error:
        raise HtrError(f"damaged, or not a safetensors file: {error}", path=path) from error


def read_arrays(
    path: Path, kind: str, version: int
) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    metadata, arrays = read_safetensors(path)
    return _checked_fields(metadata.get("htrkit", ""), path, kind, version), arrays
