import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from htrkit.imaging.binarize import kittler


@given(st.integers(0, 999))
def test_kittler_minimises_its_criterion(seed):
    rng = np.random.default_rng(seed)
    values = np.r_[rng.normal(70, 25, 300), rng.normal(200, 6, 3000)].clip(0, 255).astype(np.uint8)

    def criterion(level):
        classes = values[values <= level], values[values > level]
        shares = [len(part) / len(values) for part in classes]
        variances = [part.var() + 1 / 12 for part in classes]
        return np.dot(shares, np.log(variances) - 2 * np.log(shares))

    lowest = min(map(criterion, range(values.min(), values.max())))
    assert np.isclose(criterion(kittler(values)), lowest) and 110 < kittler(values) < 190


def test_kittler_on_one_level_and_on_two():
    assert kittler(np.full(50, 200, np.uint8)) == -1
    assert kittler(np.array([0, 255, 255], np.uint8)) == 0
