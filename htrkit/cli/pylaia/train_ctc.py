"""htr-train-ctc."""

from pathlib import Path

from htrkit.cli.pylaia.decode import DecodeOptions
from htrkit.core.errors import Failures
from htrkit.core.result import Result
from htrkit.nn.options import OptimizerOptions, SchedulerOptions, TrainerOptions
from htrkit.recognize.pylaia_options import CommonOptions, DataOptions, LoggingOptions
from htrkit.training.table_options import TableOptions, TrainOptions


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
    from htrkit.training.tables import train_on_tables

    logging.apply(common)
    options = TableOptions(common, data, train, optimizer, scheduler, trainer, seed)
    failures, tables = Failures(), (tr_txt_table, va_txt_table)
    figures = train_on_tables(syms, img_dirs, tables, options, failures, overwrite, jobs)
    # Only the first process reports: another's failure would make a launcher end it.
    return Result(figures, failures=failures.messages) if figures else Result({})
