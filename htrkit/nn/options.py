"""How a network is trained. Nothing here imports torch, so that `--help` stays quick."""

from dataclasses import dataclass, field
from typing import Literal

from htrkit.core.errors import HtrError
from htrkit.core.transcript import SPACE

Gpus = int | list[int] | None
Precision = Literal["auto", 32, 16, "bf16", "int8"]
Monitor = Literal["va_cer", "va_wer", "va_loss"]
Layers = Literal["conv", "rnn", "linear"]


def at_least(options: object, **lowest: float) -> None:
    for name, low in lowest.items():
        value = getattr(options, name)
        if value is not None and not value >= low:
            raise HtrError(f"{name} must be at least {low}, not {value}")


@dataclass(frozen=True)
class OptimizerOptions:
    """The optimiser.

    Args:
        name: Muon orthogonalises the updates of weight matrices, and gives the rest to AdamW.
        learning_rate: The step size.
        momentum: For SGD and RMSProp.
        weight_l2_penalty: Weight decay.
        nesterov: Nesterov momentum, for SGD.
    """

    name: Literal["RMSProp", "SGD", "Adam", "Muon"] = "RMSProp"
    learning_rate: float = 0.0005
    momentum: float = 0.0
    weight_l2_penalty: float = 0.0
    nesterov: bool = False

    def __post_init__(self) -> None:
        at_least(self, learning_rate=0, momentum=0, weight_l2_penalty=0)
        if self.nesterov and self.name == "SGD" and not self.momentum:
            raise HtrError("Nesterov momentum needs a momentum", fix="set --optimizer.momentum")


@dataclass(frozen=True)
class SchedulerOptions:
    """Cutting the learning rate on a plateau.

    Args:
        active: Whether to do so.
        monitor: The figure to watch.
        patience: Epochs without a gain to sit out.
        factor: What the rate is multiplied by.
    """

    active: bool = False
    monitor: Monitor = "va_loss"
    patience: int = 5
    factor: float = 0.1

    def __post_init__(self) -> None:
        at_least(self, patience=0, factor=0)


@dataclass(frozen=True)
class HardwareOptions:
    """Where the network runs.

    Args:
        gpus: How many GPUs, -1 for all, or a list of their ids. With 0, or by default, the CPU.
        auto_select_gpus: Take the GPUs with the most free memory.
        precision: auto trains in 16 bits where the hardware has them, and decodes in int8 on a
            CPU if the model allows it.
        progress_bar_refresh_rate: 0 hides the progress bar.
    """

    gpus: Gpus = None
    auto_select_gpus: bool = False
    precision: Precision = "auto"
    progress_bar_refresh_rate: int = 1


@dataclass(frozen=True)
class TrainerOptions(HardwareOptions):
    """Where and for how long the network trains.

    Args:
        max_epochs: The most epochs to run; when resuming, the most to add.
        accumulate_grad_batches: Batches in each step of the optimiser.
        gradient_clip_val: The largest norm of the gradient; 0 is no limit.
        num_nodes: Machines that take part.
        num_processes: Processes on each machine, when there is no GPU.
        accelerator: Accepted and ignored: several processes always use DDP.
        tensorboard: Also write the metrics for TensorBoard.
    """

    max_epochs: int | None = None
    accumulate_grad_batches: int = 1
    gradient_clip_val: float = 0.0
    num_nodes: int = 1
    num_processes: int = 1
    accelerator: str | None = None
    tensorboard: bool = False

    def __post_init__(self) -> None:
        at_least(self, accumulate_grad_batches=1, num_nodes=1, num_processes=1)
        at_least(self, max_epochs=1, gradient_clip_val=0)


@dataclass(frozen=True)
class Recipe:
    """All that decides a run, for `htr-train-ctc` and `htr-train` alike.

    Attributes:
        batch_size: Lines in a batch, for each process.
        piece: Lines that a CPU thread takes at once; None to go by the batch.
        augment: `affine` is PyLaia's distortion; a number is the strength of ours.
        splice: Make new lines from words, once the real ones are nearly learnt.
        anneal: Warm the rate up, hold it, and let it fall to nothing: by the clock if there is a
            `deadline`, or else once validation has stalled for `patience` checks.
        deadline: When the steps must end, on `time.monotonic`.
        most_steps: An annealed run ends after so many, if its time has not ended first.
        validate_every: Epochs from one validation to the next.
    """

    optimizer: OptimizerOptions
    trainer: TrainerOptions
    batch_size: int
    seed: int
    patience: int
    piece: int | None = None
    scheduler: SchedulerOptions = SchedulerOptions()
    augment: Literal["affine"] | float = 0.0
    splice: bool = False
    anneal: bool = False
    deadline: float | None = None
    validate_every: int = 1
    monitor: Monitor = "va_cer"
    checkpoints: int = 1
    delimiters: list[str] = field(default_factory=lambda: [SPACE])
    frozen: list[Layers] = field(default_factory=list)
    gpu_stats: bool = False
    jobs: int | None = None
    most_steps: int | None = None

    @property
    def is_bounded(self) -> bool:
        """Whether its end is known from the start, so that its progress is a share of the whole."""
        return bool(self.deadline or self.most_steps)
