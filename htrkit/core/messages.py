"""How our own programs show their log. A library call leaves that to its caller."""

import logging
import sys

from htrkit.core.errors import log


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
