"""htr-dataset-validate."""

from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.result import Result
from htrkit.recognize.pylaia_options import CommonOptions, DataOptions, LoggingOptions
from htrkit.training.table_options import TrainOptions


def dataset_validate(
    syms: Path,
    img_dirs: list[Path],
    tr_txt_table: Path,
    va_txt_table: Path,
    te_txt_table: Path | None = None,
    *,
    fixed_input_height: int = 0,
    statistics_output: Path | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    common: CommonOptions = CommonOptions(),
    data: DataOptions = DataOptions(),
    train: TrainOptions = TrainOptions(),
    logging: LoggingOptions = LoggingOptions(),
) -> Result:
    """Check tables and their images as training does, and print their statistics.

    Widths are checked against the network in --common.train_path, or else PyLaia's default one.

    Args:
        tr_txt_table: Training rows, `id s y m b o l s`.
        va_txt_table: Validation rows.
        te_txt_table: Test rows.
        fixed_input_height: The height that every image must have; 0 for any.
        statistics_output: A Markdown file for the statistics, in --common.train_path.
    """
    from htrkit.training import table_checks as checks

    logging.apply(common)
    spec, failures = checks.network_to_check_for(syms, common, data), Failures()
    tables = {"train": tr_txt_table, "valid": va_txt_table, "test": te_txt_table}
    figures = checks.check_tables(tables, img_dirs, spec, fixed_input_height, failures, jobs)
    if statistics_output:
        checks.write_statistics(common.train_path / statistics_output, figures, overwrite)
    return Result(figures, checks.as_markdown(figures), failures.messages)
