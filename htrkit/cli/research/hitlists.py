"""htr-hitlists."""

from pathlib import Path
from typing import Literal

from htrkit.core.errors import Failures
from htrkit.core.files import refuse_existing
from htrkit.core.result import Result
from htrkit.formats.boxes import boxes_table
from htrkit.formats.results import deliver


def hitlists(
    index: Path,
    *,
    labels: Path,
    html: Path | None = None,
    shown: int = 60,
    out: Path | None = None,
    features: Literal["index", "inception"] = "index",
    overwrite: bool = False,
    jobs: int | None = None,
) -> Result:
    """Give every word the text of the nearest class, from a few labels.

    Prints boxes with `text`, `rank` from 1, `distance` to the class's centroid, and `labelled`,
    which is 1 where the text is a label and not a prediction.

    Args:
        html: A sheet of each list's top 25, with its false accepts and false rejects.
        shown: The lists on that sheet, those with the most labels first.
        out: A file for the CSV.
    """
    import numpy as np

    from htrkit.hitlists.classes import TOP, HitLists
    from htrkit.hitlists.words import Words, read_labels
    from htrkit.search.index import open_index

    if out:
        refuse_existing(out, overwrite)
    opened, failures = open_index(index), Failures()
    given = read_labels(opened, labels, failures)
    lists, rows = HitLists(Words(opened, features, jobs).vectors).write(given), {}
    for number, words in lists.ranked(trusting=True).items():
        pairs = zip(words.tolist(), lists.distances(words, number).tolist(), strict=True)
        rows[number] = [
            opened.row(
                w, text=lists.texts[number], rank=n, distance=f"{d:.4f}", labelled=+(w in given)
            )
            for n, (w, d) in enumerate(pairs, 1)
        ]
    if html:
        from htrkit.report.hit_lists import error_charts
        from htrkit.report.sheets import Group, Tile, write_sheet

        counts, groups = np.bincount(lists.labels[lists.labels >= 0]), []
        reaches = np.linspace(0, 1.6 * np.percentile(lists.nearest.squared, 99) ** 0.5, 80)
        numbers = np.argsort(-counts, kind="stable")[: max(shown, 0)].tolist()
        charts = error_charts(reaches, (lists.error_curves(n, reaches) for n in numbers))
        for number, picture in zip(numbers, charts, strict=True):
            title = f"{lists.texts[number]}: {len(rows[number])} words, {counts[number]} labelled"
            top = rows[number][:TOP]
            tiles = [Tile(r, r.others["distance"], marked=r.others["labelled"] == "1") for r in top]
            groups.append(Group(title, tiles, picture))
        write_sheet(
            html, "Hit lists, with labels outlined", groups, len(rows), failures, overwrite, jobs
        )
    table = boxes_table([row for own in rows.values() for row in own], out)
    figures = {"words": len(opened), "classes": len(rows), "labelled": len(given)}
    return deliver(figures, *table, out, failures)
