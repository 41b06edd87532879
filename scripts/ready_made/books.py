"""Text for drawn lines, from the public-domain books in books.tsv."""

import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from scripts.ready_made.clones import open_commit, read_list
from scripts.ready_made.convention import normalise

BOOKS = Path(__file__).with_name("books.tsv")
_START = re.compile(r"^\*\*\* ?START OF.*$", re.MULTILINE)
_END = re.compile(r"^(\*\*\* ?END OF|End of (the )?Project Gutenberg)", re.MULTILINE)
_MARKUP = re.compile(r"\[[^\[\]]*\]|\{[^{}]*\}|[_*]")


def book_words(text: str) -> list[str]:
    """Without Project Gutenberg's front and back matter, notes and marks of emphasis."""
    body = _END.split(_START.split(text)[-1])[0]
    words = _MARKUP.sub("", body).replace("--", " - ").split()
    normal = {word: normalise(word) for word in set(words)}
    return [found for word in words if (found := normal[word])]


def read_books(clones: Path, language: str | None = None) -> dict[str, list[str]]:
    """The running words of each language, or of one."""
    words: dict[str, list[str]] = defaultdict(list)
    for book in read_list(BOOKS):
        if language in (None, book["language"]):
            with open_commit(clones, book["repo"], book["commit"]) as commit:
                words[book["language"]] += book_words(commit.read(book["file"]).decode("latin-1"))
    return words


def _number(rng: np.random.Generator) -> str:
    year, day, month = rng.integers(1500, 2030), rng.integers(1, 32), rng.integers(1, 13)
    amount = int(10 ** rng.uniform(0, 5))
    forms = [year, day, amount, amount, f"{day}.", f"{day}.{month}.{year}", f"({amount})"]
    forms += [f"{day}/{month}", f"{amount},{rng.integers(100):02}", f"{year}-{day}", "&", f"£{day}"]
    return str(forms[rng.integers(len(forms))])


def line_words(words: list[str], rng: np.random.Generator) -> list[str]:
    """A line's worth. Records have more numbers, capitals and rare words than novels do."""
    count = int(rng.integers(3, 10))
    first = int(rng.integers(len(words) - count))
    line = words[first : first + count]
    for place, word in enumerate(line):
        luck = rng.random()
        if luck < 0.035:
            line[place] = _number(rng)
        elif luck < 0.085:
            line[place] = word.capitalize()
        elif luck < 0.095:
            line[place] = word.upper()
        elif luck < 0.12:
            line[place] = (word[:3].rstrip(".,;") + words[rng.integers(len(words))]).capitalize()
    last = line[-1]
    if len(last) > 5 and last.isalpha() and rng.random() < 0.3:
        line[-1] = last[: rng.integers(2, len(last) - 2)] + "-"
    return line
