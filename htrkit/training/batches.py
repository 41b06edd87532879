"""Which lines each step sees, and loading them.

A step's lines are of like width, and are cut into pieces that threads and processes share out.
A piece, with its distortions, dropout and batch statistics, depends on the seed and the step
alone. So the gradient is the same however many threads or processes compute it.
"""

import signal
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from torch import Tensor
from torch.utils.data import DataLoader

from htrkit.core.model import ModelSpec
from htrkit.imaging import augment
from htrkit.nn.crnn import stack
from htrkit.nn.devices import GPU_WIDTH_STEP
from htrkit.nn.options import Recipe
from htrkit.training.splicing import Splicer
from htrkit.training.store import LineStore, frames_needed

_WIDTH_JITTER = 0.12  # lets a line meet other neighbours in each epoch
_MOST_STRETCH = 1.3
_SPLICED_SHARE, _SPLICED_STRENGTH = 0.8, 1.4  # by then lines can bear more distortion


class Piece(NamedTuple):
    ink: Tensor
    sizes: list[tuple[int, int]]
    labels: list[list[int]]
    seed: int


class PlannedPiece(NamedTuple):
    lines: np.ndarray
    width: float
    seed: int


class Step(NamedTuple):
    """This process's share of a step that has `lines` lines in all."""

    pieces: list[PlannedPiece] | list[Piece]
    lines: int


@dataclass(frozen=True)
class Plan:
    """The order of training. `usable` indexes the store; `widths` belongs to the usable lines.

    Lines are shuffled, and then sorted by width within each run of `pool` steps.
    """

    usable: np.ndarray
    widths: np.ndarray
    lines_per_step: int
    lines_per_piece: int
    pool: int
    seed: int

    @property
    def steps(self) -> int:
        return -(-len(self.usable) // self.lines_per_step)

    def epoch(self, number: int, start: int, rank: int, world: int) -> Iterator[Step]:
        """The steps of an epoch, from step `start` on."""
        rng = np.random.default_rng([self.seed, number])
        jitter = (2 * rng.random(len(self.widths), np.float32) - 1) * _WIDTH_JITTER
        widths = self.widths.astype(np.float32) * np.exp(jitter)
        order = rng.permutation(len(widths))
        for first in range(0, len(order), self.pool * self.lines_per_step):
            pool = order[first : first + self.pool * self.lines_per_step]
            pool[:] = pool[np.argsort(widths[pool])]
        for index in rng.permutation(self.steps)[start:].tolist():
            lines = order[index * self.lines_per_step : (index + 1) * self.lines_per_step]
            width = float(widths[lines].mean())
            lines = self.usable[lines[np.argsort(self.widths[lines], kind="stable")]]
            parts = np.array_split(lines, -(-len(lines) // self.lines_per_piece))
            seeds = np.random.default_rng([self.seed, number, index]).integers(
                2**62, size=len(parts)
            )
            pieces = [PlannedPiece(p, width, int(s)) for p, s in zip(parts, seeds, strict=True)]
            yield Step(pieces[rank::world], len(lines))


@dataclass(frozen=True)
class Loader:
    """Reads and distorts planned pieces. As a torch dataset, it is indexed by whole steps."""

    store: LineStore
    spec: ModelSpec
    recipe: Recipe
    on_gpu: bool
    splicer: Splicer | None = None

    @property
    def _width_step(self) -> int:
        return GPU_WIDTH_STEP if self.on_gpu else GPU_WIDTH_STEP // 2  # oneDNN plans too

    def piece(self, planned: PlannedPiece) -> Piece:
        rng = np.random.default_rng(planned.seed)
        samples = [self.store[index] for index in planned.lines]
        lines = [sample.ink(self.spec) for sample in samples]
        texts = [sample.symbols for sample in samples]
        for place, line in enumerate(lines):
            if self.splicer and rng.random() < _SPLICED_SHARE:
                lines[place], texts[place] = self.splicer.line(line.shape, rng) or (
                    line,
                    texts[place],
                )
        if self.recipe.augment == "affine":
            lines = [augment.affine(line, rng) for line in lines]
        elif self.recipe.augment:
            # Stretching all to one width is a distortion too, and mostly leaves nothing to pad.
            frames = max(map(frames_needed, texts))
            widest = max(line.shape[1] for line in lines)
            width = int(max(planned.width, widest / _MOST_STRETCH))
            width = max(width, self.spec.architecture.smallest(max(frames, 1)))
            width += -width % self._width_step
            widths = (min(width, int(line.shape[1] * _MOST_STRETCH)) for line in lines)
            strength = self.recipe.augment * (_SPLICED_STRENGTH if self.splicer else 1)
            lines = [augment.warp(x, w, strength, rng) for x, w in zip(lines, widths, strict=True)]
        ink, sizes = stack(lines, self._width_step)
        if self.on_gpu and min(width for _, width in sizes) > 0.75 * ink.shape[2]:
            # A little paper after a line is harmless, and lets cuDNN use its dense kernels.
            sizes = [(height, ink.shape[2]) for height, _ in sizes]
        labels = [[self.spec.labels[symbol] for symbol in text] for text in texts]
        return Piece(ink, sizes, labels, planned.seed)

    def __getitem__(self, step: Step) -> Step:
        pieces = [self.piece(p) if isinstance(p, PlannedPiece) else p for p in step.pieces]
        return Step(pieces, step.lines)

    def ahead(self, steps: Iterable[Step], workers: int) -> Iterator[Step]:
        """The steps, loaded in other processes so that they keep up with a GPU."""
        dataset: Any = self
        return iter(
            DataLoader(
                dataset,
                None,
                sampler=list(steps),
                num_workers=workers,
                collate_fn=_unchanged,
                pin_memory=self.on_gpu,
                worker_init_fn=_ignore_interrupts,
            )
        )


def _unchanged(step: Any) -> Any:
    return step


def _ignore_interrupts(worker: int) -> None:
    """The training process decides when to stop."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
