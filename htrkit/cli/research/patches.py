"""htr-patches."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from htrkit.core.errors import Failures
from htrkit.core.result import Result


def patches(
    scans: Sequence[Path],
    *,
    out: Path,
    sizes: list[int | tuple[int, int]] | None = None,
    method: Literal["box", "outline", "random"] = "box",
    deviation: float = 10.0,
    segmenter: Path | None = None,
    ignore_layout: bool = False,
    only: Path | None = None,
    images: Path | None = None,
    overwrite: bool = False,
    spark: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Cut patches from inside the lines: an array for each page and size, listed in patches.csv.

    Args:
        out: The folder for them.
        sizes: Sides, or widths and heights, as in [32,[128,32]]; by default [32,64].
        method: In steps through a line's box, in steps wholly inside its outline, or at random
            places in its box.
        deviation: A patch from a box is dropped if its grey levels deviate less than this.
    """
    from htrkit.collection.collection import Collection
    from htrkit.collection.patches import Patching, patch_shapes, write_patches
    from htrkit.collection.runner import Runner
    from htrkit.layout.segmenter import Segmenter

    job = Patching(
        Segmenter(segmenter), out, patch_shapes(sizes or (32, 64)), method, deviation, seed
    )
    runner = Runner(job, out, Failures(), images, overwrite)
    collection = Collection(out, images=images)
    sources = collection.sources(scans, runner.failures, only, ignore_layout, job.segmenter)
    return write_patches(runner, sources, jobs, spark)
