"""htr-prepare."""

from collections.abc import Iterable
from itertools import combinations
from pathlib import Path

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import write_new
from htrkit.core.result import Result
from htrkit.core.text import normal_text, spell, unspell
from htrkit.core.transcript import BLANK, SPACE
from htrkit.formats.tables import listed_ids, page_of, read_table, symbols_bytes, table_bytes

_LIST_NAMES = {"train": "Train", "valid": "Validation", "test": "Test"}


def _statistics(texts: dict[str, str], keys: Iterable[str]) -> dict[str, int]:
    lines = {key: texts[key] for key in keys}
    words = [word for text in lines.values() for word in text.split()]
    return {
        "pages": len(set(map(page_of, lines))),
        "lines": len(lines),
        "words": len(words),
        "lexicon": len(set(words)),
        "character_set": len(set("".join(lines.values()))),
        "characters": sum(map(len, lines.values())),
    }


def prepare(
    transcripts: Path,
    *,
    train: Path,
    valid: Path,
    test: Path | None = None,
    out: Path,
    overwrite: bool = False,
) -> Result:
    """Split transcripts by page into spelled-out tables, lists of lines, and symbols.txt.

    Args:
        transcripts: Rows of `<page>.<line> text`.
        train: A list of the pages to train on.
        valid: A list of the pages to validate on.
        test: A list of the pages to test on.
        out: The folder for the files.
    """
    table, failures = read_table(transcripts), Failures()
    spelled = any(SPACE in row for row in table.values())
    texts = {k: unspell(row) if spelled else normal_text(" ".join(row)) for k, row in table.items()}
    lists = {"train": train, "valid": valid} | ({"test": test} if test else {})
    splits = {name: listed_ids(path, list(texts)) for name, path in lists.items()}
    for first, second in combinations(splits, 2):
        if both := sorted(set(splits[first]) & set(splits[second])):
            cause = f"shares {len(both)} lines with {lists[second]}, such as {both[0]!r}"
            failures.add(HtrError(cause, path=lists[first], fix="give each page to one list"))
    if failures.messages:
        return Result({}, failures=failures.messages)
    alphabet = {s for key in splits["train"] + splits["valid"] for s in spell(texts[key])}
    files = {"symbols.txt": symbols_bytes([BLANK, *sorted(alphabet | {SPACE})])}
    for name, keys in splits.items():
        files[f"{name}_gt.txt"] = table_bytes([key, *spell(f" {texts[key]} ")] for key in keys)
        files[f"{_LIST_NAMES[name]}Lines.lst"] = table_bytes([key] for key in keys)
    for name, content in files.items():
        write_new(out / name, content, overwrite)
    splits["total"] = [key for keys in splits.values() for key in keys]
    figures = {name: _statistics(texts, keys) for name, keys in splits.items()}
    rows = [" " * 14 + "".join(f"{name:>10}" for name in figures)]
    for what in figures["total"]:
        counts = "".join(f"{column[what]:>10,}" for column in figures.values())
        rows.append(f"{what.replace('_', ' '):14}{counts}")
    return Result(figures, "\n".join(rows))
