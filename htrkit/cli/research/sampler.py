"""htr-sampler."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import refuse_existing, write_bytes
from htrkit.core.result import Result
from htrkit.formats.boxes import boxes_table
from htrkit.formats.results import deliver
from htrkit.nn.options import at_least
from htrkit.parallel import cores

if TYPE_CHECKING:
    import numpy as np

    from htrkit.hitlists.words import Words
    from htrkit.nn.raters import Rater

VERSION, FILE = 1, "sampler.json"
Method = Literal[
    "cover", "uniform", "all-posteriors", "posterior-1", "posterior-2", "posterior-3",
    "posterior-4", "posterior-5", "posterior-6",
]  # fmt: skip


@dataclass(frozen=True)
class FitOptions:
    """How the posteriors are fitted.

    Args:
        lists: Hit lists in which every place is tried.
        fewest: Labelled words that a class must have for its list to be one of them.
        steps: Of each Metropolis-Hastings chain.
        smallest_class: Texts with fewer labelled words are left out altogether.
    """

    lists: int = 114
    fewest: int = 25
    steps: int = 100_000
    smallest_class: int = 5

    def __post_init__(self) -> None:
        at_least(self, lists=1, fewest=1, steps=1, smallest_class=1)


def _fitted(
    words: "Words", labels: dict[int, str], options: FitOptions, rng: "np.random.Generator"
) -> tuple[dict[str, Any], bytes]:
    """What a sampler's file holds, and its chart."""
    import numpy as np

    from htrkit.hitlists import posteriors
    from htrkit.hitlists.words import as_classes
    from htrkit.report.hit_lists import posterior_chart

    own, truth = as_classes(labels, options.smallest_class)
    influence, lists = posteriors.influences(
        words.vectors[own], truth, options.lists, options.fewest, rng
    )
    likely = posteriors.likelihood(influence)
    exact = posteriors.exact_posteriors(likely)
    chains = np.array([posteriors.metropolis_hastings(row, options.steps, rng) for row in exact])
    arrays = {"influence": influence, "likelihood": likely, "priors": posteriors.priors()}
    arrays |= {"posteriors": chains, "chain_error": np.abs(chains - exact).sum(axis=1) / 2}
    fields = {"lists": lists, "words": len(own)} | {k: v.tolist() for k, v in arrays.items()}
    return fields, posterior_chart(likely, arrays["priors"], chains)


def _posteriors(path: Path | None) -> "np.ndarray":
    import numpy as np

    from htrkit.formats.arrays import read_fields
    from htrkit.hitlists.posteriors import priors

    if path is None:
        return priors()
    path = path / FILE if path.is_dir() else path
    fields = read_fields(path, "sampler", VERSION)
    try:
        rows = np.array(fields["posteriors"], float).reshape(priors().shape)
        if not (0 <= rows.min() <= rows.max() <= 1):
            raise ValueError("they are not chances")
    except (KeyError, ValueError, TypeError) as error:
        raise HtrError(f"its posteriors are damaged: {error}", path=path) from error
    return rows


