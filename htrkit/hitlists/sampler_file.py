"""A fitted sampler, and its file."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.errors import HtrError
from htrkit.formats.arrays import read_fields
from htrkit.hitlists.posteriors import priors

VERSION, FILE = 1, "sampler.json"


@dataclass(frozen=True)
class FittedSampler:
    """From so many `lists` of so many `words`. Arrays run over a list's 25 places.

    `priors` and `posteriors` have a row for each of the six bands of ratings. `chain_error` is
    each row's distance from the exact posterior.
    """

    lists: int
    words: int
    influence: np.ndarray
    likelihood: np.ndarray
    priors: np.ndarray
    posteriors: np.ndarray
    chain_error: np.ndarray

    def figures(self) -> dict[str, Any]:
        return {name: np.asarray(value).tolist() for name, value in vars(self).items()}

    def content(self) -> bytes:
        return json.dumps({"kind": "sampler", "version": VERSION} | self.figures()).encode()


def read_posteriors(path: Path) -> np.ndarray:
    """`[6, 25]`, from a sampler's file or its folder."""
    path = path / FILE if path.is_dir() else path
    fields = read_fields(path, "sampler", VERSION)
    try:
        rows = np.array(fields["posteriors"], float).reshape(priors().shape)
        if not 0 <= rows.min() <= rows.max() <= 1:
            raise ValueError("they are not probabilities")
    except (KeyError, ValueError, TypeError) as error:
        raise HtrError(f"its posteriors are damaged: {error}", path=path) from error
    return rows
