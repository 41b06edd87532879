"""htr-create-model."""

import math
from pathlib import Path

from htrkit.cli.pylaia.groups import LoggingOptions
from htrkit.core.crnn_options import CrnnOptions
from htrkit.core.errors import HtrError, log
from htrkit.core.files import write_new
from htrkit.core.model import ModelSpec
from htrkit.core.result import Result
from htrkit.formats.tables import read_symbols
from htrkit.recognize.pylaia_options import CommonOptions
from htrkit.training.presets import PRESETS, PresetName

_POOLING = "avgpool-16"


def create_model(
    syms: Path,
    *,
    preset: PresetName | None = None,
    fixed_input_height: int = 0,
    adaptive_pooling: str = _POOLING,
    save_model: bool = True,
    overwrite: bool = False,
    common: CommonOptions = CommonOptions(),
    crnn: CrnnOptions = CrnnOptions(),
    logging: LoggingOptions = LoggingOptions(),
) -> Result:
    """Describe a network, for htr-train-ctc to train.

    Args:
        preset: A ready-made network, instead of the --crnn flags.
        fixed_input_height: The height of every line, instead of adaptive pooling; 0 for any.
        adaptive_pooling: avgpool-N or maxpool-N: how each column is brought to N rows.
        save_model: False only prints the network's size.
    """
    from htrkit.runtime.models import spec_bytes

    logging.apply(common)
    symbols = read_symbols(syms)
    if preset is None:
        network = crnn.architecture(adaptive_pooling, fixed_input_height)
        spec = ModelSpec(network, symbols, height=fixed_input_height)
    elif (crnn, fixed_input_height, adaptive_pooling) != (CrnnOptions(), 0, _POOLING):
        raise HtrError("a preset is a whole network", fix="give either --preset or the other flags")
    else:
        spec = PRESETS[preset].spec(symbols)
    shapes = spec.architecture.shapes(len(symbols))
    parameters = sum(math.prod(shape) for name, shape in shapes.items() if "running" not in name)
    if save_model:
        write_new(common.train_path / common.model_filename, spec_bytes(spec), overwrite)
    log.info("the network has %s parameters and %d outputs", f"{parameters:,}", len(symbols))
    return Result({"parameters": parameters, "symbols": len(symbols)})
