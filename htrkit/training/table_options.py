"""The options of a run on PyLaia's tables. Nothing here imports torch."""

from dataclasses import dataclass, field

from htrkit.core.errors import HtrError
from htrkit.core.transcript import SPACE
from htrkit.nn.options import (
    Layers,
    OptimizerOptions,
    Recipe,
    SchedulerOptions,
    TrainerOptions,
    at_least,
)
from htrkit.recognize.pylaia_options import CommonOptions, DataOptions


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


@dataclass(frozen=True)
class TableOptions:
    """PyLaia's groups of flags."""

    common: CommonOptions = CommonOptions()
    data: DataOptions = DataOptions()
    train: TrainOptions = TrainOptions()
    optimizer: OptimizerOptions = OptimizerOptions()
    scheduler: SchedulerOptions = SchedulerOptions()
    trainer: TrainerOptions = TrainerOptions()
    seed: int | None = None

    def recipe(self, jobs: int | None) -> Recipe:
        return Recipe(
            self.optimizer,
            self.trainer,
            self.data.batch_size,
            seed=self.common.seed if self.seed is None else self.seed,
            patience=self.train.early_stopping_patience,
            scheduler=self.scheduler,
            augment="affine" if self.train.augment_training else 0,
            monitor=self.common.monitor,
            checkpoints=self.train.checkpoint_k,
            delimiters=self.train.delimiters,
            frozen=self.train.freeze_layers,
            gpu_stats=self.train.gpu_stats,
            jobs=jobs,
        )
