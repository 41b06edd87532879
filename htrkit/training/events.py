"""What a training run tells its caller, and how the caller stops it. All events can be pickled."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from htrkit.core.errors import HtrError


@dataclass(frozen=True)
class StageBegan:
    stage: Literal["cutting", "training", "tuning"]


@dataclass(frozen=True)
class LinesChosen:
    """Which pages give lines to train on, and which to validate on."""

    train_lines: int
    valid_lines: int
    trained_on: tuple[str, ...]
    validated_on: tuple[str, ...]


@dataclass(frozen=True)
class StepTaken:
    """`share` is how much of the run is done, from 0 to 1. With no time limit it is a guess."""

    epoch: int
    steps: int
    share: float


@dataclass(frozen=True)
class Validated:
    """Rates in percent, with no language model. `cer` is None with no lines to validate on."""

    epoch: int
    train_cer: float
    cer: float | None


Event = StageBegan | LinesChosen | StepTaken | Validated
OnEvent = Callable[[Event], object]


class Cancel(Protocol):
    """Such as a `threading.Event` or a `multiprocessing.Event`."""

    def is_set(self) -> bool: ...


class Cancelled(HtrError):
    """The caller stopped the run, which can be resumed."""


@dataclass(frozen=True)
class Watcher:
    """The caller's side of a run. Both are only ever used from the thread that started it."""

    on_event: OnEvent | None = None
    cancel: Cancel | None = None

    def tell(self, event: Event) -> None:
        if self.on_event:
            self.on_event(event)

    @property
    def cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    def stop_if_cancelled(self) -> None:
        if self.cancelled:
            raise Cancelled("training was cancelled; the run is saved, and can be resumed")
