"""Reading a reference and a hypothesis, whatever their kinds, and laying them side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from htrkit.core.errors import Failures, HtrError
from htrkit.evaluation.pairs import Comparison, compare_pages, compare_tables
from htrkit.evaluation.row_files import RowFile, are_tables, start_with_ids


@dataclass(frozen=True)
class ScoringOptions:
    """See `htrkit.evaluate`. Where one is None, the inputs decide."""

    mode: Literal["all", "strict", "present"] = "all"
    only: Path | None = None
    tables: bool | None = None
    spelled: bool | None = None
    count_empty: bool | None = None
    seed: int = 0
    jobs: int | None = None


def _row_file(path: Path) -> RowFile | None:
    if not path.exists():
        raise HtrError("no such file or folder", path=path)
    return None if path.is_dir() or path.suffix.lower() == ".xml" else RowFile.read(path)


def compare(
    reference: Path, hypothesis: Path, options: ScoringOptions, failures: Failures
) -> tuple[list[Comparison], list[str]]:
    """A comparison for each reference page, or one for two tables, and what has no reference."""
    reference_file, hypothesis_file = _row_file(reference), _row_file(hypothesis)
    files = [file for file in (reference_file, hypothesis_file) if file]
    tables = options.tables
    if tables is None:
        tables = are_tables(*files) if len(files) == 2 else start_with_ids(files)
    if not tables:
        return _compare_texts(reference, hypothesis, files, options, failures)
    if not reference_file or not hypothesis_file:
        cause = f"{reference} and {hypothesis} must both be tables, or both be pages or text"
        raise HtrError(cause, fix="if the rows do not start with ids, add --tables false")
    count_empty = options.count_empty
    if count_empty is None:  # a row with only an id is blank, but an empty cell is yet to be filled
        count_empty = not reference_file.is_spreadsheet
    only, spelled = options.only, options.spelled
    comparison, extra = compare_tables(reference_file, hypothesis_file, only, spelled, count_empty)
    return [comparison], extra


def _compare_texts(
    reference: Path,
    hypothesis: Path,
    files: Sequence[RowFile],
    options: ScoringOptions,
    failures: Failures,
) -> tuple[list[Comparison], list[str]]:
    # Tables are scored without the time that importing lxml takes.
    from htrkit.evaluation.page_files import PageFiles, holds_layouts
    from htrkit.evaluation.page_pairs import pair_pages

    layouts = {path for path in (reference, hypothesis) if holds_layouts(path)}
    pages = PageFiles(layouts, {file.path: file.rows for file in files}, failures, options.jobs)
    truths, readings = pages.read(reference, options.only), pages.read(hypothesis)
    if reference.is_dir() or hypothesis.is_dir():
        partners = pair_pages(truths, readings)
    else:  # two files are meant to match
        partners = {page.name: other for page, other in zip(truths, readings, strict=False)}
    taken = {page.name for page in partners.values()}
    extra = [] if options.only else [page.name for page in readings if page.name not in taken]
    count_empty = bool(options.count_empty)
    return [compare_pages(page, partners.get(page.name), count_empty) for page in truths], extra
