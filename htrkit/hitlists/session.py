"""What the labelling page asks for and does. Any number of tabs may share one session."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.errors import HtrError
from htrkit.core.text import normal_text
from htrkit.hitlists.classes import HitLists
from htrkit.hitlists.cover import Cover
from htrkit.hitlists.labels import LabelFile
from htrkit.search.by_example import best
from htrkit.search.index import Index

GRID, _FOUND, _LONGEST = 24, 20, 500
_SURE, _WORTH_SUGGESTING = 0.88, 0.6  # similarity to a class's centroid


class Conflict(HtrError):
    """A label is no longer what the page thinks it is."""


@dataclass
class Change:
    """A word's label goes from `was` to `text`; empty is none."""

    word: int
    text: str
    was: str


@dataclass
class Rejection:
    """That a word is not `text`; or, if not `rejected`, that this is taken back."""

    word: int
    text: str
    rejected: bool


class Session:
    def __init__(self, index: Index, labels: Path, threads: int) -> None:
        self.index, self.labels = index, LabelFile(labels, index, one_each=True)
        refusals = labels.with_name(f"{labels.stem}.rejected.csv")
        self._rejections = LabelFile(refusals, index, one_each=False)
        self._vectors = np.array(index.vectors)
        self._cover, self.lists = Cover(self._vectors, threads), HitLists(self._vectors)
        self._written = self._vectors.any(axis=1)
        self._take_in()

    def _take_in(self) -> None:
        old = dict.fromkeys(np.flatnonzero(self.lists.labels >= 0).tolist(), "")
        self._write(old | dict(self.labels.texts()))
        self._rejected: dict[str, set[int]] = defaultdict(set)
        for word, text in self._rejections.texts():
            self._rejected[text].add(word)

    def _write(self, texts: dict[int, str]) -> None:
        self.lists.write(texts)
        self._cover.mark(
            np.array(list(texts), int), np.array(list(map(bool, texts.values())), bool)
        )

    def refresh(self) -> None:
        """Follow what another program has done to the files."""
        if stale := [file for file in (self.labels, self._rejections) if file.is_stale()]:
            for file in stale:
                file.load()
            self._take_in()

    def _similarity(self, words: np.ndarray, number: int) -> np.ndarray:
        centroid = self.lists.nearest.points[number]
        return self._vectors[words] @ centroid / (np.linalg.norm(centroid) + 1e-9)

    def progress(self) -> dict[str, int]:
        labels = self.lists.labels[self.lists.labels >= 0]
        classes = int(np.count_nonzero(np.bincount(labels)))
        return {"words": len(self.index), "labelled": len(labels), "classes": classes}

    def next_word(self, skipped: Sequence[int]) -> dict[str, Any]:
        free = (self.lists.labels < 0) & self._written
        free[[word for word in skipped if 0 <= word < len(free)]] = False
        if not (chosen := self._cover.choose(1, free)):
            return {"word": None}
        word, number, text = chosen[0], self.lists.nearest.point[chosen[0]], ""
        if number >= 0 and self._similarity(np.array(chosen), number)[0] > _WORTH_SUGGESTING:
            text = self.lists.texts[number]
        return {"word": word, "suggestion": "" if word in self._rejected[text] else text}

    def hit_list(self, text: str, labelled: bool, start: int) -> list[dict[str, Any]]:
        """The words that are waiting for a decision; or else those that have this label."""
        if (number := self.lists.numbers.get(normal_text(text), -1)) < 0:
            return []
        if labelled:  # the oddest first, since those are the likely mistakes
            words = np.flatnonzero(self.lists.labels == number)
            words = words[best(-self._similarity(words, number), start + GRID)][start:]
        else:
            waiting = (self.lists.nearest.point == number) & (self.lists.labels < 0)
            waiting[list(self._rejected[self.lists.texts[number]])] = False
            words = np.flatnonzero(waiting & self._written)
            words = words[best(-self.lists.nearest.squared[words], GRID)]
        sure = (self._similarity(words, number) > _SURE) | labelled
        return [{"word": w, "sure": s} for w, s in zip(words.tolist(), sure.tolist(), strict=True)]

    def search(self, wanted: str) -> list[dict[str, Any]]:
        labels, wanted = self.lists.labels, normal_text(wanted).casefold()
        counts = np.bincount(labels[labels >= 0], minlength=len(self.lists.texts)).tolist()
        found = [
            (text.casefold() != wanted, -count, text)
            for text, count in zip(self.lists.texts, counts, strict=True)
            if count and wanted in text.casefold()
        ]
        return [{"text": text, "labelled": -count} for _, count, text in sorted(found)[:_FOUND]]

    def apply(self, changes: Sequence[Change], rejections: Sequence[Rejection]) -> None:
        """All of the changes, or none."""
        items: list[Change | Rejection] = [*changes, *rejections]
        for item in items:
            item.text = normal_text(item.text.encode(errors="replace").decode())
            if not 0 <= item.word < len(self.index) or len(item.text) > _LONGEST:
                raise HtrError(f"there is no such word, or its text is over {_LONGEST} characters")
        for change in changes:
            now = self.lists.text(change.word)
            if normal_text(now) not in (normal_text(change.was), change.text):
                state = f"been labelled {now!r}" if now else "lost its label"
                raise Conflict(f"a word has {state} elsewhere, so nothing was changed")
        if changes:
            self.labels.change((c.word, c.text, bool(c.text)) for c in changes)
            self._write({change.word: change.text for change in changes})
        if rejections:
            self._rejections.change((r.word, r.text, r.rejected) for r in rejections)
        for each in rejections:
            if each.rejected:
                self._rejected[each.text].add(each.word)
            else:
                self._rejected[each.text].discard(each.word)
