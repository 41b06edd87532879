"""One form for text and names, and the order of symbols on a right-to-left line."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from htrkit.core.transcript import SPACE

# Control characters cannot be written to XML, and nobody writes them by hand.
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1b\ufeff\ufffe\uffff]")


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def normal_text(text: str) -> str:
    """NFC, with single spaces between words and none around them."""
    return " ".join(nfc(_CONTROLS.sub("", text)).split())


def spell(text: str) -> list[str]:
    """A symbol for each character."""
    return [SPACE if character == " " else character for character in text]


def unspell(symbols: Iterable[str], space: str = SPACE) -> str:
    return normal_text("".join([" " if symbol == space else symbol for symbol in symbols]))


def safe_name(name: str) -> str:
    """`name` as one field of a table and one file name on any system."""
    return re.sub(r'[\s/\\:*?"<>|\x00-\x1f]|^[#.]', "_", nfc(name))


def unique(name: str, taken: set[str]) -> str:
    """`name`, with a number if it is in `taken`, which gains it. Letter case is ignored."""
    candidate, count = name, 1
    while candidate.casefold() in taken:
        count = count + 1 if count < 9 else max(count + 1, len(taken))  # many twins stay linear
        candidate = f"{name}_{count}"
    taken.add(candidate.casefold())
    return candidate


def paired_words(old: Sequence[str], new: Sequence[str]) -> list[int | None]:
    """For each new word, the index of the old one that it is or takes the place of, if any."""
    partners: list[int | None] = []
    for _, old_start, old_end, start, end in SequenceMatcher(None, old, new, False).get_opcodes():
        one_for_one = old_end - old_start == end - start
        partners += range(old_start, old_end) if one_for_one else [None] * (end - start)
    moved = [index for index in range(len(old)) if index not in partners]
    for place, word in enumerate(new):
        if partners[place] is None:
            partners[place] = next((index for index in moved if old[index] == word), None)
            moved = [index for index in moved if index != partners[place]]
    return partners


def compared_words(first: list[str], second: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Both lists cut into stretches that correspond, word for word where that can be done."""
    for _, a, a_end, b, b_end in SequenceMatcher(None, first, second, False).get_opcodes():
        if a_end - a == b_end - b:
            yield from (([x], [y]) for x, y in zip(first[a:a_end], second[b:b_end], strict=True))
        else:
            yield first[a:a_end], second[b:b_end]


def moved_position(old: str, new: str, position: int) -> int:
    """Where a place between two characters of `old` has got to in `new`."""
    for _, old_start, old_end, start, end in SequenceMatcher(None, old, new, False).get_opcodes():
        if old_start <= position < old_end:
            return min(start + position - old_start, end)
    return len(new)


def _direction(symbol: str) -> str:
    return unicodedata.bidirectional(symbol[0]) if symbol[0] != "<" else "ON"


def _count_letters(symbols: Iterable[str]) -> tuple[int, int]:
    """How many run to the right, and how many to the left. Marks of direction are no letters."""
    directions = [_direction(symbol) for symbol in symbols if symbol and symbol[0].isalpha()]
    leftwards = directions.count("R") + directions.count("AL")
    return len(directions) - leftwards, leftwards


def has_right_to_left(symbols: Iterable[str]) -> bool:
    return any(_direction(s) in ("R", "AL") and s[0].isalpha() for s in set(symbols) if s)


def is_right_to_left(symbols: Iterable[str]) -> bool:
    """Most of the letters decide."""
    rightwards, leftwards = _count_letters(symbols)
    return leftwards > 0 and leftwards >= rightwards


def with_mirrors(alphabet: set[str]) -> set[str]:
    """With the mirror image of each bracket, which `reorder` needs to undo its own work."""
    from bidi.mirror import MIRRORED

    return alphabet | {MIRRORED[symbol] for symbol in alphabet if symbol in MIRRORED}


def reorder(
    symbols: Sequence[str],
    alphabet: Container[str] | None = None,
    right_to_left: bool | None = None,
) -> list[tuple[int, str]]:
    """Turn logical order into the order on the page, or back, as (old position, symbol).

    Unless its direction is given, a line runs as most of its letters do, which gives the same
    answer from either order. Brackets are mirrored, unless `alphabet` lacks the mirror image.
    """
    if not right_to_left and not has_right_to_left(symbols):
        return list(enumerate(symbols))
    if right_to_left is None:
        right_to_left = is_right_to_left(symbols)
    from bidi import algorithm
    from bidi.mirror import MIRRORED

    # The algorithm drops joiners and marks of direction; here they have to keep their place.
    usual = ("L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM")
    stand_ins = "".join(s[0] if _direction(s) in usual else "!" for s in symbols)
    base = (
        {"base_level": 1, "base_dir": "R"} if right_to_left else {"base_level": 0, "base_dir": "L"}
    )
    storage = algorithm.get_empty_storage() | base
    algorithm.get_embedding_levels(stand_ins, storage)
    for position, character in enumerate(storage["chars"]):
        character["position"] = position
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    algorithm.reorder_resolved_levels(storage, False)
    result = []
    for character in storage["chars"]:
        symbol = symbols[character["position"]]
        mirror = MIRRORED.get(symbol, symbol) if character["level"] % 2 else symbol
        result.append(
            (character["position"], mirror if alphabet is None or mirror in alphabet else symbol)
        )
    return result
