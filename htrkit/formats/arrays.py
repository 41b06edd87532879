"""Named arrays with a kind, a version and some JSON, in one safetensors file."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from htrkit.core.errors import HtrError
from htrkit.core.files import naming


def arrays_bytes(
    kind: str, version: int, fields: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> bytes:
    header = json.dumps({"kind": kind, "version": version, **fields})
    packed = {name: np.ascontiguousarray(values) for name, values in arrays.items()}
    return safetensors.numpy.save(packed, {"htrkit": header})


def checked_fields(text: str | bytes, path: Path, kind: str, version: int) -> dict[str, Any]:
    """The JSON object of one of our files, which must be of this kind and no newer."""
    try:
        fields = dict(json.loads(text))
        its_kind, its_version = fields.pop("kind"), int(fields.pop("version"))
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise HtrError(f"not an htrkit {kind} file", path=path) from error
    if its_kind != kind:
        raise HtrError(f"is a {its_kind} file, not a {kind} file", path=path)
    if its_version > version:
        raise HtrError(f"has {kind} format version {its_version}", path=path, fix="upgrade htrkit")
    return fields


def read_arrays(
    path: Path, kind: str, version: int
) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    try:
        with naming(path), open(path, "rb"), safetensors.safe_open(path, "numpy") as file:
            fields = checked_fields((file.metadata() or {}).get("htrkit", ""), path, kind, version)
            return fields, {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (safetensors.SafetensorError, TypeError) as error:
        raise HtrError(f"damaged, or not a {kind} file: {error}", path=path) from error
