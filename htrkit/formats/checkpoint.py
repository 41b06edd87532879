"""Reading torch's zip files as plain data, without torch and without running anything in them.

A pickle can only act through the names that it looks up. Here a handful of names rebuild arrays
and numbers, and every other name gives an inert placeholder.
"""

import math
import pickle
import zipfile
from collections import OrderedDict
from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.errors import HtrError, cause_of
from htrkit.core.files import naming

_DTYPES = {
    "FloatStorage": "<f4", "DoubleStorage": "<f8", "HalfStorage": "<f2", "LongStorage": "<i8",
    "IntStorage": "<i4", "ByteStorage": "u1", "BoolStorage": "?",
}  # fmt: skip
MAX_CHECKPOINT_BYTES = 8_000_000_000


class Placeholder:
    """Stands for any class or function that a file names, and for whatever it would have made."""

    def __init__(self, *arguments: object, **options: object) -> None:
        pass

    def __setstate__(self, state: object) -> None:
        pass

    def __setitem__(self, key: object, value: object) -> None:
        pass

    def append(self, item: object) -> None:
        pass


def _tensor(
    storage: np.ndarray, offset: int, shape: tuple[int, ...], strides: tuple[int, ...], *_: object
) -> np.ndarray:
    if min((offset, *strides)) < 0 or math.prod(shape) > storage.size:
        raise ValueError("a tensor is larger than its storage")
    step = storage.itemsize  # NumPy refuses a view that reaches past the buffer
    return np.ndarray(shape, storage.dtype, storage, offset * step, [s * step for s in strides])


class _DataOnly(pickle.Unpickler):
    def __init__(self, archive: zipfile.ZipFile) -> None:
        (name,) = (n for n in archive.namelist() if n.endswith("/data.pkl"))
        super().__init__(archive.open(name))
        self._archive, self._folder = archive, name.removesuffix(".pkl")
        self._storages: dict[str, np.ndarray] = {}

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("collections", "OrderedDict"):
            return OrderedDict
        if (module, name) == ("torch._utils", "_rebuild_tensor_v2"):
            return lambda *arguments: _tensor(*arguments)  # a pickle can set attributes on this
        if module == "jsonargparse.typing":  # numbers with a checked range
            return type(name, (int if "Int" in name else float,), {})
        return type(name, (Placeholder,), {})

    def persistent_load(self, reference: Any) -> np.ndarray:
        _, kind, key, *_ = reference
        if key not in self._storages:
            content = self._archive.read(f"{self._folder}/{key}")
            self._storages[key] = np.frombuffer(content, _DTYPES[kind.__name__])
        return self._storages[key]


def read_checkpoint(path: Path) -> dict[Any, Any]:
    """The dictionary in a file from `torch.save`, with arrays for tensors."""
    with naming(path), open(path, "rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            if sum(entry.file_size for entry in archive.infolist()) > MAX_CHECKPOINT_BYTES:
                raise ValueError(f"over the limit of {MAX_CHECKPOINT_BYTES // 10**9} GB")
            content = _DataOnly(archive).load()
        except Exception as error:  # a damaged pickle can raise nearly anything
            raise HtrError(f"not a whole torch zip file: {cause_of(error)}", path=path) from error
    if not isinstance(content, dict):
        raise HtrError("holds no model or weights", path=path)
    return content
