"""Pairing each reference with its hypothesis, by id, from two tables or two sets of pages."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from htrkit.core.errors import Failures, log
from htrkit.core.text import nfc, normal_text
from htrkit.core.transcript import SPACE
from htrkit.formats.tables import listed_ids, read_table
from htrkit.metrics import Units, characters_of
from htrkit.parallel import catching

if TYPE_CHECKING:
    from htrkit.formats.documents import Source


@dataclass(frozen=True)
class Pair:
    """`hypothesis` is None if it is missing. `place` is the file, its page and the line id."""

    key: str
    reference: Units
    hypothesis: Units | None
    place: "tuple[Source, int, str] | None" = None


@dataclass
class Pairs:
    """`extra` names the hypotheses that have no reference."""

    pairs: list[Pair] = field(default_factory=list)
    extra: list[str] = field(default_factory=list)
    whole_pages: int = 0


def from_tables(
    reference: Path, hypothesis: Path, only: Path | None, spelled: bool | None
) -> Pairs:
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
    keys = listed_ids(only, list(truths)) if only else truths
    pairs = [Pair(key, truths[key], reads.get(key)) for key in keys]
    return Pairs(pairs, [] if only else [key for key in reads if key not in truths])


class _Texts(NamedTuple):
    """One of a file's pages, without its outlines, which would take most of the memory."""

    source: "Source"
    number: int
    lines: dict[str, str]


def _pages(path: Path, only: Path | None, failures: Failures) -> dict[str, _Texts]:
    from htrkit.formats.documents import find_sources, read_document, select

    pages: dict[str, _Texts] = {}
    for source in select(find_sources([path], failures), only):
        for document in failures.sift([catching(read_document)(source)]):
            for number, page in enumerate(document.pages if document else ()):
                pages[nfc(page.name)] = _Texts(source, number, {x.id: x.text for x in page.lines})
    return pages


def from_pages(reference: Path, hypothesis: Path, only: Path | None, failures: Failures) -> Pairs:
    """Line by line where a page has the same ids on both sides; otherwise as one text."""
    truths, reads = _pages(reference, only, failures), _pages(hypothesis, None, failures)
    if reference.is_file() and hypothesis.is_file():  # two files are meant to match
        reads = dict(zip(truths, reads.values(), strict=False))
    result = Pairs(extra=[] if only else [name for name in reads if name not in truths])
    for name, (source, number, lines) in truths.items():
        read = reads[name].lines if name in reads else None
        if read is None or read.keys() == lines.keys():
            result.pairs += [
                Pair(f"{name}.{key}", text, read[key] if read else None, (source, number, key))
                for key, text in lines.items()
            ]
        else:
            truth, whole = (normal_text(" ".join(own.values())) for own in (lines, read))
            result.pairs.append(Pair(name, truth, whole))
            result.whole_pages += 1
    return result
