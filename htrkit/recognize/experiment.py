"""The model that PyLaia's flags point to."""

from dataclasses import replace
from pathlib import Path

from htrkit.core.errors import HtrError
from htrkit.core.model import ModelSpec
from htrkit.recognize.pylaia_options import CommonOptions, DataOptions
from htrkit.runtime.models import Model, load_model, named_checkpoint


def with_data_options(spec: ModelSpec, data: DataOptions) -> ModelSpec:
    if data.color_mode not in (None, spec.color_mode):
        cause = f"the network takes colour mode {spec.color_mode}, not {data.color_mode}"
        raise HtrError(cause, fix="match --data.color_mode and --crnn.num_input_channels")
    if data.reading_order is None:
        return spec
    return replace(spec, right_to_left=data.reading_order == "RTL", mixed_directions=False)


def open_experiment(
    common: CommonOptions, data: DataOptions, checkpoint: Path | None = None
) -> Model:
    """The model that PyLaia's flags point to."""
    if checkpoint is None and common.checkpoint:
        checkpoint = named_checkpoint(common.experiment, common.checkpoint)
    model = load_model(
        common.train_path,
        filename=common.model_filename,
        experiment=common.experiment_dirname,
        checkpoint=checkpoint,
        monitor=common.monitor,
    )
    return replace(model, spec=with_data_options(model.spec, data))
