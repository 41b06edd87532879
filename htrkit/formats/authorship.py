"""Who wrote a line, from its mark and from what it says now.

A mark holds a digest of the text that it was made for. An editor need know nothing of marks:
whatever it changes, in a line or in one of its words, no longer fits the digest.
"""

import hashlib
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from htrkit.core.page import Author, Line, Origin
from htrkit.core.text import compared_words

_MOST_MERGED_DIFFERENCES = 10


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Mark:
    """`text` is the digest of the line's text, and `words` that of its words if they differed."""

    author: Author
    text: str
    model: str = ""
    words: str = ""

    @classmethod
    def of(cls, line: Line, word_text: str | None = None) -> "Mark":
        origin = line.origin or Origin(Author.PERSON)
        words = "" if word_text in (None, line.text) else digest(word_text or "")
        return cls(origin.author, digest(line.text), origin.model, words)


class Verdict(NamedTuple):
    text: str
    origin: Origin | None
    stale_words: bool


def _merged(line_text: str, word_text: str, original: str) -> str | None:
    """Both corrections, where a line and its words were corrected in different places.

    Only the digest of the `original` is known. So each way of taking the differences from one side
    or the other is tried, and what gives the original was not corrected.
    """
    stretches = list(compared_words(line_text.split(), word_text.split()))
    if sum(first != second for first, second in stretches) > _MOST_MERGED_DIFFERENCES:
        return None
    choices = [[(a, b)] if a == b else [(a, b), (b, a)] for a, b in stretches]
    for choice in product(*choices):
        if digest(" ".join(word for old, _ in choice for word in old)) == original:
            return " ".join(word for _, new in choice for word in new)
    return None


def _differ(text: str, word_text: str) -> bool:
    """Some programs make a word of each punctuation mark, or store words in another order."""
    same_letters = word_text.replace(" ", "") == text.replace(" ", "")
    return not same_letters and sorted(word_text.split()) != sorted(text.split())


def judge(
    line_text: str | None,
    word_text: str | None,
    mark: Mark | None,
    confidence: float | None = None,
    checked: bool = False,
) -> Verdict:
    """A line's true text and its origin.

    Args:
        line_text: None if the line has no text element, not even an empty one.
        word_text: The texts of its words, joined; None if they have none.
        checked: Whether the file says that a person has found the line right.
    """
    if mark is None:
        text = line_text or word_text or ""
        return Verdict(text, None, stale_words=word_text is not None and _differ(text, word_text))
    text = line_text if line_text is not None else word_text or ""
    line_edited = digest(text) != mark.text
    words_edited = word_text is not None and digest(word_text) != (mark.words or mark.text)
    if not line_edited and not words_edited:
        if mark.author is Author.MODEL and not checked:
            return Verdict(text, Origin(Author.MODEL, mark.model, confidence), False)
        return Verdict(text, Origin(Author.PERSON if checked else mark.author), False)
    if word_text is not None and not line_edited:
        text = word_text
    elif word_text is not None and words_edited:
        text = _merged(text, word_text, mark.text) or text
    return Verdict(text, Origin(Author.PERSON), stale_words=True)
