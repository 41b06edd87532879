"""htr-hitlists."""

from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.files import refuse_existing
from htrkit.core.result import Result
from htrkit.formats.boxes import boxes_table
from htrkit.formats.results import deliver
from htrkit.hitlists.options import FeatureSource


def hitlists(
    index: Path,
    *,
    labels: Path,
    html: Path | None = None,
    shown: int = 60,
    out: Path | None = None,
    features: FeatureSource = "index",
    overwrite: bool = False,
    jobs: int | None = None,
) -> Result:
    """Give every word the text of the nearest class, from a few labels.

    Prints boxes with `text`, `rank` from 1, `distance` to the class's centroid, and `labelled`,
    which is 1 where the text is a label and not a prediction.

    Args:
        html: A sheet of each class's 25 nearest words, with its false accepts and false rejects.
        shown: The classes on that sheet, those with the most labels first.
        out: A file for the CSV.
    """
    from htrkit.hitlists.ranking import classify_words
    from htrkit.hitlists.words import open_words

    if out:
        refuse_existing(out, overwrite)
    failures = Failures()
    classified = classify_words(open_words(index, features, jobs), labels, failures)
    if html:
        from htrkit.report.hit_lists import write_lists_sheet

        write_lists_sheet(html, classified, shown, failures, overwrite, jobs)
    rows = [row for members in classified.rows.values() for row in members]
    figures = {"words": len(rows), "classes": len(classified.rows), "labelled": classified.labelled}
    return deliver(figures, *boxes_table(rows, out), out, failures)
