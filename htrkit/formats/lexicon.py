"""Lexicons: `word symbol symbol ...` rows, one for each spelling of a word."""

from pathlib import Path

from htrkit.core.errors import HtrError
from htrkit.core.files import text_lines
from htrkit.formats.tables import FIELD


def read_lexicon(path: Path) -> dict[str, list[tuple[str, ...]]]:
    """Each word's distinct spellings. There are no comments, as `#` can be a word."""
    lexicon: dict[str, list[tuple[str, ...]]] = {}
    for number, line in enumerate(text_lines(path), 1):
        fields = FIELD.findall(line)
        if len(fields) == 1:
            raise HtrError(
                f"{fields[0]!r} has no spelling",
                path=path,
                line=number,
                fix="write the word and then its symbols, as in 'sea s e a'",
            )
        if fields:
            spellings = lexicon.setdefault(fields[0], [])
            if (spelling := tuple(fields[1:])) not in spellings:
                spellings.append(spelling)
    if not lexicon:
        raise HtrError("the lexicon has no words", path=path)
    return lexicon
