"""htr-eval."""

from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from htrkit.core.calls import library_call
from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import refuse_foreign, write_bytes
from htrkit.core.result import Result


def _is_pages(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".xml"


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


@library_call
def evaluate(
    reference: Path,
    hypothesis: Path,
    *,
    html: Path | None = None,
    mode: Literal["all", "strict", "present"] = "all",
    spelled: bool | None = None,
    only: Path | None = None,
    images: Path | None = None,
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Print the character and word error rates, in percent, over the whole set.

    Args:
        reference: A table of `id text` rows, plain or spelled out, or a folder of pages.
        hypothesis: The same for what was read.
        html: A file for a report with the commonest confusions and the worst lines.
        mode: As in Kaldi, a missing hypothesis counts as empty (all), is an error (strict) or is
            left out (present).
        spelled: Whether the tables have a field for each character; by default, if they show it.
        images: The folder of the page or line images, for the report.
    """
    from htrkit.evaluation.pairs import from_pages, from_tables
    from htrkit.metrics import bootstrap, count_errors, total_of, words_of

    failures = Failures()
    for path in (reference, hypothesis):
        if not path.exists():
            raise HtrError("no such file or folder", path=path)
    if _is_pages(reference) != _is_pages(hypothesis):
        raise HtrError(f"{reference} and {hypothesis} must both be tables, or both be pages")
    if _is_pages(reference):
        found = from_pages(reference, hypothesis, only, failures)
    else:
        found = from_tables(reference, hypothesis, only, spelled)
    missing = [pair.key for pair in found.pairs if pair.hypothesis is None]
    if missing and mode == "strict":
        raise HtrError(f"has no hypothesis for {_some(missing)}", path=hypothesis)
    if missing:
        fate = "are left out" if mode == "present" else "count as errors (see --only and --mode)"
        log.warning("lines with no hypothesis %s: %s", fate, _some(missing))
    if found.extra:
        log.warning("hypotheses with no reference are left out: %s", _some(found.extra))
    pairs = [pair for pair in found.pairs if pair.hypothesis is not None or mode == "all"]
    if not pairs:
        raise HtrError("has no line to score", path=reference)
    texts = [(pair.reference, pair.hypothesis or "") for pair in pairs]
    by_character = [count_errors(*both) for both in texts]
    by_word = [count_errors(*map(words_of, both)) for both in texts]
    figures: dict[str, Any] = {}
    rows = []
    for rate, unit, errors in (("cer", "characters", by_character), ("wer", "words", by_word)):
        total, (low, high) = total_of(errors), bootstrap(errors, seed)
        figures |= {rate: total.rate, f"{rate}_interval": [low, high]}
        figures[unit] = {"errors": total.edits, **asdict(total)}
        rows.append(
            f"{rate.upper()} {total.rate:.2f}% [ {total.edits} / {total.total}, "
            f"{total.insertions} ins, {total.deletions} del, {total.substitutions} sub ] "
            f"95% interval {low:.2f} to {high:.2f}"
        )
    figures |= {"lines": len(pairs), "missing": len(missing), "extra": len(found.extra)}
    figures["pages_scored_whole"] = found.whole_pages
    if html:
        from htrkit.report.evaluation import evaluation_report
        from htrkit.report.html import SIGNATURE

        refuse_foreign(html, SIGNATURE, overwrite)
        page = evaluation_report(pairs, by_character, figures, reference, hypothesis, images, jobs)
        write_bytes(html, page)
    return Result(figures, "\n".join(rows), failures.messages)
