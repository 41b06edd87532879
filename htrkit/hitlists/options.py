"""The options of the raters and the samplers. Light to import, since `--help` shows them."""

from dataclasses import dataclass
from typing import Literal

from htrkit.core.ranges import check_range

FeatureSource = Literal["index", "inception"]
Fillers = Literal["similar", "random"]
Method = Literal[
    "cover", "uniform", "all-posteriors", "posterior-1", "posterior-2", "posterior-3",
    "posterior-4", "posterior-5", "posterior-6",
]  # fmt: skip


@dataclass(frozen=True)
class RaterOptions:
    """The rater, and the made-up hit lists that it learns from.

    Args:
        network: features is a small network on how similar a list's words are. custom is a
            convolutional one on a mosaic, a picture of its 25 words. inception puts two layers on
            Inception v3's view of that mosaic.
        mosaics: Made-up lists in each fold, for training and validation together.
        folds: Of the cross-validation.
        epochs: Passes over the training lists.
        batch_size: Lists in each step.
        fillers: The wrong words in a list: similar to the right ones, as in real lists, or any.
    """

    network: Literal["features", "custom", "inception"] = "features"
    mosaics: int = 6000
    folds: int = 3
    epochs: int = 10
    batch_size: int = 32
    fillers: Fillers = "similar"

    def __post_init__(self) -> None:
        check_range("--folds", self.folds, 2)
        check_range("--mosaics", self.mosaics, self.folds, 10**6)
        check_range("--epochs", self.epochs, 1)
        check_range("--batch_size", self.batch_size, 1)


@dataclass(frozen=True)
class SamplerOptions:
    """Which words are chosen.

    Args:
        count: How many.
        method: cover goes where many words are far from any label. The rest take a word from each
            hit list's top 25 in turn: uniform from any place, posterior-1 to posterior-6 from ever
            further down, and all-posteriors from as far down as --rater finds the list good.
        shortest: Hit lists with fewer words are taken only when the others are used up.
    """

    count: int = 25
    method: Method = "cover"
    shortest: int = 25

    def __post_init__(self) -> None:
        check_range("--count", self.count, 1)


@dataclass(frozen=True)
class FitOptions:
    """How the posteriors, which say from where in a hit list to take a word, are fitted.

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
        check_range("--lists", self.lists, 1)
        check_range("--fewest", self.fewest, 1)
        check_range("--steps", self.steps, 1)
        check_range("--smallest_class", self.smallest_class, 1)
