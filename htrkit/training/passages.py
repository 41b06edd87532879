"""Finding one text in another, whatever their line breaks, spaces, case and punctuation."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from htrkit.core.ngrams import row_digests

_PASSAGE, _STRIDE = 20, 8  # a record keeps the digest of 20 letters, from every eighth letter on
_FOUND_SHARE = 0.7  # of a page's passages; formulas alone stay below it
_MATCH = 10  # letters in a row that count as a match
_LONGEST_TYPO, _LONGEST_FORMULA = 6, 30  # in letters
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


def passages_of(lines: Sequence[str]) -> np.ndarray:
    """Sorted digests by which `holds` knows a part of this text."""
    codes, _ = _letters("".join(lines))
    return np.unique(shortened(window_digests(codes, _PASSAGE)[::_STRIDE]))


def holds(passages: np.ndarray, lines: Sequence[str]) -> bool:
    """Whether most of these lines were in the text that `passages` came from."""
    digests = np.concatenate([window_digests(_letters(line)[0], _PASSAGE) for line in lines])
    found = int(among(shortened(digests), passages).sum())
    return found > 0 and found >= _FOUND_SHARE * (len(digests) // _STRIDE)


def _matching_stretches(codes: np.ndarray, held_out: Sequence[str]) -> list[tuple[int, int]]:
    """Where `codes` has most of a held-out line, or a long part of one."""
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
    long = ends - begins >= enough.clip(2 * _MATCH * _MOST_OF_A_LINE, _LONGEST_FORMULA)
    return list(zip(begins[long].tolist(), ends[long].tolist(), strict=True))


def without(lines: Sequence[str], held_out: Sequence[str]) -> list[str]:
    """`lines` with the held-out text cut out of them. A line that is cut in two gives two."""
    if not lines or not held_out:
        return list(lines)
    text = "\n".join(lines)
    codes, places = _letters(text)
    parts, done = [], 0
    for begin, end in _matching_stretches(codes, held_out):
        parts.append(text[done : places[begin]])
        done = places[end - 1] + 1
    pieces = (piece.strip() for part in (*parts, text[done:]) for piece in part.split("\n"))
    # A line that is too short to be found in running text is still found on its own.
    whole_lines = {plain_letters(line) for line in held_out}
    longest = 2 * max(map(len, held_out))
    return [p for p in pieces if p and (len(p) > longest or plain_letters(p) not in whole_lines)]
