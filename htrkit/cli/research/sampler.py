"""htr-sampler."""

from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.files import refuse_existing
from htrkit.core.result import Result
from htrkit.formats.boxes import boxes_table
from htrkit.formats.results import deliver
from htrkit.hitlists.options import FeatureSource, FitOptions, SamplerOptions


def next_(
    index: Path,
    *,
    labels: Path | None = None,
    sampler: Path | None = None,
    rater: Path | None = None,
    out: Path | None = None,
    features: FeatureSource = "index",
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    settings: SamplerOptions = SamplerOptions(),
) -> Result:
    """Print the unlabelled words that are most worth labelling, as boxes with an empty `text`.

    Args:
        sampler: A folder from htr-sampler fit, which tunes the posterior methods to your words.
        out: A file for the CSV.
    """
    from htrkit.hitlists.choosing import words_to_label
    from htrkit.hitlists.words import open_words

    if out:
        refuse_existing(out, overwrite)
    words, failures = open_words(index, features, jobs), Failures()
    rows = words_to_label(
        words, labels, failures, settings, sampler=sampler, rater=rater, seed=seed
    )
    return deliver({"words": len(rows)}, *boxes_table(rows, out, ["text"]), out, failures)


def fit(
    index: Path,
    *,
    labels: Path,
    out: Path,
    features: FeatureSource = "index",
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    settings: FitOptions = FitOptions(),
) -> Result:
    """Measure which places in a hit list are worth labelling, for the posterior samplers.

    Args:
        out: A folder for the sampler and its chart.
    """
    from htrkit.hitlists.words import open_words
    from htrkit.training.hit_list_samplers import make_sampler_folder

    words, failures = open_words(index, features, jobs), Failures()
    fitted = make_sampler_folder(
        words, labels, out, failures, settings, overwrite=overwrite, seed=seed
    )
    text = f"{out}: posteriors from {fitted.lists} lists"
    return Result(fitted.figures(), text, failures.messages)


def experiment(
    index: Path,
    *,
    labels: Path,
    out: Path,
    iterations: int = 115,
    fit_share: float = 0.3,
    budget: int = 200,
    starts: int = 10,
    rater: Path | None = None,
    features: FeatureSource = "index",
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    settings: FitOptions = FitOptions(),
) -> Result:
    """Compare the nine methods of htr-sampler next, on words whose text is known.

    Args:
        out: A folder for report.html and report.json.
        iterations: Runs of the first comparison, where each labels one word for each long list.
        fit_share: The share of the words that is kept out of it, to fit the posteriors.
        budget: Labels for each sampler in a second comparison, on all the words.
        starts: Random sets of starting labels for that comparison.
        rater: A folder from htr-rater train. By default one is trained on the words for fitting.
    """
    from htrkit.hitlists.words import open_words
    from htrkit.training.hit_list_samplers import compare_samplers

    failures = Failures()
    report = compare_samplers(
        open_words(index, features, jobs),
        labels,
        out,
        failures,
        settings,
        iterations=iterations,
        fit_share=fit_share,
        budget=budget,
        starts=starts,
        rater=rater,
        overwrite=overwrite,
        seed=seed,
    )
    gains = [f"{gain:+.4f} {name}" for name, gain in report["budget"]["gains"].items()]
    lines = [f"Gain in mean F1 from {budget} labels:", *gains, f"Report: {out / 'report.html'}"]
    return Result(report, "\n".join(lines), failures.messages)
