"""Running a function over scans, here or on Spark, and writing what it makes.

Only this process writes. It keeps a record of each result, by which a later run skips what is
done, and tells a result that nobody has touched from one that holds somebody's corrections.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from htrkit.collection.scans import OpenScan, file_digest
from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import relative, write_bytes, write_new
from htrkit.core.progress import track
from htrkit.core.result import Result
from htrkit.formats.documents import Source
from htrkit.imaging.files import ImageFinder
from htrkit.parallel import Lazy, catching, map_anywhere

if TYPE_CHECKING:
    from htrkit.formats.pdf import PdfPage

RECORDS, VERSION = ".htrkit", 1


@dataclass
class Made:
    """What comes of one source: files by name, or pages for a PDF file.

    `rows` has what the command wants to know of each page, as JSON data.
    `errors` are of single lines.
    """

    files: dict[str, bytes] = field(default_factory=dict)
    leaves: "list[PdfPage]" = field(default_factory=list)
    rows: list[Any] = field(default_factory=list)
    errors: list[HtrError] = field(default_factory=list)


class Outcome(NamedTuple):
    """`inputs` identifies what it was made from. `made` is None if that was done before."""

    inputs: list[str]
    made: Made | None


class Task(NamedTuple):
    source: Source
    done: list[str]

    def __str__(self) -> str:
        return str(self.source)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class PageJob:
    """`recipe` holds all that decides a result besides the scan: command, model and options."""

    work: Callable[[OpenScan], Made]
    recipe: dict[str, Any]
    out: Path
    suffix: str
    images: Path | None = None
    words: bool = False
    finder: Lazy[ImageFinder] = field(default_factory=lambda: Lazy(ImageFinder))
    release: str = field(default_factory=lambda: version("htrkit"))

    def __call__(self, task: Task) -> Outcome:
        scan = OpenScan.of(task.source, self.finder(), self.images, self.words)
        places = [relative(image.path, self.out) for _, image in scan.pages]

        def identity(layout: str | None) -> str:
            parts = self.release, self.recipe, scan.image_digests, places, layout
            return _hash(json.dumps(parts).encode())

        inputs = [identity(file_digest(task.source.path) if scan.document else None)]
        if inputs[0] in task.done:
            return Outcome(inputs, None)
        made = self.work(scan) if scan.pages else Made()
        # A result that is written beside its scan is found as a layout by the next run.
        own = made.files.get(f"{task.source.name}.xml")
        return Outcome(inputs + ([identity(_hash(own))] if own else []), made)


@dataclass(frozen=True)
class Record:
    """`files` has the digest of each as it was written. `inputs` is empty if anything failed."""

    origin: str = ""
    inputs: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    rows: list[Any] = field(default_factory=list)
    version: int = VERSION


@dataclass
class Results:
    """The folder that a job writes to. `in_place` lets a result replace the layout it came from."""

    job: PageJob
    overwrite: bool
    in_place: bool = False
    skipped: int = 0
    failed: list[tuple[Source, HtrError]] = field(default_factory=list)

    def _path(self, source: Source) -> Path:
        return self.job.out / RECORDS / f"{source.name}{self.job.suffix}.json"

    def record(self, source: Source) -> Record:
        """An empty one if there is none to trust: the page is then done again, and compared."""
        try:
            record = Record(**json.loads(self._path(source).read_bytes()))
        except (OSError, ValueError, TypeError):
            return Record()
        whole = all((self.job.out / name).is_file() for name in record.files)
        return record if whole and not self.overwrite else replace(record, inputs=[])

    def write(self, source: Source, files: dict[str, bytes], new: Record) -> None:
        old, origin = self.record(source), relative(source.path, self.job.out)
        new = replace(new, origin=f"{self.job.recipe['command']} {origin}")
        for name, content in files.items():
            path = self.job.out / name
            untouched = path.is_file() and old.files.get(name) == file_digest(path)
            is_source = name == origin
            ours = untouched and (is_source or old.origin == new.origin)
            write_new(path, content, self.overwrite or ours or (is_source and self.in_place))
            # With corrections in it, a file stays somebody's work however often it is rewritten.
            new.files[name] = "" if is_source and not untouched else _hash(content)
        if files:
            write_bytes(self._path(source), json.dumps(vars(new)).encode())

    def reported(self, counts: dict[str, int], failures: Failures) -> Result:
        text = ", ".join(f"{count} {name}" for name, count in counts.items())
        text += f" in {self.job.out}" + f"; {self.skipped} pages were done before" * (
            self.skipped > 0
        )
        return Result(counts | {"skipped": self.skipped}, text, failures.messages)


def _finish(
    unit: Sequence[Source],
    outcomes: Iterator[Outcome | HtrError],
    results: Results,
    failures: Failures,
) -> list[Any]:
    """Write what came of the sources that share their files, and return its rows."""
    made, inputs, failed_before = Made(), list[str](), len(failures.messages)
    for source, outcome in zip(unit, outcomes, strict=True):
        if isinstance(outcome, HtrError):
            results.failed.append((source, outcome))
            failures.add(outcome)
        elif outcome.made:
            inputs += outcome.inputs
            made.files |= outcome.made.files
            made.leaves += outcome.made.leaves
            made.rows += outcome.made.rows
            failures.add(*outcome.made.errors)
    whole = len(failures.messages) == failed_before
    if whole and not inputs:
        made.rows = results.record(unit[0]).rows
        results.skipped += len(made.rows)
    if made.leaves:
        from htrkit.formats.pdf import searchable_pdf

        made.files[f"{unit[0].name}.pdf"] = searchable_pdf(made.leaves)
    try:
        results.write(unit[0], made.files, Record(inputs=inputs * whole, rows=made.rows))
    except HtrError as error:
        failures.add(error)
        return []
    return made.rows


def run_job(
    results: Results,
    sources: Sequence[Source],
    failures: Failures,
    jobs: int | None,
    spark: str | None = None,
    on_gpu: bool = False,
) -> Iterator[Any]:
    """Streams the row of each page, the skipped ones too. A forked process cannot use a GPU."""
    by_file = results.job.suffix == ".pdf"
    units = [list(unit) for _, unit in groupby(sources, lambda s: s.path if by_file else s)]

    def tasks() -> Iterator[Task]:
        for unit in units:
            record = results.record(unit[0])
            done = record.inputs if len(unit) in (1, len(record.rows)) else []
            yield from (Task(source, done) for source in unit)

    master = spark if sources else None
    mapped = map_anywhere(catching(results.job), tasks(), jobs, master, forked=not on_gpu)
    outcomes, found = track(mapped, "Pages", len(sources)), False
    with closing(mapped):
        for unit in units:
            rows = _finish(unit, islice(outcomes, len(unit)), results, failures)
            found |= bool(rows)
            yield from rows
        next(outcomes, None)  # takes the progress bar away
    if not found and not failures.messages:
        raise HtrError("no page was given")
