"""htr-dataset-validate."""

import tempfile
from pathlib import Path

from htrkit.cli.pylaia.groups import LoggingOptions
from htrkit.cli.pylaia.train_ctc import TrainOptions
from htrkit.core.crnn_options import CrnnOptions
from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import refuse_foreign, write_lines
from htrkit.core.model import ModelSpec
from htrkit.core.result import Result
from htrkit.formats.tables import read_symbols
from htrkit.recognize.pylaia_options import CommonOptions, DataOptions

_TITLE = "# Dataset statistics"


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
    from htrkit.recognize.experiment import with_data_options
    from htrkit.runtime.models import read_spec, with_symbols
    from htrkit.training.gather import fit_stretch, gather_table, learnable
    from htrkit.training.store import scratch_stores

    logging.apply(common)
    if (description := common.train_path / common.model_filename).is_file():
        spec = with_data_options(with_symbols(read_spec(description), syms), data)
    else:
        log.info("there is no %s: a frame is taken to be 8 pixels wide", description)
        spec = ModelSpec(CrnnOptions().architecture("avgpool-16"), read_symbols(syms))
    tables = {"train": tr_txt_table, "valid": va_txt_table, "test": te_txt_table}
    failures, figures = Failures(), {}
    with tempfile.TemporaryDirectory() as folder, scratch_stores(Path(folder), 3) as stores:
        for (name, table), store in zip(tables.items(), stores, strict=True):
            if table is None:
                continue
            gather_table(table, img_dirs, spec, store, failures, name != "train", jobs, False)
            if not len(store):
                failures.add(HtrError("has no usable line", path=table))
                continue
            if name == "train":
                failures.add(*learnable(store, fit_stretch(store, spec))[1])
            heights, widths, lengths, _ = store.sizes().T
            for index in (heights != fixed_input_height).nonzero()[0] if fixed_input_height else ():
                cause = f"{store[index].key}: is {heights[index]} high, not {fixed_input_height}"
                failures.add(HtrError(cause, path=table))
            ranges = {"height": heights, "width": widths, "symbols": lengths}
            figures[name] = {"lines": len(store), "alphabet": len(store.alphabet)} | {
                what: [int(values.min()), round(values.mean()), int(values.max())]
                for what, values in ranges.items()
            }
    rows = ["| table | lines | alphabet | height | width | symbols in a line |", "|---" * 6 + "|"]
    for name, own in figures.items():
        cells = (
            v if isinstance(v, int) else "{0} to {2}, mean {1}".format(*v) for v in own.values()
        )
        rows.append(f"| {name} | {' | '.join(map(str, cells))} |")
    if statistics_output:
        refuse_foreign(path := common.train_path / statistics_output, _TITLE.encode(), overwrite)
        write_lines(path, [_TITLE, "", *rows])
    return Result(figures, "\n".join(rows), failures.messages)
