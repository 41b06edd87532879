"""The segmenter's small U-Net: its shape, its input, its file, and running it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from htrkit.core.errors import HtrError
from htrkit.core.model import Weights
from htrkit.formats.arrays import arrays_bytes, read_arrays
from htrkit.runtime.integrity import CHECKSUM, check_checksum, check_weights, checksum
from htrkit.runtime.onnx_network import session
from htrkit.runtime.onnx_writer import GraphWriter

T = TypeVar("T")
VERSION, SHIPPED = 1, Path(__file__).with_name("segmenter.safetensors")
USUAL_SIZE = 26  # a page is scaled until its lines are so many pixels apart
BAND_RISE = 0.12  # from the baseline to the middle of a line's band, in sizes
STRIDE = 32
_WIDTHS = (32, 48, 64, 64)


class Maps(NamedTuple):
    """What the network says of a page, at half its resolution. All but `size` are probabilities."""

    band: np.ndarray  # the body of a line's letters
    end: np.ndarray  # just beyond a line's end
    gap: np.ndarray  # within a band, the space between two words
    text: np.ndarray  # anywhere in a line, however large or small
    size: np.ndarray  # there, the log of the line's size over USUAL_SIZE


class Conv(NamedTuple):
    name: str
    inputs: int
    outputs: int
    kernel: int = 3
    stride: int = 1
    relu: bool = True


def unet(x: T, conv: Callable[[Conv, T], T], add: Callable[[T, T], T], up: Callable[[T], T]) -> T:
    """The network on any backend. Each four outputs are a 2 x 2 block of one of the maps."""
    x, width, skips = conv(Conv("stem", 1, 16, 5, 2), x), 16, []
    for level, wider in enumerate(_WIDTHS):
        x, width = conv(Conv(f"down{level}", width, wider, stride=2), x), wider
        for step in range(1 + level // 2):
            x = add(x, conv(Conv(f"mix{level}_{step}", width, width), x))
        skips.append(x)
    for level in reversed(range(len(_WIDTHS) - 1)):
        below, width = Conv(f"lift{level}", width, _WIDTHS[level], 1, relu=False), _WIDTHS[level]
        x = conv(Conv(f"up{level}", width, width), add(skips[level], up(conv(below, x))))
    return conv(Conv("linear", width, 4 * len(Maps._fields), 1, relu=False), x)


def layers() -> list[Conv]:
    found: list[Conv] = []
    unet(None, lambda layer, _: found.append(layer), lambda a, b: None, lambda x: None)
    return found


def read_weights(path: Path) -> Weights:
    fields, weights = read_arrays(path, "segmenter", VERSION)
    check_checksum(weights, fields.get(CHECKSUM), path)
    for name, inputs, outputs, kernel, *_ in layers():
        shapes = {f"{name}.weight": (outputs, inputs, kernel, kernel), f"{name}.bias": (outputs,)}
        if any(np.shape(weights.get(key, 0)) != shape for key, shape in shapes.items()):
            raise HtrError(f"damaged: its layer {name!r} does not fit", path=path)
    weights = {name: values.astype(np.float32) for name, values in weights.items()}
    check_weights(weights, path)
    return weights


def weights_bytes(weights: Weights) -> bytes:
    halves = {name: values.astype(np.float16) for name, values in weights.items()}
    return arrays_bytes("segmenter", VERSION, {CHECKSUM: checksum(halves)}, halves)


class LineNetwork:
    """Threads may share one."""

    def __init__(self, weights: Weights) -> None:
        node = GraphWriter()

        def conv(layer: Conv, x: str) -> str:
            arrays = (weights[f"{layer.name}.{part}"] for part in ("weight", "bias"))
            x = node("Conv", x, *arrays, strides=[layer.stride] * 2, pads=[layer.kernel // 2] * 4)
            return node("Relu", x) if layer.relu else x

        def up(x: str) -> str:
            nearest = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
            return node("Resize", x, "", np.array([1, 1, 2, 2], np.float32), **nearest)

        ink = node.input("ink", "float32", [1, 1, "height", "width"])
        blocks = unet(ink, conv, lambda a, b: node("Add", a, b), up)
        self._session = session(node.finish(node("DepthToSpace", blocks, blocksize=2, mode="CRD")))

    def __call__(self, ink: np.ndarray) -> Maps:
        """`ink` is the page's `darkness`."""
        height, width = ink.shape
        padded = cv2.copyMakeBorder(ink, 0, -height % STRIDE, 0, -width % STRIDE, 0)
        outputs = self._session.run(None, {"ink": as_input(padded)[None, None]})[0][0]
        *logits, size = outputs[:, : (height + 1) // 2, : (width + 1) // 2]
        band, end, gap, text = (1 / (1 + cv2.exp(-each.clip(-20, 20))) for each in logits)
        return Maps(band, end, gap, text, size)


def as_input(ink: np.ndarray) -> np.ndarray:
    return ink * np.float32(1 / 64)
