"""The Lightning module: steps, validation, and when to save and to stop."""

import multiprocessing
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pytorch_lightning as pl
import torch
from torch import Tensor, distributed

from htrkit.core.errors import HtrError, log
from htrkit.core.model import ModelSpec
from htrkit.nn.crnn import Crnn, Norm
from htrkit.nn.optimizers import make_optimizers, step_at
from htrkit.nn.options import Recipe
from htrkit.parallel import chunked, cores
from htrkit.training import splicing
from htrkit.training.batches import Loader, Piece, Plan, PlannedPiece, Step
from htrkit.training.run_folder import RunFolder, restore
from htrkit.training.schedule import Progress
from htrkit.training.steps import TOTALS, Worker, figures
from htrkit.training.store import LineStore, Sample

SAVE_EVERY_SECONDS = 600


@dataclass(frozen=True)
class Data:
    """`usable` indexes the training lines that can be learnt. `valid` may be empty."""

    train: LineStore
    usable: np.ndarray
    valid: LineStore


class _Epochs:
    """Each iteration gives the rest of the current epoch."""

    def __init__(self, steps: Callable[[], Iterator[Step]]) -> None:
        self._steps = steps

    def __iter__(self) -> Iterator[Step]:
        return self._steps()


class CtcModule(pl.LightningModule):
    """Optimises by hand: threads compute a step's pieces, and one all-reduce sums them."""

    def __init__(
        self,
        crnn: Crnn,
        spec: ModelSpec,
        data: Data,
        recipe: Recipe,
        folder: Path,
        resume: Path | None,
        pool: ThreadPoolExecutor,
        dtype: torch.dtype,
    ) -> None:
        super().__init__()
        self.automatic_optimization = False
        self.model, self.spec, self.data, self.recipe = crnn, spec, data, recipe
        self.progress = Progress()
        self.signal = 0  # set by a handler; `interrupted` is what all processes have agreed on
        self.interrupted = 0
        self._folder, self._resume, self._pool, self._compute_dtype = folder, resume, pool, dtype
        self._worker = Worker(crnn, spec, recipe.delimiters)
        self._weights = [p for p in crnn.parameters() if p.requires_grad]
        self._norms = [m for m in crnn.modules() if isinstance(m, Norm) and m.weight.requires_grad]

    def _map(self, function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        return (map if self.on_gpu else self._pool.map)(function, items)

    def _summed(self, values: Tensor) -> Tensor:
        if self.trainer.world_size > 1:
            values = values.to(self.device)
            distributed.all_reduce(values)
        return values

    def configure_optimizers(self) -> list[torch.optim.Optimizer]:
        optimizers = make_optimizers(self.model, self.recipe.optimizer, self._map)
        if self._resume:
            self.progress = restore(self._resume, optimizers, self.spec)
            if self.progress.stalled >= self.recipe.patience:  # it had stopped, and is to go on
                self.progress.stalled = 0
        extra = self.recipe.trainer.max_epochs
        self.last_epoch = self.progress.epoch + extra if extra else None
        return optimizers

    def train_dataloader(self) -> _Epochs:
        recipe, world = self.recipe, self.trainer.world_size
        lines = recipe.batch_size * recipe.trainer.accumulate_grad_batches * world
        piece = recipe.piece or (2 if 4 <= lines < 16 else 4)
        if lines < 4 and not self._norms:  # nothing then ties a line to the others
            piece = 1
        widths = self.data.train.widths(self.spec)[self.data.usable]
        piece = recipe.batch_size if self.on_gpu else piece
        # A small set, sorted whole, would give the same batches in each epoch. But lines that are
        # stretched to one width, or padded to it on a GPU, have to be close to it.
        close = self.on_gpu or recipe.augment not in (0, "affine")
        pool = len(widths) if close else max(len(widths) // 200, 1)
        self.plan = Plan(self.data.usable, widths, lines, piece, pool, recipe.seed)
        self._make_loader()
        return _Epochs(self._steps)

    def _make_loader(self) -> None:
        splicer = splicing.Splicer.of(self.data.train, self.spec, self.progress.cuts)
        self._loader = Loader(self.data.train, self.spec, self.recipe, self.on_gpu, splicer)

    def _begin_splicing(self) -> None:
        """If it is time to. Every process cuts all the lines, so that each has them all."""
        progress = self.progress
        wanted = self.recipe.splice and len(self.data.usable) <= splicing.MOST_LINES
        learnt = progress.history[-1]["tr_cer"] < splicing.HIGHEST_CER
        in_time = progress.epoch >= splicing.FIRST_EPOCH and progress.share < splicing.LATEST_SHARE
        if wanted and learnt and in_time and not progress.cuts:
            order = self.data.usable[np.argsort(self.plan.widths, kind="stable")]
            for cuts in self._in_chunks(self._worker.cuts, self.data.train, order):
                progress.cuts |= cuts
            self._make_loader()

    def _in_chunks(
        self, function: Callable[[list[Sample]], Any], store: LineStore, order: np.ndarray
    ) -> Iterator[Any]:
        # Threads even for a GPU: they load images while it works.
        chunks = chunked(order, 64 if self.on_gpu else 4)
        return self._pool.map(lambda indices: function([store[i] for i in indices]), chunks)

    def _steps(self) -> Iterator[Step]:
        rank, world = self.global_rank, self.trainer.world_size
        start = min(self.progress.step, self.plan.steps - 1)
        steps = self.plan.epoch(self.progress.epoch, start, rank, world)
        if not self.on_gpu:
            return steps  # each thread loads its own piece
        workers = min(max(cores(self.recipe.jobs) // self.trainer.num_devices - 1, 1), 12)
        if multiprocessing.current_process().daemon:  # it may not have children
            workers = 0
        return self._loader.ahead(steps, workers)

    def transfer_batch_to_device(
        self, batch: Any, device: torch.device, dataloader_idx: int
    ) -> Any:
        return batch  # a piece is moved when its turn comes

    def on_train_start(self) -> None:
        self._valid_order = np.argsort(self.data.valid.widths(self.spec), kind="stable")
        if self.trainer.is_global_zero:
            self._files = RunFolder(self._folder, self.spec, self.recipe, self.progress)
        self._began = self._saved = time.monotonic()
        self._share_at_start, self._steps_at_start = self.progress.share, self.progress.steps

    def on_train_end(self) -> None:
        if self.trainer.is_global_zero:
            self._files.draw(self.progress)
        self.trainer.strategy.barrier()  # a launcher may end all processes when one leaves

    def _gradient(self, piece: Piece | PlannedPiece) -> tuple[list[Tensor], np.ndarray]:
        loaded = self._loader.piece(piece) if isinstance(piece, PlannedPiece) else piece
        return self._worker.gradient(loaded, self._compute_dtype, self._loss_scale)

    @property
    def _loss_scale(self) -> float:
        # cuDNN runs its RNNs in fp16 even under bf16.
        narrow = self.on_gpu and self._compute_dtype != torch.float32
        return self.progress.loss_scale if narrow else 1.0

    def _share_of_time(self) -> float:
        if not self.recipe.deadline or self.global_rank:
            return 0.0
        spent = time.monotonic() - self._began
        # Validating and tuning after the last step cost less than learning those lines twice.
        lines = (self.progress.steps - self._steps_at_start + 2) * self.plan.lines_per_step
        allowed = self.recipe.deadline - self._began - 1.8 * len(self.data.valid) * spent / lines
        # The first steps are slow, and must not be taken to mean that time is up.
        allowed = max(allowed, (self.recipe.deadline - self._began) / 3, 1e-3)
        return self._share_at_start + spent / allowed

    def training_step(self, step: Step) -> None:
        progress = self.progress
        running = [s for norm in self._norms for s in (norm.running_mean, norm.running_var)]
        sums: list[Tensor] = [torch.zeros_like(values) for values in (*self._weights, *running)]
        totals = np.zeros(TOTALS)
        for piece_sums, piece_totals in self._map(self._gradient, step.pieces):
            torch._foreach_add_(sums, piece_sums)
            totals += piece_totals
        if self.trainer.world_size > 1:
            flat = self._summed(torch.cat([values.reshape(-1) for values in sums]))
            parts = flat.split([values.numel() for values in sums])
            torch._foreach_copy_(sums, [p.view(v.shape) for p, v in zip(parts, sums, strict=True)])
        stops = [self.signal == number for number in (signal.SIGINT, signal.SIGTERM)]
        news = torch.tensor([*totals, self._share_of_time(), *stops], dtype=torch.float64)
        *step_totals, progress.share, by_keyboard, by_system = self._summed(news).tolist()
        if self.recipe.most_steps:
            progress.share = max(progress.share, (progress.steps + 1) / self.recipe.most_steps)
        progress.sums = np.add(progress.sums or 0.0, step_totals).tolist()
        torch._foreach_div_(sums, step.lines)
        self._optimize(sums[: len(self._weights)], running, sums[len(self._weights) :])
        progress.step += 1
        progress.steps += 1
        self.interrupted = signal.SIGTERM if by_system else signal.SIGINT if by_keyboard else 0
        self._after_step()

    def _optimize(
        self, gradients: list[Tensor], running: list[Tensor], batch: list[Tensor]
    ) -> None:
        norm = torch.nn.utils.get_total_norm(gradients, foreach=True).item() / self._loss_scale
        if not np.isfinite(norm):
            if self._loss_scale <= 1:
                raise HtrError("training has diverged", fix="lower the learning rate")
            self.progress.loss_scale /= 2
            return
        limit = self.recipe.trainer.gradient_clip_val
        factor = (limit / norm if norm > limit > 0 else 1) / self._loss_scale
        if factor != 1:
            torch._foreach_mul_(gradients, factor)
        for weight, gradient in zip(self._weights, gradients, strict=True):
            weight.grad = gradient
        step_at(self.trainer.optimizers, self.progress.rate_factor(self.recipe))
        if running:  # a plain mean at first, so that the starting values leave no trace
            torch._foreach_lerp_(running, batch, max(1 / (self.progress.steps + 1), 0.1))

    def _after_step(self) -> None:
        progress, recipe = self.progress, self.recipe
        stop = progress.annealed(recipe)
        due = stop
        if progress.step >= self.plan.steps:
            progress.epoch, progress.step = progress.epoch + 1, 0
            stop |= progress.epoch == self.last_epoch
            due = stop or progress.epoch % recipe.validate_every == 0
        if due:
            stop |= progress.record(self._validate(), recipe)
            if not stop:
                self._begin_splicing()
        overdue = time.monotonic() - self._saved > SAVE_EVERY_SECONDS
        if self.trainer.is_global_zero and (due or overdue or self.interrupted):
            if not progress.history:
                self._files.export(self.model.weights())
            self._files.save(self.model, self.trainer.optimizers, progress, validated=due)
            self._saved = time.monotonic()
        self.trainer.should_stop = stop or bool(self.interrupted)

    def _validate(self) -> dict[str, float]:
        progress = self.progress
        lines = self._valid_order[self.global_rank :: self.trainer.world_size]
        results = self._in_chunks(self._worker.validate, self.data.valid, lines)
        totals = self._summed(torch.from_numpy(sum(results, np.zeros(TOTALS)))).tolist()
        epoch = progress.epoch - (progress.step == 0)
        row = {"epoch": epoch, **figures(progress.sums, "tr")}
        if len(self.data.valid):
            row |= figures(totals, "va")
        progress.sums = []
        if self.trainer.is_global_zero:
            self._report(row)
        return row

    def _report(self, row: dict[str, float]) -> None:
        text = "epoch {epoch}: loss {tr_loss:.2f}, CER {tr_cer:.2%}"
        if "va_cer" in row:
            text += "; validation loss {va_loss:.2f}, CER {va_cer:.2%}, WER {va_wer:.2%}"
        log.info("%s", text.format(**row))
        if self.recipe.gpu_stats and self.on_gpu:
            log.info("GPU memory: %.1f GB at most", torch.cuda.max_memory_allocated() / 1e9)
        for logger in self.loggers:
            logger.log_metrics(row, self.progress.steps)
