"""Pairing each stretch of a reference with what was read for it, in two tables or two pages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from htrkit.core.errors import log
from htrkit.core.text import is_right_to_left, normal_text
from htrkit.core.transcript import SPACE
from htrkit.evaluation.alignment import cut_like, without_untranscribed
from htrkit.evaluation.places import Match, Place, match_lines, overlap
from htrkit.evaluation.row_files import RowFile
from htrkit.evaluation.texts import LineText, PageText
from htrkit.formats.tables import listed_ids, read_table
from htrkit.metrics import Units, characters_of


class Pair(NamedTuple):
    """`hypothesis` is None if it is missing. The ids are those of the lines on either page."""

    key: str
    reference: Units
    hypothesis: Units | None
    reference_ids: Sequence[str] = ()
    hypothesis_ids: Sequence[str] = ()


class Pairing(Enum):
    """How lines find their partners. Unless it is by id, the page is scored as one text."""

    ID = auto()
    POSITION = auto()
    TEXT = auto()


@dataclass
class Comparison:
    """Two versions of a page, or two whole tables.

    Attributes:
        pairs: What is scored: each line, or else the one whole text.
        line_count: The reference lines in `pairs`.
        left_out: Reference lines that are not in `pairs`, since they have no text.
        matched: The lines, if they were paired by position.
    """

    pairs: list[Pair]
    line_count: int
    left_out: int = 0
    reference: PageText | None = None
    hypothesis: PageText | None = None
    pairing: Pairing = Pairing.ID
    matched: list[Pair] = field(default_factory=list)

    @property
    def lines(self) -> list[Pair]:
        """Line against line, for looking at."""
        return self.matched if self.pairing is Pairing.POSITION else self.lines_by_text

    @cached_property
    def lines_by_text(self) -> list[Pair]:
        """`pairs`, with a whole text cut where its reference's lines end."""
        lines = [line for line in self.reference.lines if line.text] if self.reference else []
        if self.pairing is Pairing.ID or not self.reference or not lines:
            return self.pairs
        parts = cut_like([line.text for line in lines], "".join(self.pairs[0].hypothesis or ""))
        return [
            Pair(f"{self.reference.name}.{line.id}", line.text, part, [line.id])
            for line, part in zip(lines, parts, strict=True)
        ]


def _table_texts(files: Sequence[RowFile], spelled: bool | None) -> list[dict[str, Units]]:
    """A table is spelled out if it has `<space>`, unless `spelled` says otherwise.

    So is one of single characters only, unless the other is the same: then nothing tells.
    """
    tables = [read_table(file.path, file.rows) for file in files]
    marked = [any(SPACE in row for row in table.values()) for table in tables]
    single = [all(len(token) == 1 for row in table.values() for token in row) for table in tables]
    if spelled is None and all(single) and any(len(row) > 1 for row in tables[0].values()):
        log.warning("each word is one character; if the tables are spelled out, add --spelled true")
    if spelled is None:
        spelling = (
            marked[0] or (single[0] and not single[1]),
            marked[1] or (single[1] and marked[0]),
        )
    else:
        spelling = spelled, spelled
    return [
        {
            key: characters_of(row) if is_spelled else normal_text(" ".join(row))
            for key, row in table.items()
        }
        for table, is_spelled in zip(tables, spelling, strict=True)
    ]


def compare_tables(
    reference: RowFile,
    hypothesis: RowFile,
    only: Path | None,
    spelled: bool | None,
    count_empty: bool,
) -> tuple[Comparison, list[str]]:
    """Also gives the ids that only the hypothesis has."""
    truths, readings = _table_texts([reference, hypothesis], spelled)
    keys = listed_ids(only, list(truths)) if only else list(truths)
    pairs = [Pair(k, truths[k], readings.get(k)) for k in keys if truths[k] or count_empty]
    extra = [] if only else [key for key in readings if key not in truths]
    return Comparison(pairs, len(pairs), len(keys) - len(pairs)), extra


def _joined(texts: Iterable[str]) -> str:
    return " ".join(text for text in texts if text)


def _placings(reference: PageText, hypothesis: PageText) -> list[list[Place | None]]:
    """The hypothesis's places in the reference's pixels, and as they are: a size may be wrong."""
    places = [line.place for line in hypothesis.lines]
    if not reference.size or not hypothesis.size or not hypothesis.size[0]:
        return [places]
    factor = reference.size[0] / hypothesis.size[0]
    if factor in (0, 1):
        return [places]
    return [[place and place.scaled(factor) for place in places], places]


def _ids_stay_in_place(reference: PageText, hypothesis: PageText) -> bool:
    places = {line.id: line.place for line in reference.lines}
    truths = [places[line.id] for line in hypothesis.lines]
    return any(
        all(a == b or not a or not b or overlap(a, b) for a, b in zip(truths, placing, strict=True))
        for placing in _placings(reference, hypothesis)
    )


