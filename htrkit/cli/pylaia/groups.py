"""PyLaia's flags for the log, which several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from htrkit.core.errors import log
from htrkit.core.messages import redirect_log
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
            log.setLevel("CRITICAL")  # the first process says it all
            return
        file = common.experiment / self.filepath if self.filepath else None
        redirect_log(self.level, self.fmt, file, self.overwrite, self.to_stderr_level)
