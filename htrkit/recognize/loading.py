"""Opening a model, and choosing what runs it."""

from dataclasses import replace
from pathlib import Path

from htrkit.core.errors import HtrError
from htrkit.core.line_settings import LineSettings
from htrkit.core.model import Network
from htrkit.nn.options import HardwareOptions
from htrkit.runtime.models import Model, complete, load_model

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
