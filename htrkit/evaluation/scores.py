"""Error rates for a whole set and for each page, and what a user should know about them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.page import Author
from htrkit.evaluation.inputs import ScoringOptions, compare
from htrkit.evaluation.pairs import Comparison, Pair, Pairing
from htrkit.evaluation.row_files import in_results_folder
from htrkit.metrics import Errors, bootstrap, count_errors, total_of, words_of

_ENOUGH_TO_RESAMPLE = 10
_RATES = {"cer": "characters", "wer": "words"}


def _count(pairs: Sequence[Pair], unit: str) -> list[Errors]:
    texts = ((pair.reference, pair.hypothesis or "") for pair in pairs)
    if unit == "words":
        return [count_errors(words_of(truth), words_of(reading)) for truth, reading in texts]
    return [count_errors(truth, reading) for truth, reading in texts]


@dataclass(frozen=True)
class PageScore:
    """The errors in `characters` and in `words` of each pair of a comparison."""

    comparison: Comparison
    errors: dict[str, list[Errors]]

    @cached_property
    def characters(self) -> Errors:
        return total_of(self.errors["characters"])

    @cached_property
    def layout_errors(self) -> int | None:
        """The page's errors less those inside matched lines; None unless matched by position.

        They come of lines that were missed, invented, or put in another order.
        """
        if self.comparison.pairing is not Pairing.POSITION:
            return None
        found = (pair for pair in self.comparison.lines if pair.reference and pair.hypothesis_ids)
        inside = sum(Levenshtein.distance(pair.reference, pair.hypothesis or "") for pair in found)
        return max(self.characters.edits - inside, 0)

    @property
    def figures(self) -> dict[str, Any]:
        assert self.comparison.reference
        return {
            "page": self.comparison.reference.name,
            "cer": self.characters.rate,
            "wer": total_of(self.errors["words"]).rate,
            "errors": self.characters.edits,
            "characters": self.characters.total,
            "layout_errors": self.layout_errors,
            "lines": self.comparison.line_count,
            "missing": self.comparison.hypothesis is None,
        }


@dataclass(frozen=True)
class Scores:
    """`figures` is what `htr-eval --json` prints. Two tables count as one of `pages`."""

    reference: Path
    hypothesis: Path
    pages: list[PageScore]
    figures: dict[str, Any]

    @property
    def summary(self) -> str:
        """A row for each rate, as Kaldi prints it."""
        rows = []
        for rate, unit in _RATES.items():
            counts, (low, high) = self.figures[unit], self.figures[f"{rate}_interval"]
            edits = "{errors} / {total}, {insertions} ins, {deletions} del, {substitutions} sub"
            rows.append(
                f"{rate.upper()} {self.figures[rate]:.2f}% [ {edits.format_map(counts)} ] "
                f"95% interval {low:.2f} to {high:.2f}"
            )
        return "\n".join(rows)


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


def _unread(comparison: Comparison) -> list[str]:
    """The name of the page if it has no hypothesis, or those of a table's lines that have none."""
    keys = [pair.key for pair in comparison.pairs if pair.hypothesis is None]
    return [comparison.reference.name] if keys and comparison.reference else keys


def _only_read(comparison: Comparison) -> Comparison:
    pairs = [pair for pair in comparison.pairs if pair.hypothesis is not None]
    dropped = len(comparison.pairs) - len(pairs)
    return replace(comparison, pairs=pairs, line_count=comparison.line_count - dropped)


def _warn_of_empty(comparisons: Sequence[Comparison]) -> int:
    """Gives the number of reference lines that are left out."""
    left_out = sum(comparison.left_out for comparison in comparisons)
    if left_out:
        log.warning("%d lines have no reference text, and are left out", left_out)
        lines = (line for c in comparisons if c.reference for line in c.reference.lines)
        if emptied := sum(line.author is Author.PERSON and not line.text for line in lines):
            advice = "--count_empty true counts what was read on empty lines as errors"
            log.warning("a person emptied %d of them; %s", emptied, advice)
    if pages := [c.reference.name for c in comparisons if c.reference and not c.pairs]:
        log.warning("%d pages have no reference text at all: %s", len(pages), _some(pages))
    tables = (comparison for comparison in comparisons if not comparison.reference)
    if keys := [p.key for table in tables for p in table.pairs if p.hypothesis and not p.reference]:
        advice = "if they are not transcribed, add --count_empty false"
        log.warning(
            "%d rows of the reference count as blank (%s): %s", len(keys), advice, _some(keys)
        )
    return left_out


