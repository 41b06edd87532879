import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts.ready_made.books import book_words, line_words
from scripts.ready_made.convention import ALPHABET, fold, normalise
from scripts.ready_made.draw import as_written


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("de >vous< laisser ⟦tout⟧ [[cela]]", "de vous laisser tout cela"),
        ("M^me Girault, Mʳ le 1ᵉʳ, qͥ", "Mme Girault, Mr le 1er, qi"),
        *((f"Erwiederungs{mark}", "Erwiederungs-") for mark in "-¬‗⸗=_"),
        ("été =", "été-"),
        ("2 + 2 =", "2 + 2 ="),
        ("Waſſer koͤnnen ﬀ", "Wasser können ff"),
        ("e\u0301te\u0301\u00a0 \n c\u0327a", "été ça"),
        ("l’an „so“ « là » — fin…", 'l\'an "so" " là " - fin...'),
        ("testib\uf1ac \uf158 cu\u0304 t\u033e", "testib; ⁊ cũ t\u0303"),
        ("Chapitre XXX", "Chapitre XXX"),
    ],
)
def test_each_sources_habits_become_one_convention(typed, expected):
    assert normalise(typed) == expected


@pytest.mark.parametrize(
    "typed",
    ["La >< Religion", "<> Justice", "a ⟦⟧ b", "a ⟦...⟧", "mond[ict]", "au [?] de", "¥", "le ~~~"]
    + ["a\uf038", "λόγος", "^", " "],
)
def test_text_that_is_not_what_the_image_shows_is_left_out(typed):
    assert normalise(typed) is None


def test_marks_that_mean_something_in_one_source_alone():
    assert normalise("rue XXX n°30", "HTR-United/lectaurep-repertoires") is None
    assert normalise("_LA _CLEF", "HTR-United/tapuscorpus") == "LA CLEF"
    assert normalise("uͤ", medieval=True) == "ue"


@pytest.mark.parametrize(
    "text", ["Größe Übel", "cœur à l'aïeul", "¿Qué año?", "blåbær ø", "ação", "Þórður", "£5 & ½"]
)
def test_western_european_text_stays_as_it_is(text):
    assert normalise(text) == text


@given(st.text(sorted(ALPHABET) + list("ſ^¬><⟦⟧\u0301\u0304\u0364ʳ_\uf1ac"), max_size=12))
def test_normal_text_is_composed_and_stays_normal(text):
    if normal := normalise(text):
        assert normal == unicodedata.normalize("NFC", normal)
        assert normalise(normal) == normal


def test_folding_leaves_letters_figures_and_single_spaces():
    assert fold("L'Été , 1755 - Straße!") == "lete 1755 strasse"


def test_a_book_loses_its_licence_and_markup():
    book = "Title\n*** START OF THIS BOOK ***\nA _fine_ day[1]--yes\n*** END OF IT ***\nLicence"
    assert book_words(book) == ["A", "fine", "day", "-", "yes"]


def test_text_for_drawing_is_in_the_alphabet_and_has_numbers():
    words, rng = ["größere", "l'été", "ÿ", "word,"] * 5, np.random.default_rng(0)
    text = " ".join(word for _ in range(300) for word in line_words(words, rng))
    assert ALPHABET.issuperset(text) and set("0123456789") <= set(text)


def test_kurrent_is_drawn_with_a_long_s_inside_words():
    assert as_written("dieses,", "kurrent", False) == "dieſes,"
    assert as_written("pass", "round", True) == "paſs"
