"""The CTC prefix beam search.

A prefix is a row of a tree: its parent plus one arc of the speller. The beam holds, for each of
its prefixes, the log-probabilities of the paths that end in a blank and in its last symbol.
Python makes all arrays, which keeps compiling short and shares nothing between threads.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numba
import numpy as np

from htrkit.decoding.language_model import NO_TOKEN, Trie, advance
from htrkit.decoding.spelling import ANY, LABEL, OPENING, ROOT, TARGET, TOKEN, Speller

PREFIX = np.dtype(
    [
        ("parent", np.int64),
        ("label", np.int64),
        ("arc", np.int64),
        ("node", np.int64),  # of the speller
        ("state", np.int64),  # of the language model
        ("length", np.int64),
        ("child", np.int64),  # the newest one, or 0
        ("sibling", np.int64),  # the next older one, or 0
        ("rank", np.int64),  # in the beam, or -1
        ("lm", np.float64),  # log10 probability of the completed tokens
        ("prior", np.float64),  # all that is added to ln P_ctc for ranking
    ]
)
ENTRY = np.dtype(
    [
        ("prefix", np.int64),  # -1 until it joins the tree
        ("blank", np.float64),
        ("symbol", np.float64),
        ("total", np.float64),
        ("score", np.float64),
        # What a prefix needs to join the tree:
        ("parent", np.int64),
        ("label", np.int64),
        ("arc", np.int64),
        ("state", np.int64),
        ("lm", np.float64),
        ("complete", np.bool_),  # set at the end: the text does not stop inside a word
    ],
    align=True,
)


class Settings(NamedTuple):
    weight: float
    bonus: float
    margin: float  # natural log
    best_only: bool  # runners-up are not wanted


Reading = tuple[tuple[int, ...], float]  # labels and score


def search_prefixes(
    log_probs: np.ndarray, trie: Trie, speller: Speller, settings: Settings, width: int
) -> Iterator[Reading]:
    """The readings of finite `log_probs`, `[T, C]`, that a beam of `width` finds, best first."""
    frames, classes = log_probs.shape
    tree = np.empty(frames * width + 1, PREFIX)
    beams, tried = np.empty((2, width + 1), ENTRY), np.empty(classes, np.int64)
    beam = _run(log_probs, trie, speller, settings, tree, beams, tried)
    _finish(beam, tree, trie, speller, settings)
    parent_of, label_of = tree["parent"].item, tree["label"].item
    for rank in ranking(beam["score"], beam["complete"]):
        labels, prefix = [], beam["prefix"].item(rank)
        while prefix:
            labels.append(label_of(prefix))
            prefix = parent_of(prefix)
        yield tuple(reversed(labels)), beam["score"].item(rank)


def ranking(scores: np.ndarray, complete: np.ndarray) -> list[int]:
    """A last beam's ranks, best first. Texts that stop inside a word count only if all do."""
    order = np.argsort(-scores, kind="stable")
    return order[complete[order]].tolist() or order.tolist()


@numba.njit(cache=True, nogil=True)
def _merge(a: float, b: float) -> float:
    """The log-probability of either of two sets of paths."""
    if a < b:
        a, b = b, a
    return a if b <= a - 17 else a + math.log1p(math.exp(b - a))


@numba.njit(cache=True, nogil=True)
def _arcs_for(first_arc: np.ndarray, arcs: np.ndarray, node: int, label: int) -> tuple[int, int]:
    """The range of `node`'s arcs that read `label`."""
    first, end = first_arc[node], first_arc[node + 1]
    low, high = first, end
    while low < high:
        middle = (low + high) >> 1
        if arcs[middle, LABEL] < label:
            low = middle + 1
        else:
            high = middle
    while high < end and arcs[high, LABEL] == label:
        high += 1
    if low == high and first < end and arcs[first, LABEL] == ANY:
        return first, first + 1
    return low, high


@numba.njit(cache=True, nogil=True)
def make_room(beam: np.ndarray, size: int, score: float) -> int:
    """Shift the first `size` entries of a sorted beam, and return the place for `score`.

    Entry `size` is overwritten, so a full beam needs a spare one for its worst to drop into.
    """
    while size and beam[size - 1].score < score:
        beam[size] = beam[size - 1]
        size -= 1
    return size


@numba.njit(cache=True, nogil=True)
def _is_outrun(beam: np.ndarray, rank: int, tree: np.ndarray) -> bool:
    """Whether a better entry has the same future and leads however its paths end.

    Without this test the beam fills with variants of doubts that the model has forgotten.
    It ignores the paths that a parent may yet add, so it is only used to make room.
    """
    entry = beam[rank]
    prefix = tree[entry.prefix]
    for i in range(rank):
        other = tree[beam[i].prefix]
        if (other.state, other.node, other.label) == (prefix.state, prefix.node, prefix.label):
            lead = other.prior - prefix.prior
            if beam[i].blank + lead >= entry.blank and beam[i].symbol + lead >= entry.symbol:
                return True
    return False


