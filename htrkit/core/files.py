"""Reading text, and writing files whole or not at all."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from htrkit.core.errors import HtrError, cause_of

MAX_ROW = 50_000_000


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn a failure of the system or of decoding into an error that names `path`."""
    try:
        yield
    except OSError as error:
        raise HtrError(cause_of(error), path=path) from error
    except UnicodeDecodeError as error:
        raise HtrError("not UTF-8 text", path=path, fix="save it as UTF-8") from error


def whole_path(path: Path) -> Path:
    """With its folders resolved. A file that is a link keeps its own name."""
    return path.parent.resolve() / path.name


def relative(path: Path, folder: Path) -> str:
    """How a file in `folder` can refer to `path`."""
    return Path(os.path.relpath(whole_path(path), folder.resolve())).as_posix()


def list_folder(folder: Path, leave_out: Path | None = None) -> tuple[list[Path], list[Path]]:
    """Its files and its subfolders, sorted, without the hidden ones and `leave_out`."""
    with naming(folder):
        entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    folders = [path for path in entries if path.is_dir()]
    # A link may lead round in a circle, but not one to an export's own folder.
    followed = (p for p in folders if not p.is_symlink() or p.name.lower() in ("page", "alto"))
    kept = [path for path in followed if not leave_out or path.resolve() != leave_out.resolve()]
    return sorted(set(entries) - set(folders)), kept


def text_font() -> Path:
    """matplotlib's DejaVu, which covers many scripts, without the cost of importing matplotlib."""
    package = find_spec("matplotlib")
    assert package and package.origin
    return Path(package.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"


def text_lines(path: Path, endings: bool = False) -> Iterator[str]:
    """Stream a UTF-8 file's lines, of whichever system."""
    with naming(path), open(path, encoding="utf-8-sig", newline="") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_ROW + 1), ""), 1):
            if len(line) > MAX_ROW:
                cause = f"a row is over the limit of {MAX_ROW // 10**6} million characters"
                raise HtrError(cause, path=path, line=number)
            yield line if endings else line.rstrip("\r\n")


@contextmanager
def atomic_write(path: Path, *, durable: bool = False) -> Iterator[BinaryIO]:
    """Fill a hidden sibling, then rename it. `durable` also waits for the disk."""
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(partial, "wb") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            os.replace(partial, path)
        finally:
            partial.unlink(missing_ok=True)


def write_bytes(path: Path, content: bytes, *, durable: bool = False) -> None:
    with atomic_write(path, durable=durable) as file:
        file.write(content)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with atomic_write(path) as file:
        file.writelines(f"{line}\n".encode() for line in lines)


def refuse_existing(path: Path, overwrite: bool) -> None:
    if path.exists() and not overwrite:
        raise HtrError("already exists", path=path, fix="choose another place, or add --overwrite")


def refuse_foreign(path: Path, signature: bytes, overwrite: bool) -> None:
    """Let a file be replaced only if its start matches `signature`: nobody edits such a file."""
    if path.is_file():
        with naming(path), open(path, "rb") as file:
            start = file.read(1024)
        refuse_existing(path, overwrite or not start or bool(re.search(signature, start)))


def write_new(path: Path, content: bytes, overwrite: bool) -> None:
    """Write a result. A file that is there already must hold the same, unless `overwrite`."""
    with naming(path):
        if path.is_file() and path.read_bytes() == content:
            return
    refuse_existing(path, overwrite)
    write_bytes(path, content)


@contextmanager
def locked(path: Path, wait: bool = False) -> Iterator[None]:
    """Keep other processes from writing beside `path`. A killed one leaves no lock behind."""
    from filelock import FileLock, Timeout

    try:
        with naming(path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path, timeout=-1 if wait else 0):
            yield
    except Timeout as error:
        cause, fix = "another htrkit command is writing here", "wait for it to end"
        raise HtrError(cause, path=path.parent, fix=fix) from error


@lru_cache(64)
def _digest(path: Path, *identity: int) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def file_digest(path: Path) -> str:
    """Of a file's content. One with many pages is read for the first only."""
    with naming(path):
        status = path.stat()
        return _digest(path.absolute(), status.st_size, status.st_ino, status.st_ctime_ns)
