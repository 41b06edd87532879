"""htr-index."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from htrkit.cli.research.learn_features import USUAL_PAGES, learnt
from htrkit.core.calls import library_call
from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import locked
from htrkit.core.progress import track
from htrkit.core.result import Result
from htrkit.parallel import Lazy, catching, map_anywhere
from htrkit.search.options import Design


@library_call
def index(
    scans: Sequence[Path],
    *,
    out: Path,
    features: Path | None = None,
    segmenter: Path | None = None,
    ignore_layout: bool = False,
    only: Path | None = None,
    images: Path | None = None,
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
    from htrkit.collection.indexing import Indexer, with_known
    from htrkit.collection.word_sources import WordFinder, find_units
    from htrkit.layout.pages import Segmenter
    from htrkit.parallel.spark import connected
    from htrkit.search.features import FILE, load_features
    from htrkit.search.index import HEAD, Index, IndexWriter, create_index

    failures, given = Failures(), load_features(features) if features else None
    units = find_units(scans, failures, images, out, only, not ignore_layout)
    finder = WordFinder(Lazy(partial(Segmenter, segmenter)), images)
    added = 0
    with locked(out / ".lock"), connected(spark, jobs) if spark else nullcontext():
        if not (out / HEAD).exists():
            if not given and (out / FILE).exists():  # learnt into this folder beforehand
                given = load_features(out)
            if (out / FILE).exists() and given and load_features(out).content != given.content:
                raise HtrError("holds other features", path=out, fix="choose another --out")
            met = Failures(quiet=True)  # a page that fails is reported when it is indexed
            try:
                given = (
                    given or learnt(units, finder, Design(), USUAL_PAGES, met, seed, spark, jobs)[0]
                )
            except HtrError:
                failures.add(*map(HtrError, met.messages))
                raise
            create_index(out, given)
        existing = Index(out)
        if given and given.fingerprint != existing.features.fingerprint:
            fix = "leave out --features, or choose another --out"
            raise HtrError(f"was made with other features than {features}", path=out, fix=fix)
        indexer = Indexer(finder, Lazy(partial(load_features, out)))
        writer = IndexWriter(existing)
        results = map_anywhere(catching(indexer), with_known(units, existing, finder), jobs, spark)
        for additions in failures.sift(track(results, "Indexing", len(units))):
            for addition in failures.sift(additions):
                writer.add(addition)
                added += len(addition.boxes)
    whole = Index(out)
    pages = len({e[:3] for e, live in zip(whole.entries, whole.live, strict=True) if live})
    text = f"{out}: {len(whole)} words on {pages} pages; {added} words are new"
    return Result({"words": len(whole), "pages": pages, "added": added}, text, failures.messages)
