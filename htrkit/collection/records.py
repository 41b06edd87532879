"""What is done, and from what: a record for each result, beside it in `.htrkit`.

A record only saves work. If it is lost, its page is done again, and its result is taken to hold
somebody's work.
"""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from htrkit.core.files import naming, write_bytes
from htrkit.formats.results_v1 import RECORDS

VERSION = 2


def content_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_on_disk(path: Path) -> str | None:
    """None if there is no such file."""
    with naming(path):
        return content_digest(path.read_bytes()) if path.is_file() else None


@dataclass(frozen=True)
class Basis:
    """What a result had from its input, to tell later which of the two a person has changed.

    Attributes:
        layout: The digest of the input's XML file; empty for a bare scan.
        outlines: That of the ids and places of the input's lines, when they were last taken.
        copied: That of each text that people had written in the input, by line id.
    """

    layout: str = ""
    outlines: str = ""
    copied: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Record:
    """Of the files that one command made of one source.

    Attributes:
        origin: The command, a space, and the source's path from the folder.
        inputs: Digests of all that decided the result; none if anything failed.
        files: The digest of each as it was written.
        rows: What the command wanted to know of each page.
        worked_on: Whether its XML has taken in work that its input has not, such as a layout.
    """

    origin: str = ""
    inputs: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    rows: list[Any] = field(default_factory=list)
    basis: Basis = Basis()
    worked_on: bool = False
    version: int = VERSION

    @property
    def command(self) -> str:
        return self.origin.partition(" ")[0]

    @property
    def source(self) -> str:
        return self.origin.partition(" ")[2]


def record_path(folder: Path, result: str) -> Path:
    return folder / RECORDS / f"{result}.json"


def read_record(path: Path) -> Record:
    """An empty one if there is none to trust."""
    try:
        fields = json.loads(path.read_bytes())
        record = Record(**fields | {"basis": Basis(**fields.get("basis", {}))})
        sound = isinstance(record.origin, str) and isinstance(record.files, dict)
        return record if sound and record.version <= VERSION else Record()
    except (OSError, ValueError, TypeError, AttributeError):
        return Record()


def write_record(path: Path, record: Record) -> None:
    write_bytes(path, json.dumps(vars(record) | {"basis": vars(record.basis)}).encode())
