from concurrent.futures import ThreadPoolExecutor
from itertools import groupby, product

import numpy as np
import pytest

from htrkit.core.errors import HtrError
from htrkit.core.probabilities import log_softmax
from htrkit.decoding.align import align
from htrkit.decoding.beam import BeamSearch
from htrkit.decoding.kneser_ney import estimate
from htrkit.decoding.language_model import LanguageModel

SYMBOLS = ["<ctc>", "<space>", "a", "b"]
LETTERS = "- ab"
TEXT = ["ab a", "abb ab", "ba ab a", "a", "ab abb"]


def characters(text):
    return ["<space>" if c == " " else c for c in text]


def spaced_words(text):
    return [t for word in text.split(" ") for t in ("<space>", word) if t][1:]


def emissions(seed, frames=5):
    return log_softmax(np.random.default_rng(seed).normal(size=(frames, 4)).astype("f") * 2)


def peaks(path):
    return log_softmax(np.eye(4, dtype="f")[[LETTERS.index(c) for c in path]] * 12)


def text_of(hypothesis):
    return "".join(LETTERS[label] for label in hypothesis.labels)


def check_against_brute_force(ngrams, seed, cuts, **options):
    """`cuts` gives every way in which the model may see a text without its outer spaces."""
    log_probs, model = emissions(seed), LanguageModel(ngrams)
    ctc = {}
    for path in product(range(4), repeat=len(log_probs)):
        text = "".join(LETTERS[label] for label, _ in groupby(path) if label)
        ctc[text] = np.logaddexp(ctc.get(text, -np.inf), log_probs[range(len(path)), path].sum())
    expected = {}
    for text, acoustic in ctc.items():
        for tokens in cuts(text.strip()):
            score, state = acoustic + 0.4 * len(text), model.start
            for name in [*tokens, "</s>"]:
                cost, state = model.advance(state, model.token(name))
                score += 1.3 * cost
            expected[text] = max(expected.get(text, -np.inf), score)
    search = BeamSearch(ngrams, SYMBOLS, 1.3, 0.4, beam=2000, margin=np.inf, **options)
    found = search.search(log_probs, 2000)
    assert {text_of(h): h.score for h in found} == pytest.approx(expected, abs=1e-4)
    assert [h.score for h in found] == sorted((h.score for h in found), reverse=True)
    assert len(found) == len(expected)
    assert found[0].spans == align(log_probs, found[0].labels).spans
    [best] = search.search(log_probs)
    assert text_of(best) == text_of(found[0])
    [narrow] = BeamSearch(ngrams, SYMBOLS, 1.3, 0.4, **options).search(log_probs)
    assert found[0].score - 1 < narrow.score <= expected[text_of(narrow)] + 1e-4


@pytest.mark.parametrize("seed", range(6))
class TestBruteForce:
    @pytest.mark.parametrize("cut", [characters, spaced_words, str.split])
    def test_open_vocabulary(self, seed, cut):
        ngrams = estimate(map(cut, TEXT), 1 + seed % 4)
        check_against_brute_force(ngrams, seed, lambda text: [cut(text)])

    def test_symbols_that_the_model_lacks(self, seed):
        check_against_brute_force(estimate(["aa", "axa"], 3), seed, lambda t: [characters(t)])

    def test_lexicon_with_homographs_and_variants(self, seed):
        lexicon = {"a": ["a"], "ab": ["ab", "b"], "ba": ["ab"], "new": ["bb"], "x": ["x"]}

        def cuts(text):
            return product(*([w for w in lexicon if s in lexicon[w]] for s in text.split()))

        check_against_brute_force(estimate(map(str.split, TEXT), 2), seed, cuts, lexicon=lexicon)

    def test_lexicon_of_word_pieces(self, seed):
        pieces = {"a": "a", "ab": "ab", "ba": "ba", "<space>": " "}

        def cuts(text):
            starts = [(name, text[len(p) :]) for name, p in pieces.items() if text.startswith(p)]
            return [[name, *tail] for name, rest in starts for tail in cuts(rest)] if text else [[]]

        lexicon = {name: [characters(piece)] for name, piece in pieces.items()}
        ngrams = estimate(map(spaced_words, TEXT), 2)
        check_against_brute_force(ngrams, seed, cuts, lexicon=lexicon)


@pytest.mark.parametrize(
    ("cut", "padding"), [*product([characters, spaced_words], ["", " "]), (str.split, "")]
)
def test_outer_spaces_cost_nothing(cut, padding):
    edge = characters(padding)
    search = BeamSearch(estimate([edge + cut(t) + edge for t in TEXT], 3), SYMBOLS, 2.0)
    [bare], [padded] = search.search(peaks("-ab a-")), search.search(peaks(" ab a "))
    assert (text_of(bare), text_of(padded)) == ("ab a", " ab a ")
    assert bare.score == pytest.approx(padded.score, abs=1e-3)
    assert bare.score > -4


@pytest.mark.parametrize("pylaia", [False, True])
class TestBothModes:
    def test_the_model_settles_a_doubt(self, pylaia):
        log_probs = peaks("a-b-a")
        log_probs[2] = np.log([1e-6, 1e-6, 0.6, 0.4])
        search = BeamSearch(estimate(["aba"] * 3, 3), SYMBOLS, 0, pylaia=pylaia)
        assert text_of(search.reweighted(1).search(log_probs)[0]) == "aba"
        assert [text_of(h) for h in search.search(log_probs, 2)] == ["aaa", "aba"]

    @pytest.mark.parametrize("value", [0, -np.inf, np.nan])
    @pytest.mark.parametrize("frames", [0, 1, 9])
    def test_there_is_always_a_reading(self, pylaia, frames, value):
        ngrams, lexicon = estimate([["abab"]], 2), {"abab": ["abab"]}
        search = BeamSearch(ngrams, SYMBOLS, 1, beam=1, lexicon=lexicon, pylaia=pylaia)
        assert len(search.search(np.full((frames, 4), value))) == 1

    def test_a_network_without_a_space(self, pylaia):
        search = BeamSearch(estimate([["ab"], ["b"]], 2), ["<ctc>", "a", "b"], 1, pylaia=pylaia)
        assert search.search(peaks("a-b")[:, [0, 2, 3]])[0].labels == [1, 2]

    def test_threads_share_a_search(self, pylaia):
        search = BeamSearch(estimate(map(characters, TEXT), 3), SYMBOLS, 1, pylaia=pylaia)
        lines = [emissions(seed, 60) for seed in range(16)]
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(search.search, lines)) == list(map(search.search, lines))


def test_the_space_may_be_a_plain_space():
    ngrams = estimate(map(characters, TEXT), 3)
    plain, named = BeamSearch(ngrams, LETTERS, 1), BeamSearch(ngrams, SYMBOLS, 1)
    assert plain.search(emissions(0, 20)) == named.search(emissions(0, 20))


@pytest.mark.parametrize(
    "options",
    [
        {"weight": -1},
        {"weight": np.nan},
        {"bonus": np.inf},
        {"beam": 0},
        {"margin": 0},
        {"lexicon": {"x": ["x"]}},
        {"symbols": SYMBOLS[:3]},
    ],
)
def test_bad_options_are_refused(options):
    options = {"symbols": SYMBOLS, "weight": 1} | options
    with pytest.raises(HtrError):
        BeamSearch(estimate(["ab"], 2), **options).search(emissions(0))
