"""Choosing the lines to validate on: never one that the model or a parent has learnt."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import numpy as np

from htrkit.core.errors import log
from htrkit.training.gather import CutPage
from htrkit.training.record import History, Known, Record

FEWEST_LINES = 5  # fewer say too little to be worth their loss to training
_FEWEST_PAGES = 3
_PAGE_SHARE, _LINE_SHARE, _MOST_LINES = 0.08, 1 / 8, 1000  # what is aimed at
# What may be taken from training at most: of all lines, and of those that are new in this run.
_LARGEST_SHARE, _LARGEST_SHARE_OF_NEW = 0.4, 0.5
Masks = dict[CutPage, np.ndarray]  # some of the lines of each of some pages


@dataclass(frozen=True)
class Split:
    """`withheld` is what training must do without: `valid`, and any copies of it."""

    valid: Masks = field(default_factory=dict)
    withheld: Masks = field(default_factory=dict)
    whole_pages: bool = False

    def training(self, pages: Sequence[CutPage]) -> Masks:
        masks = {page: ~self.withheld.get(page, ~_all_of(page)) for page in pages}
        return _with_lines(masks)


def _all_of(page: CutPage) -> np.ndarray:
    return np.ones(len(page.lines), bool)


def _with_lines(masks: Masks) -> Masks:
    return {page: mask for page, mask in masks.items() if mask.any()}


def count(masks: Masks) -> int:
    return sum(int(mask.sum()) for mask in masks.values())


def record_of(masks: Masks) -> Record:
    return Record.joined(page.record.only(mask) for page, mask in masks.items())


def _known(record: Record, pages: Iterable[CutPage]) -> dict[CutPage, Known]:
    if record.is_empty:
        return {page: Known(False, ~_all_of(page)) for page in pages}
    return {page: record.knows(page.record, page.texts(), page.key) for page in pages}


def unlearnt(masks: Masks, learnt: Record) -> Masks:
    return {page: masks[page] & ~known.lines for page, known in _known(learnt, masks).items()}


def _finder_of_copies(pages: Sequence[CutPage]) -> Callable[[CutPage], list[CutPage]]:
    """Gives those of `pages` that are a page itself, or the same in another file."""
    record = Record.joined(page.record for page in pages)

    def copies(page: CutPage) -> list[CutPage]:
        scans = record.scans_like(page.record)
        return [other for other in pages if other.scan in scans]

    return copies


def _without_copies(valid: Masks, pages: Sequence[CutPage], whole_pages: bool) -> Split:
    """Validate on `valid`, and keep whatever is the same in `pages` from training."""
    find_copies = _finder_of_copies(pages)
    copies = {copy: _all_of(copy) for page in valid for copy in find_copies(page)}
    if whole_pages:
        return Split(valid, copies, whole_pages)
    known = _known(record_of(valid), copies)
    return Split(valid, {page: known[page].lines for page in copies}, whole_pages)


class _Chooser:
    def __init__(self, pages: Sequence[CutPage], history: History) -> None:
        self._pages = pages
        self._learnt = _known(history.learnt, pages)
        self._held = {p: k.lines for p, k in _known(history.held_out, pages).items()}
        self._new = {page: ~self._learnt[page].lines & ~self._held[page] for page in pages}
        self._total, self._total_new = sum(len(page.lines) for page in pages), count(self._new)

    def _can_spare(self, withheld: Masks) -> bool:
        new = count({page: mask & self._new[page] for page, mask in withheld.items()})
        return (
            count(withheld) <= _LARGEST_SHARE * self._total
            and new <= _LARGEST_SHARE_OF_NEW * self._total_new
        )

    def _wanted(self, share: float) -> float:
        return min(max(share * self._total, FEWEST_LINES), _MOST_LINES)

    def whole_pages(self) -> Split:
        """Those that the parent held out, and then others until they have about enough lines."""
        unseen = [page for page in self._pages if not self._learnt[page].page]
        unseen.sort(key=lambda page: not self._held[page].any())
        valid, withheld, lines = Masks(), Masks(), 0
        copies, wanted = _finder_of_copies(self._pages), self._wanted(_PAGE_SHARE)
        for page in unseen:
            is_enough = lines >= FEWEST_LINES and lines + len(page.lines) / 2 >= wanted
            if is_enough and (lines >= _MOST_LINES or not self._held[page].any()):
                break
            more = withheld | {other: _all_of(other) for other in copies(page)}
            leaves_pages = len(self._pages) - len(more) >= _FEWEST_PAGES - 1
            if page not in withheld and leaves_pages and self._can_spare(more):
                valid[page], withheld = ~self._learnt[page].lines, more
                lines = count(valid)
        return Split(valid, withheld, whole_pages=True)

    def single_lines(self, seed: int) -> Split:
        """Those that the parent held out, and then new ones from all over the pages."""
        valid = {page: self._held[page] & ~self._learnt[page].lines for page in self._pages}
        new = [(page, line) for page in self._pages for line in np.flatnonzero(self._new[page])]
        # New lines are what the run is for, so their share is of themselves and not of all.
        wanted = min(max(_LINE_SHARE * (len(new) + count(valid)), FEWEST_LINES), _MOST_LINES)
        lacking = max(int(wanted) - count(valid), 0)
        for number in np.random.default_rng(abs(seed)).permutation(len(new))[:lacking]:
            page, line = new[number]
            valid[page][line] = True
        split = _without_copies(_with_lines(valid), self._pages, whole_pages=False)
        return split if self._can_spare(split.withheld) else Split()


def set_aside(pages: Sequence[CutPage], history: History, seed: int) -> Split:
    """Whole unseen pages if they can be spared, or else unseen lines, or else nothing."""
    chooser = _Chooser(pages, history)
    split = chooser.whole_pages()
    if count(split.valid) < FEWEST_LINES:
        split = chooser.single_lines(seed)
    return split if count(split.valid) >= FEWEST_LINES else Split()


def as_listed(listed: Sequence[CutPage], pages: Sequence[CutPage], learnt: Record) -> Split:
    """The unseen pages of `--valid`; if those are too few, the unseen lines of all of them."""
    known = _known(learnt, listed)
    valid = _with_lines({page: ~known[page].lines for page in listed if not known[page].page})
    whole_pages = count(valid) >= FEWEST_LINES
    if not whole_pages:
        valid = _with_lines({page: ~known[page].lines for page in listed})
    if left_out := sum(len(page.lines) for page in listed) - count(valid):
        example = next(page.name for page in listed if known[page].lines.any() or known[page].page)
        log.warning(
            "the model has already learnt from pages in --valid, such as %r: "
            "%d of their lines are left out",
            *(example, left_out),
        )
    split = _without_copies(valid, pages, whole_pages=True)
    if count(valid) < FEWEST_LINES or not split.training(pages):
        return Split()
    return Split(valid, split.withheld, whole_pages)


def as_before(pages: Sequence[CutPage], history: History) -> Split:
    """What the run that is resumed held out, and nothing more."""
    learnt = _known(history.learnt, pages)
    valid, withheld, whole_pages = Masks(), Masks(), True
    for page, held in _known(history.held_out, pages).items():
        is_same = np.isin(page.record.lines, history.held_out.lines)
        if held.page and not learnt[page].page:
            withheld[page] = _all_of(page)
            valid[page] = is_same if is_same.any() else held.lines & ~learnt[page].lines
        elif held.page:
            withheld[page] = held.lines & ~np.isin(page.record.lines, history.learnt.lines)
            valid[page] = withheld[page] & (is_same | ~learnt[page].lines)
            whole_pages &= not valid[page].any()
    return Split(_with_lines(valid), withheld, whole_pages)


def as_in_0_3_0(pages: Sequence[CutPage], learnt: Record) -> Split:
    """To resume a run of that release, which took the first lines of the same shuffled pages."""
    ends = list(accumulate(len(page.lines) for page in pages))
    total = ends[-1]
    taken = min(ends, key=lambda end: abs(end - min(total * _PAGE_SHARE, _MOST_LINES)))
    whole_pages = taken <= total / 4
    if not whole_pages:
        taken = min(max(total // 8, 1), total - 1)
    first = _with_lines({page: np.array(page.lines) < taken for page in pages})
    valid = _with_lines(unlearnt(first, learnt))
    return Split(valid, valid, whole_pages) if count(valid) >= FEWEST_LINES else Split()
