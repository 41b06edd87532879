"""PyLaia's groups of flags that several commands share."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from htrkit.core.errors import log
from htrkit.core.files import naming
from htrkit.core.model import ColorMode
from htrkit.nn.options import Monitor, at_least
from htrkit.parallel import process_rank

Level = Literal["NOTSET", "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"]


@dataclass(frozen=True)
class CommonOptions:
    """Where the model is.

    Args:
        seed: Seed of whatever is random.
        train_path: The model's folder.
        model_filename: The network's description, in that folder.
        experiment_dirname: The folder of checkpoints and the trained model, in that folder.
        monitor: The figure that decides which epoch is the best.
        checkpoint: A checkpoint to use: a path or a glob, in the experiment's folder.
    """

    seed: int = 74565
    train_path: Path = Path()
    model_filename: str = "model"
    experiment_dirname: str = "experiment"
    monitor: Monitor = "va_cer"
    checkpoint: str | None = None

    @property
    def experiment(self) -> Path:
        return self.train_path / self.experiment_dirname


@dataclass(frozen=True)
class DataOptions:
    """The line images.

    Args:
        batch_size: Lines in a training batch, for each GPU. It makes no difference to decoding.
        color_mode: The model's own by default.
        num_workers: Accepted and ignored: see --jobs.
        reading_order: RTL reorders text between files and images. The model's own by default.
    """

    batch_size: int = 8
    color_mode: ColorMode | None = None
    num_workers: int | None = None
    reading_order: Literal["LTR", "RTL"] | None = None

    def __post_init__(self) -> None:
        at_least(self, batch_size=1)


@dataclass(frozen=True)
class LoggingOptions:
    """The log.

    Args:
        fmt: The format of a record, as Python's logging takes it.
        level: The least level to log.
        filepath: A log file, in the experiment's folder.
        overwrite: Start that file anew, rather than add to it.
        to_stderr_level: With a log file, the least level that also goes to stderr.
    """

    fmt: str | None = None
    level: Level = "INFO"
    filepath: Path | None = None
    overwrite: bool = False
    to_stderr_level: Level = "ERROR"

    def apply(self, common: CommonOptions) -> None:
        if process_rank():
            log.setLevel(logging.CRITICAL)  # the first process says it all
            return
        log.setLevel(max(logging.getLevelName(self.level), logging.DEBUG))
        formatter = logging.Formatter(self.fmt or "[%(asctime)s %(levelname)s] %(message)s")
        for handler in log.handlers:
            handler.setLevel(self.to_stderr_level if self.filepath else logging.NOTSET)
            if self.fmt:
                handler.setFormatter(formatter)
        if self.filepath:
            with naming(path := common.experiment / self.filepath):
                path.parent.mkdir(parents=True, exist_ok=True)
                handler = logging.FileHandler(path, "w" if self.overwrite else "a", "utf-8")
            handler.setFormatter(formatter)
            log.addHandler(handler)
