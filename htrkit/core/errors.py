"""The one error that users see, and a tally of the inputs that a batch could not do."""

import logging
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger("htrkit")


class HtrError(Exception):
    """A fault in the input, worded as `path:line: cause; fix: advice`."""

    def __init__(
        self,
        cause: str,
        *,
        path: str | PathLike[str] | None = None,
        line: int | None = None,
        fix: str | None = None,
    ) -> None:
        place = "" if path is None else f"{path}:{line}: " if line else f"{path}: "
        super().__init__(place + cause + (f"; fix: {fix}" if fix else ""))


def out_of_memory(subject: object = None) -> HtrError:
    cause = "there is not enough memory"
    return HtrError(cause, path=None if subject is None else str(subject), fix="try fewer --jobs")


class Interrupted(KeyboardInterrupt):
    """Work was stopped by a signal, and left in order."""

    def __init__(self, signal: int, state: str) -> None:
        super().__init__(state)
        self.signal = signal


def refuse_newer(kind: str, version: float, newest: int, path: PathLike[str]) -> None:
    if version > newest:
        raise HtrError(f"has {kind} format version {version}", path=path, fix="upgrade htrkit")


def cause_of(error: BaseException) -> str:
    """The reason in a library's exception, without an errno or a repeated path."""
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


class Failures:
    """Logs each failed input as it happens, so that the batch can go on."""

    def __init__(self, quiet: bool = False) -> None:
        self.messages: list[str] = []
        self._level = logging.DEBUG if quiet else logging.ERROR

    def add(self, *errors: HtrError) -> None:
        for error in errors:
            log.log(self._level, "%s", error)
            self.messages.append(str(error))

    def sift(self, results: Iterable[T | HtrError]) -> Iterator[T]:
        """Record the errors among `results` and pass the rest on."""
        for result in results:
            if isinstance(result, HtrError):
                self.add(result)
            else:
                yield result