def next_(
    index: Path,
    *,
    labels: Path | None = None,
    count: int = 25,
    method: Method = "cover",
    sampler: Path | None = None,
    rater: Path | None = None,
    shortest: int = 25,
    out: Path | None = None,
    features: Literal["index", "inception"] = "index",
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Print the unlabelled words that are most worth labelling, as boxes with an empty `text`.

    Args:
        count: How many.
        method: cover goes where many words are far from any label. The rest are the thesis's.
        sampler: A folder from htr-sampler fit. Without one, the posteriors are the priors.
        shortest: The thesis's samplers take shorter lists only when the others are used up.
        out: A file for the CSV.
    """
    import numpy as np

    from htrkit.hitlists.classes import HitLists
    from htrkit.hitlists.cover import Cover
    from htrkit.hitlists.samplers import draw, place_chances
    from htrkit.hitlists.words import Words, read_labels
    from htrkit.search.index import open_index
    from htrkit.search.words import unit

    if count < 1:
        raise HtrError(f"--count must be at least 1, not {count}")
    if (method != "cover" and not labels) or (method == "all-posteriors" and not rater):
        raise HtrError(f"the {method} sampler needs {'--rater' if labels else '--labels'}")
    if out:
        refuse_existing(out, overwrite)
    words, failures = Words(open_index(index), features, jobs), Failures()
    given = read_labels(words.index, labels, failures, method != "cover") if labels else {}
    free = np.asarray(words.vectors.any(axis=1))
    free[list(given)] = False
    if method == "cover":
        centred = (
            words.vectors if features == "index" else unit(words.vectors - words.vectors.mean(0))
        )
        cover = Cover(centred, cores(jobs))
        cover.mark(np.array(list(given), int), np.ones(len(given), bool))
        chosen = cover.choose(count, free)
    else:
        loaded = words.load_rater(rater) if rater else None
        lists = list(HitLists(words.vectors).write(given).ranked().values())
        rate = (lambda own: words.ratings(loaded, own)) if loaded else None
        chances = place_chances(method, lists, _posteriors(sampler), rate)
        chosen = draw(lists, chances, free, count, shortest, np.random.default_rng(abs(seed)))
    table = boxes_table([words.index.row(word, text="") for word in chosen], out, ["text"])
    return deliver({"words": len(chosen)}, *table, out, failures)


def fit(
    index: Path,
    *,
    labels: Path,
    out: Path,
    features: Literal["index", "inception"] = "index",
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    settings: FitOptions = FitOptions(),
) -> Result:
    """Measure which places in a hit list are worth labelling, and sample the six posteriors.

    Args:
        out: A folder for the sampler and its chart.
    """
    import numpy as np

    from htrkit.hitlists.words import Words, read_labels
    from htrkit.search.index import open_index

    refuse_existing(out / FILE, overwrite)
    words, failures = Words(open_index(index), features, jobs), Failures()
    given = read_labels(words.index, labels, failures)
    fields, picture = _fitted(words, given, settings, np.random.default_rng(abs(seed)))
    write_bytes(out / "posteriors.png", picture)
    write_bytes(out / FILE, json.dumps({"kind": "sampler", "version": VERSION} | fields).encode())
    return Result(fields, f"{out}: posteriors from {fields['lists']} lists", failures.messages)


def _quick_rater(words: "Words", labels: dict[int, str], rng: "np.random.Generator") -> "Rater":
    from htrkit.hitlists.mosaics import cross_validation
    from htrkit.hitlists.words import as_classes
    from htrkit.nn.raters import Examples, Rater, train_rater

    own, truth = as_classes(labels)
    sides = next(cross_validation(truth, words.vectors[own], 3000, 10, "similar", False, rng))
    training, valid = (Examples(words.seen_by("features", own[x.words]), x.right) for x in sides)
    train_rater(rater := Rater("features"), training, valid, 8, 32, rng, 1)
    return rater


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
    features: Literal["index", "inception"] = "index",
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    settings: FitOptions = FitOptions(),
) -> Result:
    """Compare the thesis's eight samplers and the default, on words whose text is known.

    Args:
        out: A folder for report.html and report.json.
        iterations: Of the thesis's experiment.
        fit_share: The words, from the first on, that are kept out of it to fit the posteriors.
        budget: Labels for each sampler in a second comparison, on all the words.
        starts: Random sets of starting labels for that comparison.
        rater: A folder from htr-rater train. By default one is trained on the words for fitting.
    """
    if iterations < 3 or not 0 < fit_share < 1 or min(budget, starts) < 1:
        raise HtrError(
            "it takes 3 --iterations, a --fit_share between 0 and 1, a --budget and --starts"
        )
    import numpy as np

    from htrkit.hitlists.experiment import budget_experiment, thesis_experiment
    from htrkit.hitlists.words import Words, as_classes, read_labels
    from htrkit.report.hit_lists import gain_chart
    from htrkit.report.html import data_url, render
    from htrkit.search.index import open_index

    refuse_existing(out / "report.json", overwrite)
    words, failures = Words(open_index(index), features, jobs), Failures()
    given = list(read_labels(words.index, labels, failures).items())
    rng, split = np.random.default_rng(abs(seed)), int(fit_share * len(given))
    fields, picture = _fitted(words, dict(given[:split]), settings, rng)
    loaded = words.load_rater(rater) if rater else _quick_rater(words, dict(given[:split]), rng)
    posteriors, threads = np.array(fields["posteriors"]), cores(jobs)
    tested, truth = as_classes(dict(given[split:]), settings.smallest_class)

    def rate(lists: "np.ndarray") -> "np.ndarray":
        return words.ratings(loaded, tested[lists])

    thesis = thesis_experiment(
        words.vectors[tested], truth, posteriors, rate, iterations, rng, threads
    )
    every, truth = as_classes(dict(given), settings.smallest_class)
    spent = budget_experiment(words.vectors[every], truth, posteriors, budget, starts, rng, threads)
    report = {"fit": fields, "thesis": thesis, "budget": spent}
    scopes = {"all_words": "F1 on all words", "never_labelled": "F1 on words never labelled"}
    pictures = {"posteriors": data_url(picture)}
    for key, title in scopes.items():
        gains = {name: row["gains"] for name, row in thesis[key]["samplers"].items()}
        pictures[key] = data_url(gain_chart(gains, title))
    values = {"thesis": thesis, "budget": spent, "scopes": scopes, "pictures": pictures}
    write_bytes(out / "report.html", render("samplers.html", report=report, **values))
    write_bytes(out / "report.json", json.dumps(report, allow_nan=False).encode())
    rows = [f"{gain:+.4f} {name}" for name, gain in spent["gains"].items()]
    text = "\n".join(
        [f"Gain in mean F1 from {budget} labels:", *rows, f"Report: {out / 'report.html'}"]
    )
    return Result(report, text, failures.messages)
