"""Running a job over sources, here or on Spark, and writing what it makes.

Only this process writes, so Spark may do a page twice. Each file is replaced whole, and its record
after it: a kill in between only makes the file count as somebody's work.
"""

import json
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from htrkit.collection.outputs import PageOutput
from htrkit.collection.records import (
    Record,
    content_digest,
    digest_on_disk,
    read_record,
    record_path,
    write_record,
)
from htrkit.collection.workers import Assignment, Outcome, PageJob, Worker
from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import naming, refuse_existing, relative, write_bytes
from htrkit.core.progress import track
from htrkit.core.result import Result
from htrkit.formats.documents import Source
from htrkit.formats.results_v1 import RECORDS
from htrkit.parallel import catching, map_anywhere


@dataclass
class Runner:
    """One run of a job. `failed` has each source that could not be done, with the reason."""

    job: PageJob
    folder: Path
    failures: Failures
    images: Path | None = None
    overwrite: bool = False
    skipped: int = 0
    discarded: int = 0
    failed: list[tuple[Source, HtrError]] = field(default_factory=list)

    def __post_init__(self) -> None:
        moment = f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{os.urandom(2).hex()}"
        self._copies = self.folder / RECORDS / "replaced" / moment

    def _record_path(self, source: Source) -> Path:
        return record_path(self.folder, f"{source.name}{self.job.suffix}")

    def _results_digest(self, unit: Sequence[Source]) -> str:
        """Of the XML of all the pages that go into one file. If one changes, all are done again."""
        digests = [digest_on_disk(self.folder / f"{source.name}.xml") for source in unit]
        return content_digest(json.dumps(digests).encode())

    def _assignments(self, unit: Sequence[Source], results: str) -> Iterator[Assignment]:
        record = read_record(self._record_path(unit[0]))
        usable = not self.overwrite and all((self.folder / name).is_file() for name in record.files)
        if len(unit) > 1:
            usable = usable and results in record.inputs
        return (Assignment(source, record.inputs if usable else []) for source in unit)

    def _keep_copy(self, name: str) -> None:
        with naming(path := self.folder / name):
            write_bytes(self._copies / name, path.read_bytes(), durable=True)

    def _write_file(self, name: str, content: bytes, outcome: Outcome, old: Record) -> None:
        path = self.folder / name
        there = digest_on_disk(path)
        if there == content_digest(content):
            return
        if name.lower().endswith(
            ".xml"
        ):  # the worker has seen to it that people's work is in `content`
            if there != outcome.found.get(name):
                raise HtrError("was changed while its page was read", path=path, fix="run again")
            if there and (outcome.lossy or there != old.files.get(name)):
                self._keep_copy(name)
        elif there and there != old.files.get(name):
            refuse_existing(path, self.overwrite)
            self._keep_copy(name)
        write_bytes(path, content, durable=outcome.worked_on)

    def _write(self, source: Source, output: PageOutput, last: Outcome, inputs: list[str]) -> None:
        old = read_record(self._record_path(source))
        files = {name: d for name, d in old.files.items() if (self.folder / name).is_file()}
        for name, content in output.files.items():
            self._write_file(name, content, last, old)
            files[name] = content_digest(content)
        self.discarded += last.discarded
        origin = f"{self.job.command} {relative(source.path, self.folder)}"
        write_record(
            self._record_path(source),
            Record(origin, inputs, files, output.rows, last.basis, last.worked_on),
        )

    def _finish(
        self, unit: Sequence[Source], outcomes: Iterator[Outcome | HtrError], results: str
    ) -> list[Any]:
        """Write what came of the sources that share their files, and return its rows."""
        output, done, failed_before = PageOutput(), list[Outcome](), len(self.failures.messages)
        for source, outcome in zip(unit, outcomes, strict=True):
            if isinstance(outcome, HtrError):
                self.failed.append((source, outcome))
                self.failures.add(outcome)
            elif outcome.output:
                done.append(outcome)
                output.add(outcome.output)
                self.failures.add(*outcome.output.errors)
        whole = len(self.failures.messages) == failed_before
        if whole and not done:
            rows = read_record(self._record_path(unit[0])).rows
            self.skipped += len(rows)
            return rows
        if whole and len(done) < len(unit):
            self.failures.add(
                HtrError("changed while it was read", path=unit[0].path, fix="run again")
            )
            return []
        if output.pdf_pages:
            from htrkit.formats.pdf import searchable_pdf

            output.files[f"{unit[0].name}.pdf"] = searchable_pdf(output.pdf_pages)
        try:
            if output.files:
                inputs = [results, *(outcome.inputs for outcome in done)] if whole else []
                self._write(unit[0], output, done[-1], inputs)
        except HtrError as error:
            self.failures.add(error)
            return []
        return output.rows

    def run(self, sources: Sequence[Source], jobs: int | None, spark: str | None) -> Iterator[Any]:
        """Streams the row of each page, the skipped ones too."""
        if self.job.suffix == ".pdf":
            units = [list(unit) for _, unit in groupby(sources, lambda source: source.path)]
        else:
            units = [[source] for source in sources]
        results = [self._results_digest(unit) if len(unit) > 1 else "" for unit in units]
        assignments = (
            a for pair in zip(units, results, strict=True) for a in self._assignments(*pair)
        )
        worker = catching(Worker(self.job, self.folder, self.images, self.overwrite))
        master = spark if sources else None
        # A forked process cannot use a GPU.
        mapped = map_anywhere(worker, assignments, jobs, master, forked=not self.job.on_gpu)
        outcomes, found = track(mapped, "Pages", len(sources)), False
        with closing(mapped):
            for unit, its_results in zip(units, results, strict=True):
                rows = self._finish(unit, islice(outcomes, len(unit)), its_results)
                found = found or bool(rows)
                yield from rows
            next(outcomes, None)  # takes the progress bar away
        if self.discarded:
            lines = f"{self.discarded} lines that people wrote"
            log.warning("--overwrite discarded %s; their files are kept in %s", lines, self._copies)
        elif self._copies.exists():
            log.info("copies of the files as they were edited are in %s", self._copies)
        if not found and not self.failures.messages:
            raise HtrError("no page was given")

    def result(self, counts: dict[str, int], more: dict[str, int] | None = None) -> Result:
        """`counts` are printed, and `more` are only among the figures."""
        text = ", ".join(f"{count} {name}" for name, count in counts.items()) + f" in {self.folder}"
        if self.skipped:
            text += f"; {self.skipped} pages were done before"
        figures = counts | {"skipped": self.skipped} | (more or {})
        return Result(figures, text, self.failures.messages)