def _warn_of_machine(comparisons: Sequence[Comparison]) -> int:
    """Gives the number of reference lines that a model wrote."""
    pages = [comparison.reference for comparison in comparisons if comparison.reference]
    authors = Counter(line.author for page in pages for line in page.lines if line.text)
    effect = "there the rates show agreement with it, and not accuracy"
    if count := authors[Author.MODEL]:
        cause = f"{count} of the reference's {authors.total()} lines are a machine's, uncorrected"
        log.warning("%s: %s", cause, effect)
    if count := authors[Author.UNKNOWN]:
        log.warning("%d of the reference's lines may be a machine's: %s", count, effect)
    if pages and not pages[0].has_layout and in_results_folder(pages[0].source.path):
        log.warning("the reference is among htrkit's results, so it may be a machine's: %s", effect)
    return authors[Author.MODEL]


def _rates(pages: Sequence[PageScore], seed: int) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for rate, unit in _RATES.items():
        errors = [each for page in pages for each in page.errors[unit]]
        total = total_of(errors)
        shift = 0.0
        if len(errors) < _ENOUGH_TO_RESAMPLE:  # a few whole pages would give no width at all
            errors = _count([line for p in pages for line in p.comparison.lines_by_text], unit)
            shift = total.rate - total_of(errors).rate  # what happens between lines
        figures[rate] = total.rate
        figures[f"{rate}_interval"] = [max(end + shift, 0.0) for end in bootstrap(errors, seed)]
        figures[unit] = {"errors": total.edits, **asdict(total)}
    return figures


def _page_figures(pages: Sequence[PageScore], errors: int) -> dict[str, Any]:
    by_page = [page.figures for page in pages if page.comparison.reference]
    layout = [page.layout_errors for page in pages if page.layout_errors is not None]
    return {
        "pages": len(by_page),
        "pages_scored_whole": sum(page.comparison.pairing is not Pairing.ID for page in pages),
        "layout_share": 100 * sum(layout) / max(errors, 1) if layout else None,
        "by_page": by_page,
    }


def score(reference: Path, hypothesis: Path, options: ScoringOptions, failures: Failures) -> Scores:
    """Score two tables, or two sets of pages or texts. What is left out is logged."""
    comparisons, extra = compare(reference, hypothesis, options, failures)
    kind = "pages" if any(comparison.reference for comparison in comparisons) else "lines"
    missing = sum(pair.hypothesis is None for c in comparisons for pair in c.pairs)
    if unread := [name for comparison in comparisons for name in _unread(comparison)]:
        if options.mode == "strict":
            raise HtrError(f"has no hypothesis for {_some(unread)}", path=hypothesis)
        fate = "count as errors (see --only and --mode)"
        if options.mode == "present":
            fate = "are left out"
        log.warning("%s with no hypothesis %s: %s", kind, fate, _some(unread))
    if extra:
        log.warning("%s with no reference are left out: %s", kind, _some(extra))
    left_out = _warn_of_empty(comparisons)
    if options.mode == "present":
        comparisons = [_only_read(comparison) for comparison in comparisons]
    comparisons = [comparison for comparison in comparisons if comparison.pairs]
    if not comparisons:
        raise HtrError("has no line to score", path=reference)
    pages = [
        PageScore(comparison, {unit: _count(comparison.pairs, unit) for unit in _RATES.values()})
        for comparison in comparisons
    ]
    figures = _rates(pages, options.seed)
    figures |= {
        "lines": sum(comparison.line_count for comparison in comparisons),
        "missing": missing,
        "extra": len(extra),
        "untranscribed": left_out,
        "reference_by_machine": _warn_of_machine(comparisons),
        **_page_figures(pages, figures["characters"]["errors"]),
    }
    if figures["layout_share"]:
        log.info("%.0f%% of the errors come from the layout", figures["layout_share"])
    return Scores(reference, hypothesis, pages, figures)
