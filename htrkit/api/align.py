"""`htrkit.align`, and htr-align."""

from typing import Literal

from htrkit.core.calls import AnyPath, AnyPaths, library_call
from htrkit.core.result import Result
from htrkit.nn.options import Gpus, Precision


@library_call
def align(
    pages: AnyPaths,
    *,
    model: AnyPath,
    out: AnyPath,
    format: Literal["page", "alto"] | None = None,
    tolerance: float = 0.5,
    only: AnyPath | None = None,
    images: AnyPath | None = None,
    symbols: AnyPath | None = None,
    line_height: int | None = None,
    overwrite: bool = False,
    gpus: Gpus = None,
    precision: Precision = "auto",
    jobs: int | None = None,
) -> Result:
    """Give existing transcripts word and character boxes.

    Prints `line text` for each line whose text does not fit its image, and leaves it as it is.

    Args:
        pages: PAGE or ALTO files, or folders of them.
        out: The folder for the results, one for each file.
        format: What to write; by default each file's own format.
        tolerance: The share of characters in which a transcript may differ from what is read.
    """
    from htrkit.collection.collection import Collection
    from htrkit.recognize.recognizer import Recognizer

    recognizer = Recognizer.load(
        model,
        language_model=False,
        symbols=symbols,
        line_height=line_height,
        gpus=gpus,
        precision=precision,
    )
    return Collection(out, images=images, jobs=jobs).align(
        pages, recognizer, format=format, tolerance=tolerance, only=only, overwrite=overwrite
    )
