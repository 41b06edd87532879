"""htr-visualize."""

from itertools import islice
from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.files import write_new
from htrkit.core.result import Result
from htrkit.core.text import safe_name
from htrkit.formats.tables import Box, read_segmentation
from htrkit.parallel import catching, parallel_map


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
    from htrkit.imaging.draw import with_boxes
    from htrkit.imaging.files import ImageFinder, png_bytes, read_line_image

    finder, failures = ImageFinder(), Failures()

    def draw(row: tuple[str, list[Box]]) -> None:
        image, _ = read_line_image(finder.line(row[0], [lines]), "RGB")
        write_new(out / f"{safe_name(row[0])}.png", png_bytes(with_boxes(image, row[1])), overwrite)

    rows = islice(failures.sift(read_segmentation(segmentation)), limit and max(limit, 0))
    count = sum(1 for _ in failures.sift(parallel_map(catching(draw), rows, jobs, forked=True)))
    return Result({"lines": count}, f"{count} pictures in {out}", failures.messages)
