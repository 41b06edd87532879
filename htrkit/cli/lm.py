"""htr-lm."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from htrkit.core.errors import Failures
from htrkit.core.files import refuse_existing
from htrkit.core.result import Result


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
            Of pages, only people's lines are taken.
        out: The ARPA file to write; gzipped if its name ends in .gz.
        unit: What a token is.
        order: The longest n-gram; 6 for characters and 3 for words by default.
        ids: Whether rows start with an id. By default they do if every first field looks like one.
    """
    from htrkit.training.language import write_language_model

    refuse_existing(out, overwrite)
    failures = Failures()
    figures = write_language_model(text, out, unit, order, ids, failures)
    counts, lines = figures["ngrams"], figures["lines"]
    summary = f"{out}: {sum(counts):,} n-grams of order up to {len(counts)}, from {lines:,} lines"
    return Result(figures, summary, failures.messages)
