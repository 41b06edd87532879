"""Finding one text in another, whatever their line breaks, spaces, case and punctuation."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from htrkit.core.ngrams import row_digests

_PASSAGE, _ONE_IN = 24, 4  # a record keeps one in four of the digests of 24 letters in a row
_FOUND_SHARE = 0.8  # of a page's passages; formulas alone seldom reach it
_MATCH = 10  # letters in a row that count as a match
_LONGEST_TYPO, _LONGEST_PHRASE, _LONGEST_FORMULA = 6, 30, 250  # in letters
_SHORTEST_LINE = 15  # in letters; running text has shorter ones by chance
_MOST_OF_A_LINE = 0.8


def _plain(character: str) -> str:
    """A letter or digit without its case and accents; nothing for any other character."""
    return unicodedata.normalize("NFD", character.lower())[0] if character.isalnum() else ""


def plain_letters(text: str) -> str:
    return "".join(map(_plain, text))


def _letters(text: str) -> tuple[np.ndarray, np.ndarray]:
    """The codes of `plain_letters(text)`, and where each is in `text`."""
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    table = np.zeros(int(codes.max(initial=0)) + 1, np.uint32)
    for character in set(text):
        if plain := _plain(character):
            table[ord(character)] = ord(plain)
    places = np.flatnonzero(table[codes])
    return table[codes[places]], places


def window_digests(codes: np.ndarray, length: int) -> np.ndarray:
    """A digest of each `length` codes in a row."""
    if len(codes) < length:
        return np.zeros(0, np.uint64)
    return row_digests(np.lib.stride_tricks.sliding_window_view(codes, length))


def shortened(digests: np.ndarray) -> np.ndarray:
    return (digests >> np.uint64(32)).astype(np.uint32)


def among(values: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """`np.isin`, for many look-ups in one sorted array."""
    if not len(ordered):
        return np.zeros(values.shape, bool)
    return ordered[np.searchsorted(ordered, values).clip(max=len(ordered) - 1)] == values


def _sampled_passages(text: str) -> np.ndarray:
    """Chosen by their digests, so that the same are chosen wherever a text starts."""
    digests = shortened(window_digests(_letters(text)[0], _PASSAGE))
    return digests[digests % _ONE_IN == 0]


def passages_of(lines: Sequence[str]) -> np.ndarray:
    """Sorted digests by which `holds` knows a part of this text."""
    return np.unique(_sampled_passages("".join(lines)))


def holds(passages: np.ndarray, lines: Sequence[str]) -> bool:
    """Whether most of these lines were in the text that `passages` came from."""
    # The lines may follow each other, or be scattered over their page.
    for parts in (["".join(lines)], lines):
        found = among(np.concatenate([_sampled_passages(part) for part in parts]), passages)
        if len(found) and found.mean() >= _FOUND_SHARE:
            return True
    return False


def _matching_stretches(codes: np.ndarray, held_out: Sequence[str]) -> list[tuple[int, int]]:
    """Where `codes` has most of a held-out line, or a long part of one.

    A formula that the text has often, and not only in its copy of those lines, is let be.
    """
    lines = [_letters(line)[0] for line in held_out]
    # Windows that run from one line into the next also catch the short lines between long ones.
    wanted = window_digests(np.concatenate(lines), _MATCH)
    lengths = np.concatenate([np.full(len(line), len(line)) for line in lines])[: len(wanted)]
    order = np.argsort(wanted)
    digests = window_digests(codes, _MATCH)
    starts = np.flatnonzero(among(digests, wanted[order]))
    if not len(starts):
        return []
    line_lengths = lengths[order][np.searchsorted(wanted[order], digests[starts])]
    firsts = np.flatnonzero(np.diff(starts, prepend=-np.inf) > _MATCH + _LONGEST_TYPO)
    begins, ends = starts[firsts], np.maximum.reduceat(starts, firsts) + _MATCH
    enough = _MOST_OF_A_LINE * np.maximum.reduceat(line_lengths, firsts)
    is_long = ends - begins >= enough.clip(_SHORTEST_LINE, _LONGEST_PHRASE)
    _, which, counts = np.unique(digests[starts], return_inverse=True, return_counts=True)
    is_rare = np.minimum.reduceat(counts[which], firsts) <= 1.5 * np.quantile(counts, 0.1)
    is_copy = (is_long & is_rare) | (ends - begins > _LONGEST_FORMULA)
    return list(zip(begins[is_copy].tolist(), ends[is_copy].tolist(), strict=True))


def _whole_lines(codes: np.ndarray, held_out: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Where `codes` has all the letters of a held-out line, even one that is made of formulas."""
    by_opening = defaultdict(list)
    for line in (_letters(line)[0] for line in set(held_out)):
        if len(line) >= _SHORTEST_LINE:
            by_opening[int(window_digests(line, _SHORTEST_LINE)[0])].append(line)
    digests = window_digests(codes, _SHORTEST_LINE)
    for start in np.flatnonzero(among(digests, np.array(sorted(by_opening), np.uint64))).tolist():
        for line in by_opening[int(digests[start])]:
            if np.array_equal(codes[start : start + len(line)], line):
                yield start, start + len(line)


def without(lines: Sequence[str], held_out: Sequence[str]) -> list[str]:
    """`lines` with the held-out text cut out of them. A line that is cut in two gives two."""
    if not lines or not held_out:
        return list(lines)
    text = "\n".join(lines)
    codes, places = _letters(text)
    parts, done = [], 0
    for begin, end in sorted(
        [*_matching_stretches(codes, held_out), *_whole_lines(codes, held_out)]
    ):
        parts.append(text[done : places[begin]])
        done = max(done, places[end - 1] + 1)
    pieces = (piece.strip() for part in (*parts, text[done:]) for piece in part.split("\n"))
    # A line that is too short to be found in running text is still found on its own.
    whole_lines = {plain_letters(line) for line in held_out}
    longest = 2 * max(map(len, held_out))
    return [p for p in pieces if p and (len(p) > longest or plain_letters(p) not in whole_lines)]