@numba.njit(cache=True, nogil=True)
def _run(
    log_probs: np.ndarray,
    trie: Trie,
    speller: Speller,
    settings: Settings,
    tree: np.ndarray,
    beams: np.ndarray,
    tried: np.ndarray,
) -> np.ndarray:
    """Return the last beam.

    Work space for a beam of B: `tree` is `PREFIX [T * B + 1]`, `beams` is
    `ENTRY [2, B + 1]` and `tried` is `int64 [C]`.
    """
    weight, bonus, margin, best_only = settings
    first_arc, arcs, outlook = speller.first_arc, speller.arcs, speller.outlook
    beam, fresh = beams[0], beams[1]
    width = len(beam) - 1
    root = tree[0]
    root.node, root.state = speller.first_node, speller.first_state
    root.parent = root.label = root.length = root.child = root.rank = 0
    root.lm = root.prior = 0.0
    start = beam[0]
    start.prefix, start.blank, start.symbol, start.total = 0, 0.0, -np.inf, 0.0
    size = used = 1

    for t in range(len(log_probs)):
        # Prefixes that stay gather their own paths, and those of a parent in the beam.
        count = 0
        for i in range(size):
            entry = beam[i]
            prefix = tree[entry.prefix]
            blank, symbol = entry.total + log_probs[t, 0], entry.symbol
            parent = tree[prefix.parent]
            if entry.prefix and parent.rank >= 0:
                source = beam[parent.rank]
                inflow = source.blank if parent.label == prefix.label else source.total
                symbol = _merge(symbol, inflow)
            symbol += log_probs[t, prefix.label]
            total = _merge(blank, symbol)
            score = total + prefix.prior
            new = fresh[make_room(fresh, count, score)]
            new.prefix, new.score = entry.prefix, score
            new.blank, new.symbol, new.total = blank, symbol, total
            count += 1
        cutoff = fresh[0].score - margin
        if count == width:
            cutoff = max(cutoff, fresh[width - 1].score)

        # Few symbols are likely enough in a frame to be worth trying on each prefix.
        reach = -np.inf
        for i in range(size):
            prefix = tree[beam[i].prefix]
            reach = max(reach, beam[i].total + weight * prefix.lm + bonus * (prefix.length + 1))
        choices = 0
        for label in range(1, log_probs.shape[1]):
            if log_probs[t, label] + reach > cutoff:
                tried[choices] = label
                choices += 1
                if log_probs[t, label] > log_probs[t, tried[0]]:  # first, to raise the cutoff
                    tried[0], tried[choices - 1] = label, tried[0]

        # A new prefix is noted by its parent, and joins the tree only if it lasts the frame.
        for choice in range(choices):
            label = tried[choice]
            for i in range(size):
                entry = beam[i]
                prefix = tree[entry.prefix]
                symbol = entry.blank if label == prefix.label else entry.total
                symbol += log_probs[t, label]
                extra = bonus * (prefix.length + 1)
                if symbol + weight * prefix.lm + extra <= cutoff:  # tokens can only lower it
                    continue
                low, high = _arcs_for(first_arc, arcs, prefix.node, label)
                for arc in range(low, high):
                    child = prefix.child
                    while child and (tree[child].arc != arc or tree[child].label != label):
                        child = tree[child].sibling
                    if child and tree[child].rank >= 0:
                        continue
                    lm, state = advance(trie, prefix.state, arcs[arc, TOKEN])
                    if label == speller.space and prefix.node != OPENING:
                        cost, state = advance(trie, state, speller.gap)
                        lm += cost
                    lm += prefix.lm
                    score = symbol + weight * (lm + outlook[arcs[arc, TARGET]]) + extra
                    if score <= cutoff:
                        continue
                    new = fresh[make_room(fresh, count, score)]
                    new.prefix, new.score = child if child else -1, score
                    new.blank, new.symbol, new.total = -np.inf, symbol, symbol
                    new.parent, new.label, new.arc = entry.prefix, label, arc
                    new.state, new.lm = state, lm
                    count = min(count + 1, width)
                    cutoff = max(cutoff, score - margin)
                    if count == width:
                        cutoff = max(cutoff, fresh[width - 1].score)

        for i in range(size):
            tree[beam[i].prefix].rank = -1
        size = 0
        for i in range(count):
            if fresh[i].score < fresh[0].score - margin:
                break
            beam[size] = fresh[i]
            entry = beam[size]
            if entry.prefix < 0:
                prefix, parent = tree[used], tree[entry.parent]
                prefix.parent, prefix.label, prefix.arc = entry.parent, entry.label, entry.arc
                prefix.node, prefix.state = arcs[entry.arc, TARGET], entry.state
                prefix.lm, prefix.prior = entry.lm, entry.score - entry.total
                prefix.length, prefix.child, prefix.sibling = parent.length + 1, 0, parent.child
                prefix.rank = -1
                entry.prefix = parent.child = used
                used += 1
            # After a space the future differs too, as the line may end and take its cost back.
            may_drop = best_only and count == width and tree[entry.prefix].label != speller.space
            if not (may_drop and _is_outrun(beam, size, tree)):
                tree[entry.prefix].rank = size
                size += 1
    return beam[:size]


@numba.njit(cache=True, nogil=True)
def _finish(
    beam: np.ndarray, tree: np.ndarray, trie: Trie, speller: Speller, settings: Settings
) -> None:
    """Give each entry its score as a whole line, and note whether its last word is complete."""
    for entry in beam:
        last = entry.prefix
        while last and tree[last].label == speller.space:
            last = tree[last].parent  # takes back what trailing spaces have cost
        prefix = tree[last]
        low, high = -1, 0  # one pass with no arc, unless a word is still open
        if prefix.node > OPENING:
            low, high = _arcs_for(speller.first_arc, speller.arcs, prefix.node, speller.space)
        best = -np.inf
        for arc in range(low, high):
            if arc < 0 or speller.arcs[arc, TARGET] == ROOT:
                word = NO_TOKEN if arc < 0 else speller.arcs[arc, TOKEN]
                lm, state = 0.0, prefix.state
                for token in (word, speller.padding if last else NO_TOKEN, speller.end):
                    cost, state = advance(trie, state, token)
                    lm += cost
                best = max(best, lm)
        entry.complete = best > -np.inf
        if entry.complete:
            prior = settings.weight * (prefix.lm + best)
            entry.score = entry.total + prior + settings.bonus * tree[entry.prefix].length
