"""htr-eval-spotting."""

from collections import Counter
from pathlib import Path

from htrkit.api.spot import search_boxes
from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import write_new
from htrkit.core.result import Result
from htrkit.formats.boxes import read_boxes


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
    is right if it overlaps such a word, not yet found, by an IoU of 0.5. Hits on pages that have
    no labels are passed over.

    Args:
        labels: A CSV file of boxes with their text.
        plot: A PNG file for precision against recall.
        top: The hits that count for each query.
    """
    import numpy as np

    from htrkit.search.index import open_index
    from htrkit.search.matching import BoxMatcher, precision_at_hits

    opened, failures = open_index(index), Failures()
    given = [row for row in failures.sift(read_boxes(labels, ["text"])) if row.text]
    matcher = BoxMatcher(opened, given)
    rows = [row for row in given if matcher.has_page(row)]
    if len(rows) < len(given):
        log.warning("%d labels are on pages that are not in the index", len(given) - len(rows))
    counts = Counter(row.text for row in rows)
    queries = [row for row in rows if counts[row.text] > 1]
    if not queries or top < 1:
        raise HtrError("no text occurs twice on the pages of the index", path=labels)
    numbers = {row.line: number for number, row in enumerate(given)}
    texts = np.r_[np.unique([row.text for row in given], return_inverse=True)[1], -1]
    recalls, curves, averages = np.linspace(0, 1, 51), [], []
    for row, hits in failures.sift(search_boxes(opened, labels, queries, top + 1, lines, jobs)):
        own, matched = numbers[row.line], matcher.of_hits(hits)
        matched = matched[(matched != own) & matcher.labelled[hits.pages]][:top]
        first = np.isin(np.arange(len(matched)), np.unique(matched, return_index=True)[1])
        precisions = precision_at_hits(first & (texts[matched] == texts[own]), counts[row.text] - 1)
        averages.append(precisions.mean())
        ceiling = np.maximum.accumulate(precisions[::-1])[::-1]
        curves.append(ceiling[(np.ceil(recalls * len(ceiling) - 1e-9) - 1).clip(0).astype(int)])
    if not averages:
        raise HtrError("no query could be searched", path=labels)
    # A query that failed has found nothing.
    mean, curve = 100 * float(np.sum(averages)) / len(queries), np.sum(curves, 0) / len(queries)
    text = f"mAP {mean:.1f} over {len(queries)} queries"
    if plot:
        from htrkit.report.curves import precision_curve

        write_new(plot, precision_curve(recalls, curve, text), overwrite)
    figures = {"map": mean, "queries": len(queries), "recall": recalls.round(2).tolist()}
    return Result(figures | {"precision": curve.round(4).tolist()}, text, failures.messages)
