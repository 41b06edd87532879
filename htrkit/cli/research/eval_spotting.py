"""htr-eval-spotting."""

from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.files import write_new
from htrkit.core.result import Result


def eval_spotting(
    index: Path,
    labels: Path,
    *,
    plot: Path | None = None,
    top: int = 1000,
    lines: int = 1000,
    overwrite: bool = False,
    jobs: int | None = None,
) -> Result:
    """Score word spotting: mean average precision, in percent.

    Each word whose text occurs twice or more is a query, and is left out of its own hits. A hit
    is right if it overlaps such a word, not yet found, by half of their joint area. Hits on pages
    that have no labels are passed over.

    Args:
        labels: A CSV file of boxes with their text.
        plot: A PNG file for precision against recall.
        top: The hits that count for each query.
    """
    from htrkit.search.scoring import score_spotting

    failures = Failures()
    score = score_spotting(index, labels, failures, top=top, lines=lines, jobs=jobs)
    text = f"mAP {score.mean_average_precision:.1f} over {score.queries} queries"
    if plot:
        from htrkit.report.curves import precision_curve

        write_new(plot, precision_curve(score.recalls, score.precisions, text), overwrite)
    figures = {
        "map": score.mean_average_precision,
        "queries": score.queries,
        "recall": score.recalls.round(2).tolist(),
        "precision": score.precisions.round(4).tolist(),
    }
    return Result(figures, text, failures.messages)
