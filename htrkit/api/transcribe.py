"""`htrkit.transcribe`, and htr-transcribe."""

from typing import Literal

from htrkit.core.calls import AnyPath, AnyPaths, library_call
from htrkit.core.result import Result
from htrkit.nn.options import Gpus, Precision


@library_call
def transcribe(
    scans: AnyPaths,
    *,
    model: AnyPath,
    out: AnyPath,
    format: Literal["page", "alto", "txt", "pdf", "html"] | None = None,
    keep_text: bool = False,
    check_first: AnyPath | None = None,
    language_model: bool = True,
    segmenter: AnyPath | None = None,
    ignore_layout: bool = False,
    only: AnyPath | None = None,
    images: AnyPath | None = None,
    symbols: AnyPath | None = None,
    line_height: int | None = None,
    overwrite: bool = False,
    gpus: Gpus = None,
    precision: Precision = "auto",
    spark: str | None = None,
    jobs: int | None = None,
) -> Result:
    """Read scans into text with word boxes and confidences.

    Run again, it keeps the lines that people wrote or corrected, and reads the others anew. A page
    whose scan, result, model and options are the same is skipped.

    Args:
        out: The folder for the results.
        format: What to write; by default PAGE, or the format that a page's result has already.
        keep_text: Also keep people's text in the input, where that is not in --out.
        check_first: A file for the machine's lines, those with the most errors expected first.
        overwrite: Discard people's lines in --out. Their files are kept in its .htrkit/replaced.
        language_model: Whether to use the model's own, if it has one.
    """
    from htrkit.collection.collection import Collection
    from htrkit.recognize.recognizer import Recognizer

    recognizer = Recognizer.load(
        model,
        language_model=language_model,
        segmenter=segmenter,
        symbols=symbols,
        line_height=line_height,
        gpus=gpus,
        precision=precision,
    )
    return Collection(out, images=images, jobs=jobs, spark=spark).transcribe(
        scans,
        recognizer,
        format=format,
        keep_text=keep_text,
        check_first=check_first,
        ignore_layout=ignore_layout,
        only=only,
        overwrite=overwrite,
    )