def _matches(reference: PageText, hypothesis: PageText) -> list[Match] | None:
    """None if the two layouts have too little in common, as when one of them is turned."""
    if not reference.has_layout or not hypothesis.has_layout:
        return None
    places = [line.place for line in reference.lines]
    attempts = [match_lines(places, placing) for placing in _placings(reference, hypothesis)]
    matches, _ = max(attempts, key=lambda attempt: attempt[1])
    linked = [match for match in matches if match.reference and match.hypothesis]
    if (
        sum(len(match.reference) for match in linked) < len(reference.lines) / 2
        and sum(len(match.hypothesis) for match in linked) < len(hypothesis.lines) / 2
    ):
        return None
    return matches


def _by_position(
    reference: PageText, hypothesis: PageText, matches: Sequence[Match], count_empty: bool
) -> tuple[list[Pair], str]:
    """The matched lines, and the whole reading less what lies on untranscribed lines."""
    pairs, kept = [], [line.text for line in hypothesis.lines]
    for match in matches:
        truths, numbers = [reference.lines[number] for number in match.reference], match.hypothesis
        if len(truths) + len(numbers) > 2 and is_right_to_left(_joined(x.text for x in truths)):
            truths, numbers = truths[::-1], numbers[::-1]
        texts, reading = [line.text for line in truths], _joined(kept[n] for n in numbers)
        if (
            not count_empty
            and match.nearest is not None
            and not reference.lines[match.nearest].text
        ):
            kept[numbers[0]] = reading = ""
        if not count_empty and not all(texts):
            reading = without_untranscribed(texts, reading) if any(texts) else ""
            for number in numbers:
                kept[number] = reading if number == numbers[0] else ""
        if any(texts) or reading:
            ids = [line.id for line in truths if line.text]
            read_ids = [hypothesis.lines[number].id for number in numbers]
            key = f"{reference.name}.{ids[0]}" if ids else f"{hypothesis.name}.{read_ids[0]}"
            pairs.append(Pair(key, _joined(texts), reading, ids, read_ids))
    return pairs, _joined(kept)


def _reference_lines(reference: PageText, hypothesis: PageText | None) -> list[LineText]:
    """A blank row of a text file is a line only if the reading has a line for every row."""
    if reference.has_layout or (hypothesis and len(hypothesis.lines) == len(reference.lines)):
        return reference.lines
    return [line for line in reference.lines if line.text]


def _as_one_text(reference: PageText, hypothesis: PageText, count_empty: bool) -> Comparison:
    texts = [line.text for line in _reference_lines(reference, hypothesis)]
    left_out = 0 if count_empty else texts.count("")
    if (matches := _matches(reference, hypothesis)) is not None:
        pairing = Pairing.POSITION
        matched, reading = _by_position(reference, hypothesis, matches, count_empty)
    else:
        pairing, matched = Pairing.TEXT, []
        reading = _joined(line.text for line in hypothesis.lines)
        if left_out:
            reading = without_untranscribed(texts, reading)
    pairs = [Pair(reference.name, _joined(texts), reading)]
    return Comparison(
        pairs, len(texts) - left_out, left_out, reference, hypothesis, pairing, matched
    )


def _by_id(reference: PageText, hypothesis: PageText | None, count_empty: bool) -> Comparison:
    lines = _reference_lines(reference, hypothesis)
    readings = {line.id: line.text for line in hypothesis.lines} if hypothesis else {}
    pairs = [
        Pair(f"{reference.name}.{line.id}", line.text, readings.get(line.id), [line.id], [line.id])
        for line in lines
        if line.text or count_empty
    ]
    return Comparison(pairs, len(pairs), len(lines) - len(pairs), reference, hypothesis)


def _edits(comparison: Comparison) -> int:
    return sum(Levenshtein.distance(p.reference, p.hypothesis or "") for p in comparison.pairs)


def compare_pages(
    reference: PageText, hypothesis: PageText | None, count_empty: bool
) -> Comparison:
    """Line by line where both pages have the same lines; otherwise as one text."""
    is_transcribed = any(line.text for line in reference.lines)
    if hypothesis is None or not (is_transcribed or count_empty):
        return _by_id(reference, None, count_empty)
    ids, read_ids = ({line.id for line in page.lines} for page in (reference, hypothesis))
    if ids != read_ids or not reference.has_layout or not hypothesis.has_layout:
        return _as_one_text(reference, hypothesis, count_empty)
    by_id = _by_id(reference, hypothesis, count_empty)
    if _ids_stay_in_place(reference, hypothesis):
        return by_id
    # Two layouts may each count l1, l2 and so on. Then only the text can vouch for the ids.
    return min(by_id, _as_one_text(reference, hypothesis, count_empty), key=_edits)
