"""htr-visualize."""

from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.result import Result


def visualize(
    lines: Path,
    out: Path,
    segmentation: Path,
    *,
    limit: int | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
) -> Result:
    """Draw the boxes and the text of a segmentation on its line images.

    Args:
        lines: The folder of line images.
        out: The folder for the pictures.
        segmentation: The output of htr-decode --decode.segmentation.
        limit: Draw only this many lines.
    """
    from htrkit.report.line_pictures import LinePainter

    failures = Failures()
    count = LinePainter(lines, out, overwrite).run(segmentation, limit, failures, jobs)
    return Result({"lines": count}, f"{count} pictures in {out}", failures.messages)
