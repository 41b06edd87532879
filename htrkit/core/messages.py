"""How our own programs show their log. A library call leaves that to its caller."""

import logging
import sys
from pathlib import Path

from htrkit.core.errors import log
from htrkit.core.files import naming


class _Terse(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        prefixes = {"WARNING": "warning: ", "ERROR": "error: ", "CRITICAL": "error: "}
        return prefixes.get(record.levelname, "") + record.getMessage()


class _Stderr(logging.StreamHandler):
    def emit(self, record: logging.LogRecord) -> None:
        self.stream = sys.stderr  # a progress bar swaps it, to keep itself below the messages
        super().emit(record)


def log_to_stderr() -> None:
    handler = _Stderr()
    handler.setFormatter(_Terse())
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)


def redirect_log(
    level: str, record_format: str | None, file: Path | None, overwrite: bool, stderr_level: str
) -> None:
    """With a `file`, only the records from `stderr_level` up still go to stderr."""
    log.setLevel(max(logging.getLevelName(level), logging.DEBUG))
    formatter = logging.Formatter(record_format or "[%(asctime)s %(levelname)s] %(message)s")
    for handler in log.handlers:
        handler.setLevel(stderr_level if file else logging.NOTSET)
        if record_format:
            handler.setFormatter(formatter)
    if file:
        with naming(file):
            file.parent.mkdir(parents=True, exist_ok=True)
            handler = logging.FileHandler(file, "w" if overwrite else "a", "utf-8")
        handler.setFormatter(formatter)
        log.addHandler(handler)
