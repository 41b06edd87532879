"""Confidences for a model whose validation lines are too few to fit them freely."""

import numpy as np

from htrkit.core.probabilities import sigmoid
from htrkit.recognize.confidence import calibrate

# By the number of columns of `evidence`: without a language model, and with one. They were fitted
# on models that had learnt few lines, which are far surer of their words than they should be.
_USUAL = {
    9: (0.88, -0.67, 0.0, 0.0, 0.0, 0.1, 0.0, 0.0, -0.7),
    12: (0.0, -0.44, 0.0, 0.0, 0.0, -0.59, 0.0, 0.0, -3.42, 0.0, -0.15, 2.2),
}
_SHIFT_VARIANCE = 1.5**2  # of the log of the odds, from one such model to another
# With no word to go by, it is that of the worst: of a fine-tune, and of a model with no parent.
_WORST_SHIFT, _WORST_SHIFT_FROM_NOTHING = -0.6, -3.5


def cautious_calibration(language_model: bool, has_parent: bool = True) -> tuple[float, ...]:
    *slopes, intercept = _USUAL[max(_USUAL) if language_model else min(_USUAL)]
    shift = _WORST_SHIFT if has_parent else _WORST_SHIFT_FROM_NOTHING
    return (*slopes, round(intercept + shift, 5))


def calibration_of(rows: np.ndarray, right: np.ndarray) -> tuple[float, ...]:
    """A free fit; or with few right or few wrong words, the usual one moved to suit them."""
    if fitted := calibrate(rows, right):
        return fitted
    *slopes, intercept = usual = _USUAL[rows.shape[1]]
    shifts = np.linspace(-10, 10, 401)
    probabilities = sigmoid((rows @ np.array(usual))[:, None] + shifts)
    gradient = (probabilities - right[:, None]).sum(axis=0) + shifts / _SHIFT_VARIANCE
    return (*slopes, round(intercept + float(shifts[np.argmin(abs(gradient))]), 5))
