"""Which words of an index to label next."""

from functools import partial
from pathlib import Path

import numpy as np

from htrkit.core.errors import Failures, HtrError
from htrkit.formats.boxes import BoxRow
from htrkit.hitlists.classes import HitLists
from htrkit.hitlists.cover import Cover
from htrkit.hitlists.options import SamplerOptions
from htrkit.hitlists.posteriors import priors
from htrkit.hitlists.sampler_file import read_posteriors
from htrkit.hitlists.samplers import draw, place_probabilities
from htrkit.hitlists.words import Words, read_labels
from htrkit.parallel import cores
from htrkit.search.words import unit


def _by_cover(words: Words, labelled: list[int], free: np.ndarray, count: int) -> list[int]:
    vectors = words.vectors
    if words.features != "index":  # an index's vectors are centred already
        vectors = unit(vectors - vectors.mean(axis=0))
    cover = Cover(vectors, cores(words.jobs))
    cover.mark(np.array(labelled, int), np.ones(len(labelled), bool))
    return cover.choose(count, free)


def words_to_label(
    words: Words,
    labels: Path | None,
    failures: Failures,
    options: SamplerOptions = SamplerOptions(),
    *,
    sampler: Path | None = None,
    rater: Path | None = None,
    seed: int = 0,
) -> list[BoxRow]:
    """Unlabelled words that are not blank, in the order chosen, each with an empty `text`.

    `sampler` is a fitted sampler's folder, without which the posteriors are the priors.
    """
    method, from_lists = options.method, options.method != "cover"
    if from_lists and not labels:
        raise HtrError(f"the {method} sampler needs --labels")
    if method == "all-posteriors" and not rater:
        raise HtrError(f"the {method} sampler needs --rater")
    texts = read_labels(words.index, labels, failures, needed=from_lists) if labels else {}
    free = np.asarray(words.vectors.any(axis=1))
    free[list(texts)] = False
    if from_lists:
        rate = partial(words.ratings, words.load_rater(rater)) if rater else None
        lists = list(HitLists(words.vectors).write(texts).ranked().values())
        posteriors = read_posteriors(sampler) if sampler else priors()
        probabilities = place_probabilities(method, lists, posteriors, rate)
        rng = np.random.default_rng(abs(seed))
        chosen = draw(lists, probabilities, free, options.count, options.shortest, rng)
    else:
        chosen = _by_cover(words, list(texts), free, options.count)
    return [words.index.row(word, text="") for word in chosen]
