import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from htrkit.imaging.baselines import Trace
from htrkit.layout.order import in_regions


def traces(lines, degrees=0):
    turn = np.exp(1j * np.radians(degrees))
    ends = (np.array([left + 1j * y, right + 1j * y]) * turn for left, right, y in lines)
    return [Trace(np.c_[pair.real, pair.imag], 30) for pair in ends]


@given(st.integers(0, 999), st.integers(1, 4), st.integers(-20, 20), st.booleans())
def test_columns_out_of_step_are_read_one_by_one(seed, columns, degrees, right_to_left):
    rng, lines = np.random.default_rng(seed), [(0, 400 * columns - 50, -60)]
    for column in range(columns)[:: -1 if right_to_left else 1]:
        left, shift = 400 * column, rng.uniform(-12, 12)
        lines += [(left, left + rng.uniform(250, 370), shift + 30 * row) for row in range(10)]
    lines.append((0, 400 * columns - 50, 400))
    shuffled = rng.permutation(len(lines))
    regions = in_regions(traces(np.array(lines)[shuffled], degrees), right_to_left)
    assert shuffled[np.concatenate(regions)].tolist() == list(range(len(lines)))


def test_a_letter_keeps_its_date_first_and_its_note_together():
    date, greeting = (400, 600, 0), (0, 150, 40)
    text = [(0, 600, 80 + 30 * row) for row in range(8)]
    note = [(660, 800, 130 + 22 * row) for row in range(3)]
    regions = in_regions(traces([date, greeting, *text, *note]))
    assert sum(regions, []) == list(range(13)) and regions[-1] == [10, 11, 12]


@given(st.lists(st.tuples(st.floats(0, 500), st.floats(1, 300), st.floats(0, 500)), max_size=25))
def test_every_line_comes_once(lines):
    regions = in_regions(traces([(left, left + width, y) for left, width, y in lines]))
    assert sorted(sum(regions, [])) == list(range(len(lines)))
