"""What a run was asked to do. It is kept in the run's folder, so that resuming needs no flags."""

import json
import os
from dataclasses import dataclass, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from htrkit.core.errors import HtrError, log
from htrkit.core.files import write_bytes
from htrkit.formats.arrays import read_fields
from htrkit.nn.options import Gpus, Layers, Precision
from htrkit.training.output import SETTINGS
from htrkit.training.presets import PresetName

T = TypeVar("T")
VERSION = 1


@dataclass(frozen=True)
class Settings:
    """The arguments of `htrkit.train` that decide what model it makes."""

    train: Path | None = None
    valid: Path | None = None
    minutes: float | None = None
    parent: Path | None = None
    preset: PresetName | None = None
    freeze: tuple[Layers, ...] = ()
    text: tuple[Path, ...] = ()
    language_model: bool = True
    images: Path | None = None
    symbols: Path | None = None
    line_height: int | None = None
    precision: Precision = "auto"
    tensorboard: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        if self.minutes is not None and not 0 < self.minutes < 1e6:
            raise HtrError(f"--minutes must be above 0, not {self.minutes}")
        if self.parent and self.preset:
            raise HtrError("--from brings its own network", fix="leave out --preset")
        if self.precision == "int8":
            raise HtrError("--precision int8 is for reading only", fix="use auto, 32, 16 or bf16")


@dataclass(frozen=True)
class Hardware:
    """What may change from one sitting of a run to the next."""

    gpus: Gpus = None
    jobs: int | None = None


def save_settings(folder: Path, out: Path, command: str, settings: dict[str, Any]) -> None:
    """Paths are stored as seen from `out`, so that the folders can be moved together."""

    def as_seen_from_out(path: Path) -> dict[str, str]:
        try:
            return {"path": Path(os.path.relpath(path.resolve(), out.resolve())).as_posix()}
        except ValueError:  # on another drive
            return {"path": str(path.resolve())}

    content = {"version": VERSION, "kind": f"{command} run", **settings}
    text = json.dumps(content, indent=1, default=as_seen_from_out)
    write_bytes(folder / SETTINGS, text.encode() + b"\n", durable=True)


def load_settings(folder: Path, out: Path, command: str) -> dict[str, Any] | None:
    """None for a run of 0.3.0's or of PyLaia's."""

    def restored(value: Any) -> Any:
        if isinstance(value, dict) and list(value) == ["path"]:
            return (out / str(value["path"])).resolve()
        return tuple(map(restored, value)) if isinstance(value, list) else value

    if not (folder / SETTINGS).is_file():
        return None
    stored = read_fields(folder / SETTINGS, f"{command} run", VERSION)
    return {name: restored(value) for name, value in stored.items()}


def resumed(given: T, stored: dict[str, Any], defaults: T, group: str = "") -> T:
    """`given`, with the run's own value for each setting that was left at its default."""
    changes = {}
    for name in (field.name for field in fields(given) if field.name in stored):  # type: ignore[arg-type]
        value, default, earlier = getattr(given, name), getattr(defaults, name), stored[name]
        if is_dataclass(value):
            changes[name] = resumed(value, earlier or {}, default, f"{name}.")
        elif value == default:
            changes[name] = earlier
        elif value != earlier and not isinstance(value, Path | tuple):
            log.info("%s%s is now %s; the run began with %s", group, name, value, earlier)
    return replace(given, **changes)  # type: ignore[type-var]
