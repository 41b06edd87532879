"""From PyLaia's tables of line images to a tuned model: what `htr-train-ctc` does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.line_settings import LineSettings
from htrkit.core.model import ModelSpec
from htrkit.formats.checkpoint import read_checkpoint
from htrkit.formats.tables import page_of, read_symbols
from htrkit.nn.devices import choose_gpus
from htrkit.parallel import process_rank
from htrkit.recognize.experiment import open_experiment, with_data_options
from htrkit.runtime import models
from htrkit.runtime.models import SPEC, Model
from htrkit.training import ancestry
from htrkit.training.calibration import cautious_calibration
from htrkit.training.fitting import Run, checked, fit_and_tune
from htrkit.training.gather import fit_stretch, gather_table
from htrkit.training.output import Output, claimed
from htrkit.training.record import LINE, History, Record, load_history
from htrkit.training.run_folder import latest_checkpoint
from htrkit.training.settings import load_settings, resumed, save_settings
from htrkit.training.store import LineStore, scratch_stores
from htrkit.training.table_options import TableOptions

_COMMAND = "htr-train-ctc"
# What a resumed run keeps. Where its files are, and its hardware, are said anew each time.
_KEPT = {
    "common": ("seed", "monitor"),
    "data": ("batch_size",),
    "train": (
        *("delimiters", "checkpoint_k", "freeze_layers"),
        *("early_stopping_patience", "augment_training"),
    ),
    "trainer": ("accumulate_grad_batches", "gradient_clip_val", "precision", "tensorboard"),
}


def _with_known_symbols(parent: Model, symbols: tuple[str, ...]) -> Model:
    try:
        return models.complete(parent)
    except HtrError:
        count = len(parent.spec.symbols)
        log.warning("the source's symbols are unknown: outputs are matched by their index")
        return replace(parent, spec=replace(parent.spec, symbols=(symbols + ("",) * count)[:count]))


def _pretrained(options: TableOptions, symbols: tuple[str, ...]) -> Model:
    common, path = options.common, None
    if common.checkpoint:
        path = models.named_checkpoint(common.experiment, common.checkpoint)
    # A source elsewhere is described by its own folder, unless it is a checkpoint on its own.
    homes = [path, path.parent, path.parent.parent] if path else []
    if path and any((home / name).is_file() for home in homes for name in (SPEC, "model")):
        model = models.load_model(path)
    else:
        model = open_experiment(common, options.data)
    if (model.folder / SPEC).exists() and model.folder.resolve() == common.experiment.resolve():
        fix = f"set another --common.experiment_dirname, and --common.checkpoint {model.folder}"
        raise HtrError("fine-tuning would replace the model here", path=model.folder, fix=fix)
    return _with_known_symbols(model, symbols)


def _reopened(folder: Path, file: Path, filename: str, symbols: tuple[str, ...]) -> Model | None:
    """The parent of a run that is resumed."""
    checkpoint = None if file.name == models.WEIGHTS else file
    try:
        parent = models.load_model(folder, filename=filename, experiment=".", checkpoint=checkpoint)
    except HtrError as error:
        log.warning("the run cannot be compared with the model that it started from: %s", error)
        return None
    return _with_known_symbols(parent, symbols)


def _resumed_options(given: TableOptions, stored: dict[str, Any], epoch: int) -> TableOptions:
    """`stored` is what the run saved, or else the flags that 0.3.0 noted."""
    kept = stored | {
        group: {name: value for name, value in stored[group].items() if name in names}
        for group, names in _KEPT.items()
        if group in stored
    }
    options = resumed(given, kept, TableOptions())
    left = (stored.get("last_epoch") or 0) - epoch
    if left > 0 and options.trainer.max_epochs is None:
        return replace(options, trainer=replace(options.trainer, max_epochs=left))
    return options


def _one_setting(seen: Counter[LineSettings | None]) -> LineSettings | None:
    if len(seen) > 1:
        log.warning("the lines were cut in %d ways; the model records the commonest", len(seen))
    return max(seen, key=seen.__getitem__, default=None)


def _learnt_before(valid: LineStore, marks: np.ndarray, inherited: Record) -> np.ndarray:
    """Which validation lines a parent has learnt."""
    if inherited.is_empty:
        return np.zeros(len(valid), bool)
    known = (
        inherited.knows(Record(marks[n : n + 1]), [sample.symbols], page_of(sample.key)).page
        for n, sample in enumerate(valid)
    )
    return np.fromiter(known, bool)


class _Training:
    """One sitting of a run, in one of its processes."""

    def __init__(
        self, options: TableOptions, syms: Path, parent: Model | None, output: Output
    ) -> None:
        self.output, self.parent, self.start = output, parent, parent
        self.checkpoint: Path | None = None
        self.options, self.epoch = options, 0
        self.parent_files = (parent.folder, parent.source) if parent else ()
        common = options.common
        if options.train.resume:
            spec = self._resume(syms)
        elif parent:
            spec = replace(parent.spec, symbols=read_symbols(syms))
        elif (description := common.train_path / common.model_filename).is_file():
            spec = models.with_symbols(models.read_spec(description), syms)
        else:
            raise HtrError("no such file", path=description, fix="run htr-create-model first")
        self.spec = with_data_options(spec, options.data)

    def _resume(self, syms: Path) -> ModelSpec:
        folder, common = self.output.folder, self.options.common
        if common.checkpoint:
            self.checkpoint = models.named_checkpoint(folder, common.checkpoint)
        else:
            self.checkpoint = latest_checkpoint(folder)
        if folder != self.output.out:
            common = replace(common, experiment_dirname=str(folder.absolute()))
        start = open_experiment(common, self.options.data, self.checkpoint)
        self.start = replace(start, spec=models.with_symbols(start.spec, syms))
        self.epoch = read_checkpoint(self.checkpoint).get("epoch", 0)
        stored = load_settings(folder, self.output.out, _COMMAND)
        if stored is None:
            flags = ancestry.read_arguments(folder)
            stored = flags if "tr_txt_table" in flags else {}
        self.options = _resumed_options(self.options, stored, self.epoch)
        self.parent_files = stored.get("parent", ())
        if self.parent_files:
            home, file = self.parent_files
            self.parent = _reopened(home, file, common.model_filename, self.start.spec.symbols)
        return self.start.spec

    def _inherited(self) -> Record:
        """All that the weights to start from have learnt."""
        earlier = load_history(self.output.folder) if self.checkpoint else None
        if earlier:
            return earlier.learnt
        if self.parent:
            return ancestry.history_of(self.parent.folder).learnt
        return ancestry.learnt_by_parents(self.output.folder) if self.checkpoint else Record()

    def _save_settings(self) -> None:
        options, epochs = asdict(self.options), self.options.trainer.max_epochs
        groups = {group: {n: options[group][n] for n in names} for group, names in _KEPT.items()}
        more = {"parent": self.parent_files, "last_epoch": self.epoch + epochs if epochs else None}
        self.output.begin()
        save_settings(self.output.folder, self.output.out, _COMMAND, options | groups | more)

    def run(
        self,
        folders: Sequence[Path],
        tables: tuple[Path, Path],
        stores: Sequence[LineStore],
        failures: Failures,
        jobs: int | None,
    ) -> dict[str, Any]:
        (lines, valid), spec = stores, self.spec
        marks = bytearray(), bytearray()
        seen = gather_table(tables[0], folders, spec, lines, failures, False, jobs, marks=marks[0])
        gather_table(tables[1], folders, spec, valid, failures, True, jobs, marks=marks[1])
        if not self.checkpoint and spec.recut:
            spec = fit_stretch(lines, spec)
        elif not self.checkpoint:
            spec = replace(spec, lines=_one_setting(seen))
        train_marks, valid_marks = (np.frombuffer(content, LINE) for content in marks)

        inherited = self._inherited()
        if not inherited.complete:
            ancestry.warn_of_unknown_parent()
        in_training = np.isin(valid_marks["scan"], train_marks["scan"])
        parents = inherited
        if self.checkpoint:  # its record has its own lines too, whose text may be a formula
            is_ours = np.isin(inherited.lines["scan"], train_marks["scan"])
            parents = replace(inherited, lines=inherited.lines[~is_ours])
        unseen = ~(in_training | _learnt_before(valid, valid_marks, parents))
        if unseen.any() and not unseen.all():
            cause = "lines are left out, which the model learns or has learnt"
            log.warning("%s: %d %s", tables[1], (~unseen).sum(), cause)
            valid = valid.subset(np.flatnonzero(unseen).tolist())
        elif len(valid) and not unseen.any():
            cause = "the model learns or has learnt all these lines"
            log.warning("%s: %s, so their CER says nothing of others", tables[1], cause)
        data = checked(lines, valid, spec)
        if not len(valid):
            raise HtrError("there is no line to validate on")

        valid_pages = [page_of(sample.key) for sample in valid]
        trained_on = sorted({page_of(lines[number].key) for number in data.usable.tolist()})
        learnt = Record.joined([inherited, Record(train_marks)])
        # On lines that it has learnt, a parent would win for no good reason.
        parent = self.parent if unseen.any() else None
        use = parent.spec.language_model if parent else None
        if self.output.writes:
            self._save_settings()
        figures = fit_and_tune(
            Run(
                spec,
                data,
                self.options.recipe(jobs),
                self.output,
                self.start,
                self.checkpoint,
                parent,
                History(learnt, Record(valid_marks[unseen])),
                np.unique(valid_pages, return_inverse=True)[1],
                whole_pages=set(valid_pages).isdisjoint(trained_on),
                ngrams=models.load_ngrams(parent.folder) if parent and use else None,
            )
        )
        if figures and not unseen.any():
            self._distrust_validation(figures, is_overfit_check=bool(in_training.all()))
        return figures and figures | {
            "trained_on": trained_on,
            "validated_on": sorted(set(valid_pages)),
        }

    def _distrust_validation(self, figures: dict[str, Any], is_overfit_check: bool) -> None:
        """Learnt lines may pick the epoch, but they give no confidences, and no interval.

        One table given twice is the usual check that a network can learn at all; it keeps its CER.
        """
        spec = models.read_spec(self.output.out / SPEC)
        models.save_spec(self.output.out, replace(spec, calibration=cautious_calibration(False)))
        figures.update(cer_interval=None, would_help=None, advice=None)
        if not is_overfit_check:
            figures.update(cer=None, cer_fp32=None, cer_int8=None)


def train_on_tables(
    syms: Path,
    folders: Sequence[Path],
    tables: tuple[Path, Path],
    options: TableOptions,
    failures: Failures,
    overwrite: bool = False,
    jobs: int | None = None,
) -> dict[str, Any]:
    """`tables` are for training and for validation. Only a run's first process gives figures."""
    trainer, out = options.trainer, options.common.experiment
    processes = (len(choose_gpus(trainer.gpus)) or trainer.num_processes) * trainer.num_nodes
    is_first = processes == 1 or not process_rank()
    parent = _pretrained(options, read_symbols(syms)) if options.train.pretrain else None
    source = parent.source if parent else None
    with claimed(out, options.train.resume, overwrite, is_first, source) as output:
        training = _Training(options, syms, parent, output)
        with scratch_stores(out, 2) as stores:
            figures = training.run(folders, tables, stores, failures, jobs)
    if figures.get("advice"):
        log.info("%s", figures["advice"])
    return figures
