"""htr-eval."""

from pathlib import Path
from typing import Literal

from htrkit.core.calls import AnyPath, library_call, optional_path
from htrkit.core.errors import Failures
from htrkit.core.result import Result


@library_call
def evaluate(
    reference: AnyPath,
    hypothesis: AnyPath,
    *,
    html: AnyPath | None = None,
    only: AnyPath | None = None,
    mode: Literal["all", "strict", "present"] = "all",
    images: AnyPath | None = None,
    count_empty: bool | None = None,
    tables: bool | None = None,
    spelled: bool | None = None,
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Score a reading against the right text: its character and word error rates, in percent.

    Args:
        reference: The right text: PAGE, ALTO or text files, a folder of them, or a table of
            `id text` rows.
        hypothesis: The same for what was read.
        html: A file for a report: each page's rates, the commonest confusions, the worst lines.
        mode: What has no hypothesis counts as empty (all), is refused (strict) or is left out
            (present).
        images: The folder of the page or line images, for the report.
        count_empty: Whether a reference line with no text is scored as blank, and not left out.
            By default only a plain table's is.
        tables: Whether the rows of two files start with ids; by default, if they show it.
        spelled: Whether the tables have a field for each character; by default, if they show it.
    """
    from htrkit.evaluation.scores import ScoringOptions, score

    failures = Failures()
    options = ScoringOptions(mode, optional_path(only), tables, spelled, count_empty, seed, jobs)
    scores = score(Path(reference), Path(hypothesis), options, failures)
    if html:
        from htrkit.report.evaluation import write_report

        write_report(scores, Path(html), optional_path(images), overwrite, jobs)
    return Result(scores.figures, scores.summary, failures.messages)
