"""Splitting transcripts by page into PyLaia's tables, lists of lines, and symbols."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from htrkit.core.errors import HtrError
from htrkit.core.files import write_new
from htrkit.core.text import normal_text, spell, unspell
from htrkit.core.transcript import BLANK, SPACE
from htrkit.formats.tables import listed_ids, page_of, read_table, symbols_bytes, table_bytes

_LIST_NAMES = {"train": "Train", "valid": "Validation", "test": "Test"}


@dataclass(frozen=True)
class Splits:
    """`texts` has each line's text. `lists` and `keys` are by split: train, valid, perhaps test."""

    texts: Mapping[str, str]
    lists: Mapping[str, Path]
    keys: Mapping[str, Sequence[str]]

    @classmethod
    def read(cls, transcripts: Path, lists: Mapping[str, Path]) -> "Splits":
        table = read_table(transcripts)
        if any(SPACE in row for row in table.values()):
            texts = {key: unspell(row) for key, row in table.items()}
        else:
            texts = {key: normal_text(" ".join(row)) for key, row in table.items()}
        keys = {split: listed_ids(path, list(texts)) for split, path in lists.items()}
        return cls(texts, lists, keys)

    def overlaps(self) -> list[HtrError]:
        """An error for each two splits that share lines."""
        errors, fix = [], "give each page to one list"
        for first, second in combinations(self.keys, 2):
            if both := sorted(set(self.keys[first]) & set(self.keys[second])):
                cause = f"shares {len(both)} lines with {self.lists[second]}, such as {both[0]!r}"
                errors.append(HtrError(cause, path=self.lists[first], fix=fix))
        return errors

    def write(self, out: Path, overwrite: bool) -> None:
        learnt = [*self.keys["train"], *self.keys["valid"]]
        alphabet = {symbol for key in learnt for symbol in spell(self.texts[key])} | {SPACE}
        write_new(out / "symbols.txt", symbols_bytes([BLANK, *sorted(alphabet)]), overwrite)
        for split, keys in self.keys.items():
            table = table_bytes([key, *spell(f" {self.texts[key]} ")] for key in keys)
            write_new(out / f"{split}_gt.txt", table, overwrite)
            listing = table_bytes([key] for key in keys)
            write_new(out / f"{_LIST_NAMES[split]}Lines.lst", listing, overwrite)

    def statistics(self) -> dict[str, dict[str, int]]:
        """Counts for each split, and for their total."""
        total = [key for keys in self.keys.values() for key in keys]
        return {split: self._counts(keys) for split, keys in {**self.keys, "total": total}.items()}

    def _counts(self, keys: Sequence[str]) -> dict[str, int]:
        texts = [self.texts[key] for key in keys]
        words = [word for text in texts for word in text.split()]
        return {
            "pages": len(set(map(page_of, keys))),
            "lines": len(keys),
            "words": len(words),
            "lexicon": len(set(words)),
            "character_set": len(set("".join(texts))),
            "characters": sum(map(len, texts)),
        }
