"""Character and word error rates."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import editdistance
from rapidfuzz.distance import Editops, Levenshtein

from htrkit.core.text import nfc
from htrkit.core.transcript import SPACE

Units = Sequence[str]
_LONG_TEXT = 20_000


@dataclass(frozen=True)
class Errors:
    """Edits that turn a reference of `total` units into its hypothesis."""

    substitutions: int = 0
    deletions: int = 0
    insertions: int = 0
    total: int = 0

    @property
    def edits(self) -> int:
        return self.substitutions + self.deletions + self.insertions

    @property
    def rate(self) -> float:
        """In percent. Against an empty reference, each edit counts as 100."""
        return 100 * self.edits / max(self.total, 1)


def total_of(errors: Iterable[Errors]) -> Errors:
    counts = ((e.substitutions, e.deletions, e.insertions, e.total) for e in errors)
    return Errors(*map(sum, zip(*counts, strict=True)))


def characters_of(symbols: Iterable[str]) -> list[str]:
    """The characters of spelled-out text, in NFC, without outer spaces. A `<tag>` is one."""
    text = "\0".join(symbols)
    parts = re.split(r"(<[^<>\0]+>)", text)
    units = [
        unit
        for index, part in enumerate(parts)
        for unit in ([" " if part == SPACE else part] if index % 2 else nfc(part.replace("\0", "")))
    ]
    inked = [index for index, unit in enumerate(units) if unit != " "]
    return units[inked[0] : inked[-1] + 1] if inked else []


def words_of(characters: Units) -> list[str]:
    return "".join(characters).split()


def distance(reference: Sequence[object], hypothesis: Sequence[object]) -> int:
    return int(editdistance.eval(reference, hypothesis))


def edits_between(reference: Units, hypothesis: Units) -> Editops:
    """With a hint, the search starts near the diagonal, which is far quicker for a whole book."""
    hint = 64 if len(reference) > _LONG_TEXT else None
    return Levenshtein.editops(reference, hypothesis, score_hint=hint)


def count_errors(reference: Units, hypothesis: Units) -> Errors:
    kinds = [edit[0] for edit in edits_between(reference, hypothesis).as_list()]
    return Errors(
        kinds.count("replace"), kinds.count("delete"), kinds.count("insert"), len(reference)
    )


def differences(reference: Units, hypothesis: Units) -> Iterator[tuple[Units, Units]]:
    """Both texts cut into stretches that are equal, substituted, deleted or inserted."""
    for part in Levenshtein.opcodes(reference, hypothesis):
        yield reference[part.src_start : part.src_end], hypothesis[part.dest_start : part.dest_end]


def confusions(pairs: Iterable[tuple[Units, Units]]) -> Counter[tuple[str, str]]:
    """How often each unit was read as another; a missing side is the empty string."""
    counts: Counter[tuple[str, str]] = Counter()
    for reference, hypothesis in pairs:
        for edit in edits_between(reference, hypothesis):
            truth = "" if edit.tag == "insert" else reference[edit.src_pos]
            counts[truth, "" if edit.tag == "delete" else hypothesis[edit.dest_pos]] += 1
    return counts


def bootstrap(errors: Sequence[Errors], seed: int, rounds: int = 1000) -> tuple[float, float]:
    """The 95% interval of the rate, from resampling whole lines."""
    import numpy as np

    if not errors:
        return 0.0, 0.0
    # Drawing how often each distinct (edits, length) occurs is quick on any number of lines.
    kinds = Counter((e.edits, e.total) for e in errors)
    values, counts = (np.array(column) for column in zip(*sorted(kinds.items()), strict=True))
    draws = np.random.default_rng(seed).multinomial(len(errors), counts / len(errors), rounds)
    edits, totals = (draws @ values).T
    rates = np.sort(100 * edits / np.maximum(totals, 1))
    return float(rates[rounds // 40]), float(rates[-1 - rounds // 40])
