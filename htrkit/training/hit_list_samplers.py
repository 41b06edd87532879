"""Fitting the samplers that choose words to label, and comparing them."""

from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import refuse_existing, write_bytes
from htrkit.core.ranges import check_range
from htrkit.hitlists import posteriors
from htrkit.hitlists.options import FitOptions
from htrkit.hitlists.sampler_file import FILE, FittedSampler
from htrkit.hitlists.words import Words, as_classes, read_labels
from htrkit.parallel import cores
from htrkit.report.hit_lists import posterior_chart, write_comparison


def fit_sampler(
    words: Words, texts: dict[int, str], options: FitOptions, rng: np.random.Generator
) -> FittedSampler:
    """Measure what a label at each place of a list is worth, and sample the six posteriors."""
    labelled, truth = as_classes(texts, options.smallest_class)
    influence, lists = posteriors.influences(
        words.vectors[labelled], truth, options.lists, options.fewest, rng
    )
    likelihood = posteriors.likelihood(influence)
    exact = posteriors.exact_posteriors(likelihood)
    chains = np.array([posteriors.metropolis_hastings(row, options.steps, rng) for row in exact])
    errors = np.abs(chains - exact).sum(axis=1) / 2
    return FittedSampler(
        lists, len(labelled), influence, likelihood, posteriors.priors(), chains, errors
    )


def make_sampler_folder(
    words: Words,
    labels: Path,
    out: Path,
    failures: Failures,
    options: FitOptions = FitOptions(),
    *,
    overwrite: bool = False,
    seed: int = 0,
) -> FittedSampler:
    """Fit a sampler, and save it in `out` with its chart."""
    refuse_existing(out / FILE, overwrite)
    texts = read_labels(words.index, labels, failures)
    fitted = fit_sampler(words, texts, options, np.random.default_rng(abs(seed)))
    write_bytes(out / "posteriors.png", posterior_chart(fitted))
    write_bytes(out / FILE, fitted.content())
    return fitted


def compare_samplers(
    words: Words,
    labels: Path,
    out: Path,
    failures: Failures,
    options: FitOptions = FitOptions(),
    *,
    iterations: int,
    fit_share: float,
    budget: int,
    starts: int,
    rater: Path | None = None,
    overwrite: bool = False,
    seed: int = 0,
) -> dict[str, Any]:
    """Run two comparisons, and write their report in `out`. Returns what report.json holds.

    The first `fit_share` of the labelled words fit the posteriors, and a rater unless one is
    given. On the other words, each sampler labels one word for each long list, `iterations` times.
    On all words, each then spends a `budget` of labels, from so many random `starts`.
    """
    check_range("--iterations", iterations, 3)
    check_range("--budget", budget, 1)
    check_range("--starts", starts, 1)
    if not 0 < fit_share < 1:
        raise HtrError(f"--fit_share must be more than 0 and less than 1, not {fit_share}")
    refuse_existing(out / "report.json", overwrite)
    # These load SciPy's statistics and torch, which fitting alone can do without.
    from htrkit.hitlists.experiment import budget_experiment, thesis_experiment
    from htrkit.training.hit_list_raters import quick_rater

    texts = read_labels(words.index, labels, failures)
    pairs, split = list(texts.items()), int(fit_share * len(texts))
    for_fitting, for_testing = dict(pairs[:split]), dict(pairs[split:])
    rng, threads = np.random.default_rng(abs(seed)), cores(words.jobs)
    fitted = fit_sampler(words, for_fitting, options, rng)
    network = words.load_rater(rater) if rater else quick_rater(words, for_fitting, rng)
    tested, truth = as_classes(for_testing, options.smallest_class)

    def rate(lists: np.ndarray) -> np.ndarray:
        return words.ratings(network, tested[lists])

    report = {"fit": fitted.figures()}
    report["thesis"] = thesis_experiment(
        words.vectors[tested], truth, fitted.posteriors, rate, iterations, rng, threads
    )
    every, truth = as_classes(texts, options.smallest_class)
    report["budget"] = budget_experiment(
        words.vectors[every], truth, fitted.posteriors, budget, starts, rng, threads
    )
    write_comparison(out, report, fitted)
    return report
