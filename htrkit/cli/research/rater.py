"""htr-rater."""

from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.files import refuse_existing
from htrkit.core.result import Result
from htrkit.formats.results import deliver
from htrkit.hitlists.options import FeatureSource, RaterOptions


def train(
    index: Path,
    *,
    labels: Path,
    out: Path,
    leaky: bool = False,
    features: FeatureSource = "index",
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    settings: RaterOptions = RaterOptions(),
) -> Result:
    """Train and cross-validate a rater, which says how many of a hit list's top 25 are right.

    Args:
        out: A folder for the last fold's rater, the charts, and pictures of some lists.
        leaky: Share out the lists and not the words, so that a word may be on both sides.
    """
    from htrkit.hitlists.words import open_words
    from htrkit.training.hit_list_raters import make_rater_folder

    words, failures = open_words(index, features, jobs), Failures()
    figures = make_rater_folder(
        words, labels, out, failures, settings, leaky=leaky, overwrite=overwrite, seed=seed
    )
    text = f"{out}: MSE {figures['mse']:.2f}, SD {figures['mse_sd']:.2f}"
    return Result(figures, text, failures.messages)


def rate(
    index: Path,
    *,
    labels: Path,
    rater: Path,
    out: Path | None = None,
    features: FeatureSource = "index",
    overwrite: bool = False,
    jobs: int | None = None,
) -> Result:
    """Rate each hit list that has 25 words or more. Prints text,words,rating, the best first.

    Args:
        out: A file for the CSV.
    """
    from htrkit.hitlists.ranking import RatedList, rate_lists
    from htrkit.hitlists.words import open_words

    if out:
        refuse_existing(out, overwrite)
    failures = Failures()
    rated = rate_lists(open_words(index, features, jobs), labels, rater, failures)
    return deliver({"lists": len(rated)}, RatedList._fields, rated, out, failures)
