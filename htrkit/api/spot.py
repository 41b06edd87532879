"""htr-spot."""

from pathlib import Path

from htrkit.core.calls import AnyPath, library_call, optional_path
from htrkit.core.errors import Failures
from htrkit.core.files import refuse_existing
from htrkit.core.result import Result
from htrkit.formats.results import deliver


@library_call
def spot(
    index: AnyPath,
    query: AnyPath,
    *,
    top: int = 25,
    html: AnyPath | None = None,
    out: AnyPath | None = None,
    lines: int = 1000,
    overwrite: bool = False,
    jobs: int | None = None,
) -> Result:
    """Find a word's occurrences. Prints query,image,x,y,width,height,score, the best first.

    Args:
        query: An image of a word, or a CSV file of boxes for many.
        top: Hits for each query.
        html: A page of the hits' crops, each of which leads to its place on its page.
        out: A file for the CSV.
    """
    from htrkit.search.spotting import spot_words

    out, failures = optional_path(out), Failures()
    if out:
        refuse_existing(out, overwrite)
    spotted = spot_words(Path(index), Path(query), failures, top=top, lines=lines, jobs=jobs)
    if html:
        from htrkit.report.word_sheets import write_hits_sheet

        write_hits_sheet(Path(html), spotted, failures, overwrite, jobs)
    return deliver({"queries": len(spotted.answers)}, *spotted.table(out), out, failures)
