"""htr-lm."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import refuse_existing
from htrkit.core.result import Result
from htrkit.core.text import unspell


def lm(
    text: Sequence[Path],
    *,
    out: Path,
    unit: Literal["char", "word"] = "char",
    order: int | None = None,
    ids: bool | None = None,
    overwrite: bool = False,
) -> Result:
    """Build an n-gram language model with modified Kneser-Ney smoothing.

    Args:
        text: Text files, tables of `id text` rows, PAGE or ALTO files, or folders of them.
        out: The ARPA file to write; gzipped if its name ends in .gz.
        unit: What a token is.
        order: The longest n-gram; 6 for characters and 3 for words by default.
        ids: Whether rows start with an id. By default they do if every first field looks like one.
    """
    from htrkit.decoding.kneser_ney import estimate
    from htrkit.formats.arpa import write_arpa
    from htrkit.formats.corpus import read_corpus

    refuse_existing(out, overwrite)
    failures = Failures()
    lines = [s if unit == "char" else unspell(s).split() for s in read_corpus(text, failures, ids)]
    if not lines:
        raise HtrError("there is no text to learn from")
    ngrams = estimate(lines, {"char": 6, "word": 3}[unit] if order is None else order)
    write_arpa(out, ngrams)
    counts = [len(grams.tokens) for grams in ngrams.orders]
    figures = {"lines": len(lines), "tokens": sum(map(len, lines)), "ngrams": counts}
    summary = (
        f"{out}: {sum(counts):,} n-grams of order up to {len(counts)}, from {len(lines):,} lines"
    )
    return Result(figures, summary, failures.messages)
