"""htr-rater."""

import json
from pathlib import Path
from typing import Literal

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import refuse_existing, write_bytes
from htrkit.core.result import Result
from htrkit.formats.results import deliver
from htrkit.parallel import cores


def train(
    index: Path,
    *,
    labels: Path,
    out: Path,
    network: Literal["features", "custom", "inception"] = "features",
    mosaics: int = 6000,
    folds: int = 3,
    epochs: int = 10,
    batch_size: int = 32,
    fillers: Literal["similar", "random"] = "similar",
    leaky: bool = False,
    features: Literal["index", "inception"] = "index",
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Train and cross-validate a rater, which says how many of a list's top 25 words are right.

    Args:
        out: A folder for the last fold's rater, the charts, and some mosaics.
        network: On the words' features; the thesis's own, on mosaics; or its frozen Inception.
        mosaics: Made-up lists in each fold, for training and validation together.
        folds: Of the cross-validation.
        epochs: Passes over the training lists.
        batch_size: Lists in each step.
        fillers: The wrong words in a list: like the right ones, as in real lists, or any.
        leaky: Share out the lists and not the words, so that a word may be on both sides.
    """
    if not 2 <= folds <= mosaics <= 10**6 or min(epochs, batch_size) < 1:
        raise HtrError(
            "it takes 2 or more --folds, from as many to a million --mosaics, and an epoch"
        )
    import numpy as np

    from htrkit.formats.arrays import arrays_bytes
    from htrkit.hitlists.mosaics import cross_validation
    from htrkit.hitlists.words import RATER_FILE, RATER_VERSION, Words, as_classes, read_labels
    from htrkit.imaging.draw import tiled
    from htrkit.imaging.files import png_bytes
    from htrkit.nn.raters import Examples, Rater, train_rater
    from htrkit.report.hit_lists import loss_chart, prediction_chart
    from htrkit.search.index import open_index

    refuse_existing(out / RATER_FILE, overwrite)
    words, failures = Words(open_index(index), features, jobs), Failures()
    own, truth = as_classes(read_labels(words.index, labels, failures))
    rng, losses = np.random.default_rng(abs(seed)), list[list]()
    for sides in cross_validation(truth, words.vectors[own], mosaics, folds, fillers, leaky, rng):
        training, valid = (Examples(words.seen_by(network, own[x.words]), x.right) for x in sides)
        rater = Rater(network, seed=seed + len(losses))
        history, ratings = train_rater(rater, training, valid, epochs, batch_size, rng, cores(jobs))
        losses.append(history)
        log.info("fold %d: MSE %.2f in training, %.2f in validation", len(losses), *history[-1])
    last = np.array(losses)[:, -1, 1]
    figures = {"network": network, "mse": last.mean(), "mse_sd": last.std(), "leaky": leaky}
    figures |= {"parameters": sum(p.numel() for p in rater.parameters()), "losses": losses}
    examples = own[sides[1].words[np.argsort(valid.targets)[:: len(ratings) // 8 + 1]]]
    images = words.tiles(examples)(np.arange(len(examples)))
    fields = {"network": network, "features": words.identity}
    files = {
        "loss.png": loss_chart(np.array(losses), f"The {network} rater" + ", leaky" * leaky),
        "predictions.png": prediction_chart(valid.targets, ratings, f"Fold {folds}"),
        "mosaics.png": png_bytes(tiled(list(255 * (~images).view(np.uint8)), 30)),
        "report.json": json.dumps(figures).encode(),
        RATER_FILE: arrays_bytes("rater", RATER_VERSION, fields, rater.weights()),
    }
    for name, content in files.items():
        write_bytes(out / name, content)
    return Result(figures, f"{out}: MSE {last.mean():.2f}, SD {last.std():.2f}", failures.messages)


def rate(
    index: Path,
    *,
    labels: Path,
    rater: Path,
    out: Path | None = None,
    features: Literal["index", "inception"] = "index",
    overwrite: bool = False,
    jobs: int | None = None,
) -> Result:
    """Rate each hit list that has 25 words or more. Prints text,words,rating, the best first.

    Args:
        out: A file for the CSV.
    """
    from htrkit.hitlists.classes import TOP, HitLists
    from htrkit.hitlists.samplers import long_lists
    from htrkit.hitlists.words import Words, read_labels
    from htrkit.search.index import open_index

    if out:
        refuse_existing(out, overwrite)
    words, failures = Words(open_index(index), features, jobs), Failures()
    loaded = words.load_rater(rater)
    lists = HitLists(words.vectors).write(read_labels(words.index, labels, failures))
    long = {
        lists.texts[n]: own for n, own in lists.ranked(trusting=True).items() if len(own) >= TOP
    }
    ratings = words.ratings(loaded, long_lists(list(long.values()))).round(2).tolist()
    rows = [(text, len(own), r) for (text, own), r in zip(long.items(), ratings, strict=True)]
    rows.sort(key=lambda row: -row[2])
    return deliver({"lists": len(rows)}, ["text", "words", "rating"], rows, out, failures)
