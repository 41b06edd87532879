"""PyLaia's `model` files and checkpoints."""

import math
import re
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.architecture import Architecture
from htrkit.core.crnn_options import CrnnOptions
from htrkit.core.errors import HtrError
from htrkit.core.model import Weights
from htrkit.formats.checkpoint import read_checkpoint


def _named(value: Any) -> Any:
    """Activations and RNNs are stored as classes."""
    if isinstance(value, list | tuple):
        return [_named(item) for item in value]
    return value.__name__ if isinstance(value, type) else value


def read_architecture(path: Path) -> tuple[Architecture, int]:
    """The network in a `model` file, and its number of outputs."""
    content = read_checkpoint(path)
    if content.get("name") != "LaiaCRNN":
        raise HtrError("not a LaiaCRNN model file", path=path)
    try:
        given = content["kwargs"]
        crnn = {f.name: _named(given[f.name]) for f in fields(CrnnOptions) if f.name in given}
        network = CrnnOptions(**crnn).architecture(given["image_sequencer"])
        return network, int(given["num_output_labels"])
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError, HtrError) as error:
        raise HtrError(f"cannot read its network: {error}", path=path) from error


def read_weights(path: Path, network: Architecture) -> Weights:
    """The weights in a checkpoint, PyLaia's or ours, under the names that we use."""
    content = read_checkpoint(path)
    state = content.get("state_dict", content)
    if isinstance(engine := content.get("tr_engine"), dict):
        state = engine.get("model")
    weights = {}
    for key, value in state.items() if isinstance(state, dict) else ():
        if isinstance(value, np.ndarray) and value.dtype.kind == "f":
            name = re.sub(
                r"^rnn\.([a-z_]+)_l(\d+)", r"rnn.\2.\1_l0", str(key).removeprefix("model.")
            )
            if value.ndim == 4 and network.vertical and "htrkit" not in content:
                value = value.swapaxes(2, 3)  # we transpose the image instead
            weights[name] = np.ascontiguousarray(value, np.float32)
    return weights


def stored_rank(path: Path) -> tuple[float, int]:
    """A checkpoint's recorded score and epoch. Of two with one score, the earlier earned it."""
    content = read_checkpoint(path)
    callbacks, epoch = content.get("callbacks"), content.get("epoch")
    states = callbacks.values() if isinstance(callbacks, dict) else ()
    scores = [state.get("current_score") for state in states if isinstance(state, dict)]
    numbers = [
        s for s in scores if isinstance(s, np.ndarray | float) and np.ndim(s) == 0 and s >= 0
    ]
    return float(min(numbers, default=math.inf)), epoch if isinstance(epoch, int) else 0
