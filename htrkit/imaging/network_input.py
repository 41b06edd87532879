"""From a line's image to what the network sees, in training and in reading alike."""

import cv2
import numpy as np

from htrkit.core.crop import Crop
from htrkit.core.errors import HtrError
from htrkit.core.line_settings import LineSettings
from htrkit.core.model import ModelSpec
from htrkit.core.page import Line, rectangle
from htrkit.imaging.files import check_line_size
from htrkit.imaging.lines import cut_lines, spare_resolution
from htrkit.imaging.scans import Scan


def scaled_size(shape: tuple[int, ...], spec: ModelSpec) -> tuple[int, int]:
    """The height and width, along the reading direction, that an image of `shape` is given."""
    network = spec.architecture
    height, width = shape[1::-1] if network.vertical else shape[:2]
    fits = not spec.height or network.output(height, axis=0) == network.rows
    scale = 1 if fits else spec.height / height
    height, width = round(height * scale), max(round(width * scale * spec.stretch), 1)
    check_line_size(width, height)
    return height, width


def to_ink(image: np.ndarray, spec: ModelSpec) -> np.ndarray:
    """uint8 `[H, W, C]` with 0 for paper, large enough to give at least one frame."""
    network = spec.architecture
    size = scaled_size(image.shape, spec)
    ink = 255 - (image.swapaxes(0, 1) if network.vertical else image)
    if size != ink.shape[:2]:
        shrinks = size[1] < ink.shape[1]
        method = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
        ink = cv2.resize(np.ascontiguousarray(ink), size[::-1], interpolation=method)
    ink = ink.reshape(*size, -1)
    if ink.shape[2] == 1 < network.channels:
        ink = ink.repeat(min(network.channels, 3), axis=2)
    lacks = [max(network.smallest(1, axis) - size[axis], 0) for axis in (0, 1)]
    padding = [(lack // 2, lack - lack // 2) for lack in lacks]
    padding.append((0, network.channels - ink.shape[2]))  # opaque, if the network takes alpha
    return np.pad(ink, padding) if np.any(padding) else ink


def ready_cut(image: np.ndarray, cut_with: LineSettings | None, spec: ModelSpec) -> Crop:
    """A line from a file, normalised if the model expects that and it has not been done."""
    if not spec.recut or spec.lines is None or cut_with == spec.lines:
        return Crop.whole(image)
    line = Line("", rectangle(0, 0, image.shape[1], image.shape[0]))
    scan = Scan.of(image, spare_resolution(min(image.shape[:2]), spec.lines))
    (crop,) = cut_lines(scan, [line], spec.lines)
    if isinstance(crop, HtrError):
        raise crop
    return crop
