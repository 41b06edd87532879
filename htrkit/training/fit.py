"""Setting up a run on Lightning's trainer."""

import signal
import threading
import warnings
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
import torch
from pytorch_lightning.loggers import TensorBoardLogger
from pytorch_lightning.strategies import DDPStrategy

from htrkit.core.errors import HtrError, Interrupted, log
from htrkit.core.model import ModelSpec
from htrkit.core.process import forget_kernels, no_tf32, quiet_lightning
from htrkit.core.progress import bar
from htrkit.nn import devices
from htrkit.nn.crnn import Crnn
from htrkit.nn.options import Recipe
from htrkit.parallel import cores, process_rank
from htrkit.runtime.models import Model
from htrkit.training.events import StepTaken, Validated, Watcher
from htrkit.training.module import CtcModule, Data
from htrkit.training.schedule import Progress

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class _Watch(pl.Callback):
    """Moves the progress bar, tells the caller, and turns a signal into a stop after this step."""

    def __init__(self, module: CtcModule, update: Callable[..., None], watcher: Watcher) -> None:
        self._module, self._update, self._watcher = module, update, watcher

    def on_train_start(self, *_: Any) -> None:
        def handle(number: int, frame: object) -> None:
            self._module.signal = number
            signal.signal(signal.SIGINT, signal.default_int_handler)  # a second Ctrl-C is at once

        self._rows_told = len(self._module.progress.history)
        for number in (
            _STOP_SIGNALS if threading.current_thread() is threading.main_thread() else ()
        ):
            signal.signal(number, handle)

    def on_train_batch_start(self, *_: Any) -> None:
        if self._watcher.cancelled:
            self._module.signal = signal.SIGINT

    def on_train_batch_end(self, *_: Any) -> None:
        module = self._module
        progress, steps = module.progress, module.plan.steps
        best = ""
        if progress.history and len(module.data.valid):
            best = f", best {module.recipe.monitor} {progress.best:.4f}"
        if module.recipe.is_bounded:
            done, total = progress.share, 1
        else:  # to the last epoch, or to where early stopping would end the run
            every = module.recipe.validate_every
            stop = (
                progress.epoch // every + max(module.recipe.patience - progress.stalled, 1)
            ) * every
            done = progress.epoch * steps + progress.step
            total = min(stop, module.last_epoch or stop) * steps
        self._update(description=f"Epoch {progress.epoch}{best}", completed=done, total=total)
        self._watcher.tell(StepTaken(progress.epoch, progress.steps, min(done / total, 1.0)))
        for row in progress.history[self._rows_told :]:
            cer = 100 * row["va_cer"] if "va_cer" in row else None
            self._watcher.tell(Validated(int(row["epoch"]), 100 * row["tr_cer"], cer))
        self._rows_told = len(progress.history)


def _network(spec: ModelSpec, start: Model | None, recipe: Recipe) -> Crnn:
    """New weights, or those of `start` with an output for each symbol that it shares."""
    with devices.seeded(recipe.seed):
        crnn = Crnn(spec.architecture, len(spec.symbols))
    if start:
        weights, fresh = dict(start.weights), crnn.weights()
        old = start.spec.labels
        new_rows = [row for row, symbol in enumerate(spec.symbols) if symbol in old]
        old_rows = [old[spec.symbols[row]] for row in new_rows]
        fresh["linear.bias"][:] = weights["linear.bias"].min()  # a new symbol starts out rare
        for name in ("linear.weight", "linear.bias"):
            fresh[name][new_rows] = weights[name][old_rows]
            weights[name] = fresh[name]
        crnn.load_weights(weights)
    for name, parameter in crnn.named_parameters():
        part = name.partition(".")[0]
        parameter.requires_grad_(
            (part if part in ("conv", "linear") else "rnn") not in recipe.frozen
        )
    if not any(parameter.requires_grad for parameter in crnn.parameters()):
        raise HtrError("every layer is frozen, so there is nothing to train")
    return crnn


def fit(
    spec: ModelSpec,
    data: Data,
    recipe: Recipe,
    folder: Path,
    start: Model | None = None,
    resume: Path | None = None,
    watcher: Watcher = Watcher(),
) -> Progress:
    """Train from `start`, or from nothing, keeping the best model and the checkpoints in `folder`.

    `resume` is the checkpoint that `start` came from, to carry on from. In a run of several
    processes, every one of them calls this.
    """
    options = recipe.trainer
    gpus = devices.choose_gpus(options.gpus, options.auto_select_gpus)
    dtype = devices.training_dtype(options.precision, bool(gpus))
    processes = len(gpus) or options.num_processes
    threads = max(cores(recipe.jobs) // processes, 1)
    try:
        logger = options.tensorboard and TensorBoardLogger(folder, "tensorboard", version="")
    except ModuleNotFoundError as error:
        raise HtrError("TensorBoard is missing", fix="pip install tensorboard") from error
    ddp = DDPStrategy(timeout=timedelta(hours=6))  # others may still be checking their lines
    if not spec.recut:
        forget_kernels()
    handlers = {number: signal.getsignal(number) for number in _STOP_SIGNALS}
    is_first = processes * options.num_nodes == 1 or not process_rank()
    show = bool(options.progress_bar_refresh_rate) and is_first
    try:
        with (
            devices.thread_pool(threads) as pool,
            bar("Training", None, show) as update,
            no_tf32(),
            quiet_lightning(),
            warnings.catch_warnings(),
        ):
            warnings.filterwarnings("ignore", module="pytorch_lightning|lightning_fabric")
            crnn = _network(spec, start, recipe)
            module = CtcModule(crnn, spec, data, recipe, folder, resume, pool, dtype)
            size = sum(parameter.numel() for parameter in crnn.parameters())
            where = f"GPUs {gpus}" if gpus else "the CPU"
            log.info("training %s parameters on %s in %s", f"{size:,}", where, str(dtype)[6:])
            pl.Trainer(
                accelerator="cuda" if gpus else "cpu",
                devices=gpus or processes,
                num_nodes=options.num_nodes,
                strategy=ddp if processes * options.num_nodes > 1 else "auto",
                max_epochs=-1,
                logger=logger,
                callbacks=[_Watch(module, update, watcher)],
                enable_checkpointing=False,
                enable_progress_bar=False,
                enable_model_summary=False,
                use_distributed_sampler=False,
            ).fit(module)
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) != handler:
                signal.signal(number, handler)
        if torch.distributed.is_initialized():
            torch.distributed.destroy_process_group()
    if module.interrupted and is_first:
        watcher.stop_if_cancelled()
        raise Interrupted(module.interrupted, "the run is saved, and can be resumed")
    return module.progress
