"""htr-train-ctc."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from htrkit.cli.pylaia.decode import DecodeOptions
from htrkit.cli.pylaia.groups import LoggingOptions
from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.line_settings import LineSettings
from htrkit.core.model import ModelSpec
from htrkit.core.result import Result
from htrkit.core.transcript import SPACE
from htrkit.formats.tables import read_symbols
from htrkit.nn.options import (
    Layers,
    OptimizerOptions,
    Recipe,
    SchedulerOptions,
    TrainerOptions,
    at_least,
)
from htrkit.recognize.pylaia_options import CommonOptions, DataOptions

if TYPE_CHECKING:
    from htrkit.runtime.models import Model


@dataclass(frozen=True)
class TrainOptions:
    """The run.

    Args:
        delimiters: The symbols that part words, for the WER.
        checkpoint_k: How many of the best checkpoints to keep; -1 for all.
        resume: Carry on from the last checkpoint, or from --common.checkpoint.
        pretrain: Start from the weights of --common.checkpoint, which may be a model folder.
        freeze_layers: Parts of the network that do not learn.
        early_stopping_patience: Epochs without a gain after which training stops.
        gpu_stats: Log the GPU's memory after each epoch.
        augment_training: Distort each line with a random affine map.
    """

    delimiters: list[str] = field(default_factory=lambda: [SPACE])
    checkpoint_k: int = 3
    resume: bool = False
    pretrain: bool = False
    freeze_layers: list[Layers] = field(default_factory=list)
    early_stopping_patience: int = 20
    gpu_stats: bool = False
    augment_training: bool = False

    def __post_init__(self) -> None:
        at_least(self, checkpoint_k=-1, early_stopping_patience=1)
        if self.resume and self.pretrain:
            raise HtrError("--train.resume and --train.pretrain exclude each other")


def _pretrained(common: CommonOptions, data: DataOptions, symbols: tuple[str, ...]) -> "Model":
    from htrkit.recognize.experiment import open_experiment
    from htrkit.runtime.models import SPEC, complete, load_model, named_checkpoint

    path = named_checkpoint(common.experiment, common.checkpoint) if common.checkpoint else None
    # A source elsewhere is described by its own folder, unless it is a checkpoint on its own.
    homes = [path, path.parent, path.parent.parent] if path else []
    if path and any((home / name).is_file() for home in homes for name in (SPEC, "model")):
        model = load_model(path)
    else:
        model = open_experiment(common, data)
    if (model.folder / SPEC).exists() and model.folder.resolve() == common.experiment.resolve():
        fix = f"set another --common.experiment_dirname, and --common.checkpoint {model.folder}"
        raise HtrError("fine-tuning would replace the model here", path=model.folder, fix=fix)
    try:
        return complete(model)
    except HtrError:
        count = len(model.spec.symbols)
        log.warning("the source's symbols are unknown: outputs are matched by their index")
        return replace(model, spec=replace(model.spec, symbols=(symbols + ("",) * count)[:count]))


def _one_setting(seen: Counter[LineSettings | None]) -> LineSettings | None:
    if len(seen) > 1:
        log.warning("the lines were cut in %d ways; the model records the commonest", len(seen))
    return max(seen, key=seen.__getitem__, default=None)


def train_ctc(
    syms: Path,
    img_dirs: list[Path],
    tr_txt_table: Path,
    va_txt_table: Path,
    *,
    overwrite: bool = False,
    seed: int | None = None,
    jobs: int | None = None,
    common: CommonOptions = CommonOptions(),
    data: DataOptions = DataOptions(),
    train: TrainOptions = TrainOptions(),
    optimizer: OptimizerOptions = OptimizerOptions(),
    scheduler: SchedulerOptions = SchedulerOptions(),
    trainer: TrainerOptions = TrainerOptions(),
    decode: DecodeOptions = DecodeOptions(),
    logging: LoggingOptions = LoggingOptions(),
) -> Result:
    """Train the network of htr-create-model on line images.

    The experiment's folder gets the best model, checkpoints, metrics.csv and a learning curve.
    The --decode flags are accepted, so that one config serves both commands, and ignored.

    Args:
        tr_txt_table: Training rows, `id s y m b o l s`.
        va_txt_table: Validation rows.
    """
    from htrkit.nn.devices import choose_gpus
    from htrkit.recognize.experiment import open_experiment, with_data_options
    from htrkit.runtime.models import named_checkpoint, read_spec, with_symbols
    from htrkit.training.fitting import checked, fit_and_tune
    from htrkit.training.gather import fit_stretch, gather_table
    from htrkit.training.run_folder import claim, latest_checkpoint
    from htrkit.training.store import scratch_stores

    logging.apply(common)
    choose_gpus(trainer.gpus)
    folder, start, resume = common.experiment, None, None
    spec: ModelSpec
    if train.resume:
        pattern = common.checkpoint
        resume = named_checkpoint(folder, pattern) if pattern else latest_checkpoint(folder)
        start = open_experiment(common, data, resume)
        start = replace(start, spec=(spec := with_symbols(start.spec, syms)))
    elif train.pretrain:
        start = _pretrained(common, data, symbols := read_symbols(syms))
        spec = replace(start.spec, symbols=symbols)
    elif (description := common.train_path / common.model_filename).is_file():
        spec = with_symbols(read_spec(description), syms)
    else:
        raise HtrError("no such file", path=description, fix="run htr-create-model first")
    spec = with_data_options(spec, data)
    recipe = Recipe(
        optimizer,
        trainer,
        data.batch_size,
        seed=common.seed if seed is None else seed,
        patience=train.early_stopping_patience,
        scheduler=scheduler,
        augment="affine" if train.augment_training else 0,
        monitor=common.monitor,
        checkpoints=train.checkpoint_k,
        delimiters=train.delimiters,
        frozen=train.freeze_layers,
        gpu_stats=train.gpu_stats,
        jobs=jobs,
    )
    earlier = [] if resume else claim(folder, overwrite, beside_pylaia=train.pretrain)
    if start and train.pretrain:  # the checkpoint to start from may lie among them
        earlier = [path for path in earlier if path.resolve() != start.source.resolve()]
    failures = Failures()
    with scratch_stores(folder, 2) as (lines, valid):
        seen = gather_table(tr_txt_table, img_dirs, spec, lines, failures, False, jobs)
        gather_table(va_txt_table, img_dirs, spec, valid, failures, True, jobs)
        if not resume:
            spec = (
                fit_stretch(lines, spec) if spec.recut else replace(spec, lines=_one_setting(seen))
            )
        ready = checked(lines, valid, spec)
        for path in earlier:
            path.unlink()
        figures = fit_and_tune(spec, ready, recipe, folder, start, resume)
    # Only the first process reports: another's failure would make a launcher end it.
    return Result(figures, failures=failures.messages) if figures else Result({})
