"""PyLaia's flags for the log, which several commands share."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from htrkit.core.errors import log
from htrkit.core.files import naming
from htrkit.parallel import process_rank
from htrkit.recognize.pylaia_options import CommonOptions

Level = Literal["NOTSET", "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"]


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
