"""`htrkit.segment`, and htr-segment."""

from typing import Literal

from htrkit.core.calls import AnyPath, AnyPaths, library_call
from htrkit.core.result import Result


@library_call
def segment(
    scans: AnyPaths,
    *,
    out: AnyPath,
    format: Literal["page", "alto"] | None = None,
    crops: bool = False,
    failed: bool = False,
    line_json: bool = False,
    overlays: bool = False,
    binary: bool = False,
    binarize: Literal["sauvola", "otsu", "kittler"] = "sauvola",
    right_to_left: bool = False,
    segmenter: AnyPath | None = None,
    ignore_layout: bool = False,
    only: AnyPath | None = None,
    images: AnyPath | None = None,
    overwrite: bool = False,
    spark: str | None = None,
    jobs: int | None = None,
) -> Result:
    """Find the lines, words, regions and reading order of scans.

    Args:
        out: The folder for the results, one for each page.
        format: What to write; by default PAGE, or the format that a page's result has already.
        crops: Also write each page without its borders, to crops/.
        failed: Also copy each scan that fails, with the reason, to failed/.
        line_json: Also write each page's lines and words as JSON, to lines/.
        overlays: Also draw what was found on each page, to overlays/.
        binary: Also write each page in black and white, to binary/.
        binarize: The threshold that tells ink from paper, for that and for the words' boxes.
        right_to_left: Columns and words are read from the right.
    """
    from htrkit.collection.collection import Collection
    from htrkit.collection.segmenting import Extra
    from htrkit.layout.segmenter import Segmenter

    wanted: dict[Extra, bool] = {
        "crops": crops,
        "failed": failed,
        "line_json": line_json,
        "overlays": overlays,
        "binary": binary,
    }
    return Collection(out, images=images, jobs=jobs, spark=spark).segment(
        scans,
        Segmenter(segmenter, binarize, right_to_left),
        format=format,
        extras=[extra for extra in wanted if wanted[extra]],
        ignore_layout=ignore_layout,
        only=only,
        overwrite=overwrite,
    )
