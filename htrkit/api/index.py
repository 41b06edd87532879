"""htr-index."""

from pathlib import Path

from htrkit.core.calls import AnyPath, AnyPaths, library_call, optional_path, path_list
from htrkit.core.errors import Failures
from htrkit.core.result import Result


@library_call
def index(
    scans: AnyPaths,
    *,
    out: AnyPath,
    features: AnyPath | None = None,
    segmenter: AnyPath | None = None,
    ignore_layout: bool = False,
    only: AnyPath | None = None,
    images: AnyPath | None = None,
    spark: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Index the words of pages for htr-spot. No text is read. Run again, it adds what is new.

    Args:
        scans: Scans, or CSV files of word boxes.
        out: The index's folder.
        features: A folder from htr-learn-features. By default they are learnt from these pages.
    """
    from htrkit.collection.indexing import update_index
    from htrkit.collection.word_sources import WordInputs

    features, segmenter, only, images = map(optional_path, (features, segmenter, only, images))
    inputs = WordInputs(path_list(scans), segmenter, ignore_layout, only, images)
    out, failures = Path(out), Failures()
    done = update_index(inputs, out, failures, features=features, seed=seed, spark=spark, jobs=jobs)
    text = f"{out}: {done.words} words on {done.pages} pages; {done.added} words are new"
    return Result(done._asdict(), text, failures.messages)
