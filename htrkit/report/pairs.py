"""Pairing each reference with its hypothesis, by id, from two tables or two sets of pages."""

from dataclasses import dataclass, field
from pathlib import Path

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.page import Page
from htrkit.core.text import nfc, normal_text
from htrkit.core.transcript import SPACE
from htrkit.formats.tables import read_table
from htrkit.metrics import Units, characters_of


@dataclass(frozen=True)
class Pair:
    """`hypothesis` is None if it is missing. `place` is the XML file, page and line id."""

    key: str
    reference: Units
    hypothesis: Units | None
    place: tuple[Path, Page, str] | None = None


@dataclass
class Pairs:
    """`extra` names the hypotheses that have no reference."""

    pairs: list[Pair] = field(default_factory=list)
    extra: list[str] = field(default_factory=list)
    whole_pages: int = 0


def from_tables(reference: Path, hypothesis: Path, spelled: bool | None) -> Pairs:
    """A table is spelled out if it has `<space>`, unless `spelled` says otherwise.

    So is one of single characters only, unless the other is the same: then nothing tells.
    """
    tables = [read_table(reference), read_table(hypothesis)]
    marked = [any(SPACE in row for row in table.values()) for table in tables]
    single = [all(len(token) == 1 for row in table.values() for token in row) for table in tables]
    if spelled is None and all(single) and any(len(row) > 1 for row in tables[0].values()):
        log.warning("each word is one character; if the tables are spelled out, add --spelled true")
    kinds = [marked[0] or single[0] and not all(single), marked[1] or single[1] and marked[0]]
    truths, reads = (
        {
            key: characters_of(row)
            if (kind if spelled is None else spelled)
            else normal_text(" ".join(row))
            for key, row in table.items()
        }
        for table, kind in zip(tables, kinds, strict=True)
    )
    pairs = [Pair(key, truth, reads.get(key)) for key, truth in truths.items()]
    return Pairs(pairs, [key for key in reads if key not in truths])


def _pages(path: Path, only: Path | None, failures: Failures) -> dict[str, tuple[Path, Page]]:
    from htrkit.formats.documents import find_sources, read_document, select

    pages: dict[str, tuple[Path, Page]] = {}
    for source in select(find_sources([path], failures), only):
        try:
            document = read_document(source)
        except HtrError as error:
            failures.add(error)
        else:
            pages |= {nfc(p.name): (source.path, p) for p in (document.pages if document else ())}
    return pages


def from_pages(reference: Path, hypothesis: Path, only: Path | None, failures: Failures) -> Pairs:
    """Line by line where a page has the same ids on both sides; otherwise as one text."""
    truths, reads = _pages(reference, only, failures), _pages(hypothesis, None, failures)
    if reference.is_file() and hypothesis.is_file():  # two files are meant to match
        reads = dict(zip(truths, reads.values(), strict=False))
    result = Pairs(extra=[] if only else [name for name in reads if name not in truths])
    for name, (path, page) in truths.items():
        read = {line.id: line.text for line in reads[name][1].lines} if name in reads else None
        if read is None or read.keys() == {line.id for line in page.lines}:
            result.pairs += [
                Pair(
                    f"{name}.{line.id}",
                    line.text,
                    read[line.id] if read else None,
                    (path, page, line.id),
                )
                for line in page.lines
            ]
        else:
            whole = normal_text(" ".join(line.text for line in page.lines))
            result.pairs.append(Pair(name, whole, normal_text(" ".join(read.values()))))
            result.whole_pages += 1
    return result
