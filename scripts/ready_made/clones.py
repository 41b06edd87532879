"""Reading files at a commit from clones, which need no work tree."""

import csv
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from htrkit.core.errors import HtrError


def read_list(path: Path) -> list[dict[str, str]]:
    """The rows of a table with tabs and a header."""
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def find_clone(clones: Path, repo: str) -> Path:
    flat = repo.replace("/", "+")
    for folder in (clones / flat / "repo", clones / flat, clones / repo):
        if (folder / ".git").exists() or (folder / "HEAD").is_file():
            return folder
    raise HtrError(f"holds no clone of {repo}", path=clones, fix=f"clone it into {flat}")


@dataclass(frozen=True)
class Commit:
    repo: str
    commit: str
    git: "subprocess.Popen[bytes]"

    def read(self, path: str) -> bytes:
        assert self.git.stdin and self.git.stdout
        self.git.stdin.write(f"{self.commit}:{path}\n".encode())
        self.git.stdin.flush()
        size = self.git.stdout.readline().rpartition(b" ")[2].strip()
        if not size.isdigit():
            raise FileNotFoundError(f"the clone of {self.repo} has no {path} at {self.commit}")
        return self.git.stdout.read(int(size) + 1)[:-1]


@contextmanager
def open_commit(clones: Path, repo: str, commit: str) -> Iterator[Commit]:
    command = ["git", "-C", str(find_clone(clones, repo)), "cat-file", "--batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as git:
        yield Commit(repo, commit, git)
