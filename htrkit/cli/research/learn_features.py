"""htr-learn-features."""

from collections.abc import Sequence
from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.result import Result
from htrkit.search.options import USUAL_PAGES, Design, Layer


def learn_features(
    scans: Sequence[Path],
    *,
    out: Path,
    config_layer: list[Layer] | None = None,
    refine: bool | None = None,
    dimensions: int = 64,
    pages: int = USUAL_PAGES,
    segmenter: Path | None = None,
    ignore_layout: bool = False,
    only: Path | None = None,
    images: Path | None = None,
    overwrite: bool = False,
    spark: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Learn features for word spotting from pages, with no transcript, and draw their filters.

    Args:
        scans: Scans, or CSV files of word boxes.
        out: The folder to make.
        config_layer: Layers of filters to learn, best given with --config. With none, a word is
            described by the directions of its strokes.
        refine: Level each word, pool in zones, learn a metric, and re-rank hits by alignment. By
            default only if there are no layers.
        dimensions: The length of a refined word's vector.
        pages: The most pages to learn from, evenly spaced.
    """
    from htrkit.collection.word_features import make_features_folder
    from htrkit.collection.word_sources import WordInputs

    inputs, failures = WordInputs(scans, segmenter, ignore_layout, only, images), Failures()
    learnt = make_features_folder(
        inputs,
        out,
        failures,
        design=Design.of(config_layer or (), refine, dimensions),
        pages=pages,
        overwrite=overwrite,
        seed=seed,
        spark=spark,
        jobs=jobs,
    )
    words, size = learnt.words, learnt.features.dimensions
    figures = {"words": words, "dimensions": size, "pictures": list(learnt.pictures)}
    return Result(figures, f"{out}: {size} features, from {words} words", failures.messages)
