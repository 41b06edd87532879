"""Pictures of line images, with the boxes and the text of a segmentation."""

from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.files import write_new
from htrkit.core.text import safe_name
from htrkit.formats.tables import Segment, read_segmentation
from htrkit.imaging.draw import with_boxes
from htrkit.imaging.files import ImageFinder, png_bytes, read_line_image
from htrkit.parallel import catching, parallel_map


@dataclass(frozen=True)
class LinePainter:
    """Draws a row of a segmentation on its image in `lines`, as `out/<id>.png`."""

    lines: Path
    out: Path
    overwrite: bool
    finder: ImageFinder = field(default_factory=ImageFinder)

    def __call__(self, row: tuple[str, list[Segment]]) -> None:
        key, segments = row
        image, _ = read_line_image(self.finder.line(key, [self.lines]), "RGB")
        picture = png_bytes(with_boxes(image, segments))
        write_new(self.out / f"{safe_name(key)}.png", picture, self.overwrite)

    def run(
        self, segmentation: Path, limit: int | None, failures: Failures, jobs: int | None
    ) -> int:
        """Draw the file's rows, or the first `limit` of them, and count the pictures."""
        rows = failures.sift(read_segmentation(segmentation))
        if limit is not None:
            rows = islice(rows, max(limit, 0))
        return sum(1 for _ in failures.sift(parallel_map(catching(self), rows, jobs, forked=True)))
