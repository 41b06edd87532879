"""Training's checks of tables and their images, alone: what `htr-dataset-validate` does."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.crnn_options import CrnnOptions
from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import refuse_foreign, write_lines
from htrkit.core.model import ModelSpec
from htrkit.formats.tables import read_symbols
from htrkit.recognize.experiment import with_data_options
from htrkit.recognize.pylaia_options import CommonOptions, DataOptions
from htrkit.runtime.models import read_spec, with_symbols
from htrkit.training.gather import fit_stretch, gather_table, learnable
from htrkit.training.store import LineStore, scratch_stores

Statistics = dict[str, dict[str, Any]]
_TITLE = "# Dataset statistics"


def network_to_check_for(syms: Path, common: CommonOptions, data: DataOptions) -> ModelSpec:
    description = common.train_path / common.model_filename
    if description.is_file():
        return with_data_options(with_symbols(read_spec(description), syms), data)
    log.info("there is no %s: a frame is taken to be 8 pixels wide", description)
    return ModelSpec(CrnnOptions().architecture("avgpool-16"), read_symbols(syms))


def _statistics(store: LineStore) -> dict[str, Any]:
    heights, widths, lengths, _ = store.sizes().T
    ranges = {"height": heights, "width": widths, "symbols": lengths}
    return {"lines": len(store), "alphabet": len(store.alphabet)} | {
        what: [int(values.min()), round(values.mean()), int(values.max())]
        for what, values in ranges.items()
    }


def check_tables(
    tables: Mapping[str, Path | None],
    folders: Sequence[Path],
    spec: ModelSpec,
    height: int,
    failures: Failures,
    jobs: int | None,
) -> Statistics:
    """The table named `train` must also be fit to learn from. A `height` of 0 allows any."""
    found = {}
    with (
        tempfile.TemporaryDirectory() as scratch,
        scratch_stores(Path(scratch), len(tables)) as stores,
    ):
        for (name, table), store in zip(tables.items(), stores, strict=True):
            if table is None:
                continue
            gather_table(table, folders, spec, store, failures, name != "train", jobs, False)
            if not len(store):
                failures.add(HtrError("has no usable line", path=table))
                continue
            if name == "train":
                failures.add(*learnable(store, fit_stretch(store, spec))[1])
            heights = store.sizes()[:, 0]
            for index in np.flatnonzero(heights != height).tolist() if height else ():
                cause = f"{store[index].key}: is {heights[index]} high, not {height}"
                failures.add(HtrError(cause, path=table))
            found[name] = _statistics(store)
    return found


def as_markdown(statistics: Statistics) -> str:
    rows = ["| table | lines | alphabet | height | width | symbols in a line |", "|---" * 6 + "|"]
    for name, figures in statistics.items():
        cells = [
            str(value) if isinstance(value, int) else "{0} to {2}, mean {1}".format(*value)
            for value in figures.values()
        ]
        rows.append(f"| {name} | {' | '.join(cells)} |")
    return "\n".join(rows)


def write_statistics(path: Path, statistics: Statistics, overwrite: bool) -> None:
    refuse_foreign(path, _TITLE.encode(), overwrite)
    write_lines(path, [_TITLE, "", as_markdown(statistics)])
