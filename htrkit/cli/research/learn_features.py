"""htr-learn-features."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import refuse_existing, write_bytes
from htrkit.core.page import Page
from htrkit.core.result import Result
from htrkit.parallel import Lazy, spaced
from htrkit.search.options import Design, Layer

if TYPE_CHECKING:
    from htrkit.collection.word_sources import Unit, WordFinder
    from htrkit.search.features import Features

USUAL_PAGES, _WORDS_A_PAGE = 40, 400


def learnt(
    units: "Sequence[Unit]",
    finder: "WordFinder",
    design: Design,
    pages: int,
    failures: Failures,
    seed: int,
    spark: str | None,
    jobs: int | None,
) -> "tuple[Features, dict[str, bytes], int]":
    """Features from so many evenly spaced pages, PNG files by name, and the count of words.

    `finder` keeps the layouts of the bare scans among them.
    """
    from htrkit.imaging.files import png_bytes
    from htrkit.parallel.sharded import sharded
    from htrkit.search.learning import Part, learn
    from htrkit.search.words import ink_of, shrunk

    def load(numbered: "tuple[int, Unit]") -> tuple[Part, list[HtrError], list[Page]]:
        crops, errors, layouts = list[Any](), list[HtrError](), list[Page]()
        try:
            for page in finder.pages(numbered[1]):
                crops += map(shrunk, page.crops[:: len(page.crops) // _WORDS_A_PAGE + 1])
                errors += page.errors
                if page.page and getattr(numbered[1], "frame", None) is not None:
                    layouts.append(page.page)
        except HtrError as error:
            errors.append(error)
        part = Part([c for c in crops if ink_of(c).any()], (abs(seed), numbered[0]))
        return part, errors, layouts

    if not units or pages < 1:
        raise HtrError("there is no page to learn from")
    chosen = list(enumerate(spaced(units, pages)))
    with sharded(chosen, jobs, spark) as numbered:
        loaded = numbered.map(load)
        words, errors, layouts = loaded.sum(lambda part: (len(part[0].crops), *part[1:]))
        finder.known.update({page.name: page for page in layouts})
        failures.add(*errors)
        features, pictures = learn(loaded.map(lambda part: part[0]), design, seed)
    return features, {f"{name}.png": png_bytes(image) for name, image in pictures.items()}, words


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
        config_layer: The layers, best given with --config. With none, strokes' directions are used.
        refine: Level each word, pool in zones, learn a metric, and re-rank hits by alignment. By
            default only if there are no layers.
        dimensions: The length of a refined word's vector.
        pages: The most pages to learn from, evenly spaced.
    """
    layers = tuple(map(Layer.of, config_layer or ()))
    design = Design(layers, not layers if refine is None else refine, dimensions)
    from htrkit.collection.word_sources import WordFinder, find_units
    from htrkit.layout.pages import Segmenter
    from htrkit.search.features import FILE
    from htrkit.search.index import HEAD

    if (out / HEAD).exists():
        raise HtrError("is an index, which must keep its features", path=out, fix="change --out")
    refuse_existing(out / FILE, overwrite)
    failures = Failures()
    units = find_units(scans, failures, images, out, only, not ignore_layout)
    finder = WordFinder(Lazy(partial(Segmenter, segmenter)), images)
    features, pictures, words = learnt(units, finder, design, pages, failures, seed, spark, jobs)
    for name, content in (pictures | {FILE: features.content}).items():
        write_bytes(out / name, content)
    figures = {"words": words, "dimensions": features.dimensions, "pictures": list(pictures)}
    text = f"{out}: {features.dimensions} features, from {words} words"
    return Result(figures, text, failures.messages)
