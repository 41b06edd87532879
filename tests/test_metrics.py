from hypothesis import given
from hypothesis import strategies as st

from htrkit.metrics import Errors, bootstrap, characters_of, confusions, count_errors, distance

texts = st.text("abc ", max_size=12)


@given(texts, texts)
def test_the_counts_add_up(reference, hypothesis):
    errors = count_errors(reference, hypothesis)
    assert errors.edits == distance(reference, hypothesis)
    assert len(reference) - errors.deletions + errors.insertions == len(hypothesis)
    assert confusions([(reference, hypothesis)]).total() == errors.edits
    assert count_errors(list(reference), hypothesis) == errors


def test_only_outer_spaces_are_dropped():
    assert characters_of(["<space>", "a", "<space>", "e", "\u0301"]) == ["a", " ", "é"]
    assert characters_of(["<", "b", ">", "<gap>"]) == ["<", "b", ">", "<gap>"]


def test_the_interval_is_the_binomial_one_for_lines_of_one_unit():
    low, high = bootstrap([Errors(1, total=1)] * 200 + [Errors(total=1)] * 800, seed=0)
    assert 17 < low < 18 and 22 < high < 23
