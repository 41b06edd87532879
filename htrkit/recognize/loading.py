"""Opening a model, and choosing what runs it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from htrkit.core.crop import Crop
from htrkit.core.errors import HtrError
from htrkit.core.line_settings import LineSettings
from htrkit.core.model import ModelSpec, Network
from htrkit.core.progress import track
from htrkit.formats.tables import read_list
from htrkit.imaging.files import ImageFinder, read_line_image
from htrkit.imaging.network_input import ready_cut, to_ink
from htrkit.nn.options import HardwareOptions
from htrkit.parallel import catching, chunked, parallel_map
from htrkit.recognize.pages import PageReader
from htrkit.runtime.models import Model, complete, load_model

T = TypeVar("T")
PYLAIA_LINE_HEIGHT = 128


def open_network(model: Model, hardware: HardwareOptions) -> Network:
    """onnxruntime on the CPU; torch is imported only for a GPU."""
    precision = hardware.precision
    if not hardware.gpus:
        from htrkit.runtime.onnx_network import OnnxNetwork

        int8 = precision == "int8" or (precision == "auto" and model.spec.int8)
        return OnnxNetwork(model.spec.architecture, model.weights, int8)
    import torch

    from htrkit.nn.devices import choose_gpus
    from htrkit.nn.network import TorchNetwork

    devices = [f"cuda:{gpu}" for gpu in choose_gpus(hardware.gpus, hardware.auto_select_gpus)]
    dtypes: dict[object, torch.dtype] = {16: torch.float16, "bf16": torch.bfloat16}
    return TorchNetwork(model, devices, dtypes.get(precision, torch.float32))


def open_reader(model: Model, hardware: HardwareOptions) -> PageReader:
    return PageReader(model.spec, open_network(model, hardware))


def open_for_pages(folder: Path, symbols: Path | None, line_height: int | None) -> Model:
    """A model that knows its symbols, and how to cut lines."""
    model = complete(load_model(folder), symbols)
    spec = model.spec
    if spec.lines and line_height not in (None, spec.lines.line_height):
        cause = f"was trained on lines of height {spec.lines.line_height}, not {line_height}"
        raise HtrError(cause, path=folder, fix="leave out --line_height")
    plain = LineSettings.plain(line_height or spec.height or PYLAIA_LINE_HEIGHT)
    if spec.architecture.vertical:  # its lines' height is their length
        plain = replace(plain, line_height=0)
    return replace(model, spec=replace(spec, lines=spec.lines or plain))


def map_line_images(
    finish: Callable[[str, Crop, tuple[int, ...], np.ndarray], T],
    img_list: Path,
    folders: Sequence[Path],
    spec: ModelSpec,
    network: Network,
    jobs: int | None,
) -> Iterator[T | HtrError]:
    """Stream `finish(id, crop, the file's shape, logits)` for a list's lines, in its order."""
    finder = ImageFinder()

    def load(key: str) -> tuple[str, Crop, tuple[int, ...], np.ndarray]:
        path = finder.line(key, folders)
        pixels, settings = read_line_image(path, spec.color_mode)
        try:
            crop = ready_cut(pixels, settings, spec)
            return key, crop, pixels.shape, to_ink(crop.image, spec)
        except HtrError as error:
            raise HtrError(str(error), path=path) from error

    def read(keys: list[str]) -> list[T | HtrError]:
        loaded = list(map(catching(load), keys))
        outputs = iter(network([line[3] for line in loaded if not isinstance(line, HtrError)]))
        return [x if isinstance(x, HtrError) else finish(*x[:3], next(outputs)) for x in loaded]

    chunks = chunked(read_list(img_list), network.batch_size)
    batches = parallel_map(read, chunks, jobs, forked=not network.on_gpu)
    # A pipe can be read only once.
    total = sum(1 for _ in read_list(img_list)) if img_list.is_file() else None
    return track((result for batch in batches for result in batch), "Reading", total)
