from hypothesis import given
from hypothesis import strategies as st

from htrkit.core.text import normal_text, reorder, safe_name, spell, unique, unspell


def shown(text):
    return unspell(symbol for _, symbol in reorder(spell(text)))


def test_a_hebrew_line_that_ends_in_a_latin_word():
    assert shown("אב גד abc") == "abc דג בא"
    assert shown("abc דג בא") == "אב גד abc"
    assert shown("אב (גד) 12") == "12 (דג) בא"
    assert shown("only Latin") == "only Latin"


@given(st.text("אבجد\u200c\u200f ab1(.", max_size=20))
def test_reordering_loses_no_symbol(text):
    assert sorted(index for index, _ in reorder(spell(text))) == list(range(len(text)))


@given(st.text(max_size=20))
def test_spelling_comes_back(text):
    assert unspell(spell(normal_text(text))) == normal_text(text)


@given(st.lists(st.text("aA_2./ ", min_size=1, max_size=3), max_size=40))
def test_names_are_distinct_and_stay_in_their_folder(names):
    taken = set()
    made = [unique(safe_name(name), taken) for name in names]
    assert len({name.casefold() for name in made}) == len(names)
    assert not any("/" in name or " " in name or name.startswith(".") for name in made)
