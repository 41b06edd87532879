"""htr-create-model."""

from pathlib import Path

from htrkit.core.crnn_options import CrnnOptions
from htrkit.core.errors import log
from htrkit.core.files import write_new
from htrkit.core.result import Result
from htrkit.formats.tables import read_symbols
from htrkit.recognize.pylaia_options import CommonOptions, LoggingOptions
from htrkit.training.presets import POOLING, PresetName, count_parameters, described_network


def create_model(
    syms: Path,
    *,
    preset: PresetName | None = None,
    fixed_input_height: int = 0,
    adaptive_pooling: str = POOLING,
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
    spec = described_network(symbols, preset, crnn, fixed_input_height, adaptive_pooling)
    parameters = count_parameters(spec)
    if save_model:
        write_new(common.train_path / common.model_filename, spec_bytes(spec), overwrite)
    log.info("the network has %s parameters and %d outputs", f"{parameters:,}", len(symbols))
    return Result({"parameters": parameters, "symbols": len(symbols)})
