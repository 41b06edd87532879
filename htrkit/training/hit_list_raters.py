"""Training a rater on hit lists that are made up from labelled words."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.errors import Failures, log
from htrkit.core.files import refuse_existing, write_bytes
from htrkit.formats.arrays import arrays_bytes
from htrkit.hitlists.mosaics import Lists, as_grey, cross_validation
from htrkit.hitlists.options import RaterOptions
from htrkit.hitlists.words import RATER_FILE, RATER_VERSION, Words, as_classes, read_labels
from htrkit.imaging.draw import tiled
from htrkit.imaging.files import png_bytes
from htrkit.nn.raters import Examples, Rater, train_rater
from htrkit.parallel import cores
from htrkit.report.hit_lists import loss_chart, prediction_chart

_QUICK = RaterOptions(mosaics=3000, folds=10, epochs=8)
_SHOWN_MOSAICS = 8


@dataclass(frozen=True)
class Fold:
    """`losses` has each epoch's training and validation MSE.

    `valid` has the validation lists, by their words' numbers in the index, and `ratings` what the
    trained rater makes of them.
    """

    rater: Rater
    losses: list[tuple[float, float]]
    valid: Lists
    ratings: np.ndarray


def train_folds(
    words: Words,
    texts: dict[int, str],
    options: RaterOptions,
    rng: np.random.Generator,
    *,
    leaky: bool = False,
    seed: int = 0,
    threads: int = 1,
) -> Iterator[Fold]:
    """Train a new rater for each fold in turn. `texts` are the labels, by word."""
    labelled, truth = as_classes(texts)
    splits = cross_validation(
        truth, words.vectors[labelled], options.mosaics, options.folds, options.fillers, leaky, rng
    )
    for number, split in enumerate(splits):
        sides = [Lists(labelled[side.words], side.right) for side in split]
        train, valid = (
            Examples(words.rater_inputs(options.network, s.words), s.right) for s in sides
        )
        rater = Rater(options.network, seed=seed + number)
        losses, ratings = train_rater(
            rater, train, valid, options.epochs, options.batch_size, rng, threads
        )
        yield Fold(rater, losses, sides[1], ratings)


def quick_rater(words: Words, texts: dict[int, str], rng: np.random.Generator) -> Rater:
    """A small one, from nine tenths of these words, in a few seconds."""
    return next(train_folds(words, texts, _QUICK, rng)).rater


def _some_mosaics(words: Words, lists: Lists) -> bytes:
    """A PNG file of a few lists, from the worst to the best."""
    shown = lists.words[np.argsort(lists.right)[:: len(lists.right) // _SHOWN_MOSAICS + 1]]
    return png_bytes(tiled(list(as_grey(words.tiles(shown)(np.arange(len(shown))))), 30))


def make_rater_folder(
    words: Words,
    labels: Path,
    out: Path,
    failures: Failures,
    options: RaterOptions = RaterOptions(),
    *,
    leaky: bool = False,
    overwrite: bool = False,
    seed: int = 0,
) -> dict[str, Any]:
    """Cross-validate a rater, and save the last fold's in `out` with charts. Returns the figures.

    With `leaky` the lists are shared out, and not the words, so a word may be on both sides.
    """
    refuse_existing(out / RATER_FILE, overwrite)
    texts, losses = read_labels(words.index, labels, failures), []
    rng, threads = np.random.default_rng(abs(seed)), cores(words.jobs)
    for fold in train_folds(words, texts, options, rng, leaky=leaky, seed=seed, threads=threads):
        losses.append(fold.losses)
        log.info("fold %d: MSE %.2f in training, %.2f in validation", len(losses), *fold.losses[-1])
    final = np.array(losses)[:, -1, 1]
    figures = {
        "network": options.network,
        "mse": final.mean(),
        "mse_sd": final.std(),
        "leaky": leaky,
        "parameters": sum(weights.numel() for weights in fold.rater.parameters()),
        "losses": losses,
    }
    title = f"The {options.network} rater, leaky" if leaky else f"The {options.network} rater"
    fields = {"network": options.network, "features": words.identity}
    files = {
        "loss.png": loss_chart(np.array(losses), title),
        "predictions.png": prediction_chart(fold.valid.right, fold.ratings, f"Fold {len(losses)}"),
        "mosaics.png": _some_mosaics(words, fold.valid),
        "report.json": json.dumps(figures).encode(),
        RATER_FILE: arrays_bytes("rater", RATER_VERSION, fields, fold.rater.weights()),
    }
    for name, content in files.items():
        write_bytes(out / name, content)
    return figures
