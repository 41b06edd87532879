"""Estimating and looking up n-grams, against the `arpa` package and the definitions."""

import random
from collections import Counter
from dataclasses import replace

import arpa
import numpy as np
import pytest

from htrkit.core.errors import HtrError
from htrkit.core.ngrams import Grams
from htrkit.decoding.kneser_ney import estimate
from htrkit.decoding.language_model import LanguageModel
from htrkit.formats.arpa import read_arpa, write_arpa


def sentences(count, seed=0, letters="abcdefghij"):
    rng = random.Random(seed)
    weights = [0.6**i for i in range(len(letters))]
    return [rng.choices(letters, weights, k=rng.randrange(1, 12)) for _ in range(count)]


def score(model, sentence):
    total, state = 0.0, model.start
    for name in [*sentence, "</s>"]:
        cost, state = model.advance(state, model.token(name))
        total += cost
    return total


@pytest.mark.parametrize("order", [1, 2, 4])
@pytest.mark.parametrize("text", [[""], ["a"], ["abab"] * 9, [["<unk>", "a"], []], sentences(80)])
def test_every_context_sums_to_one(text, order):
    ngrams = estimate(text, order)
    model = LanguageModel(ngrams)
    for state in range(len(model.trie.links) - 1):
        total = sum(10 ** model.advance(state, token)[0] for token in model.ids.values())
        assert total == pytest.approx(1, abs=1e-5)


def test_bigrams_follow_chen_and_goodman():
    text = sentences(60)
    pairs = Counter(pair for s in text for pair in zip(["<s>", *s], [*s, "</s>"], strict=True))
    n = Counter(pairs.values())
    y = n[1] / (n[1] + 2 * n[2])
    discount = [0, *(k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3))]
    assert min(discount[1:]) > 0
    after_a = {second: count for (first, second), count in pairs.items() if first == "a"}
    freed = sum(discount[min(count, 3)] for count in after_a.values())
    model = LanguageModel(estimate(text, 2))
    state = model.advance(0, model.ids["a"])[1]
    for name, count in after_a.items():
        lower = 10 ** model.advance(0, model.ids[name])[0]
        expected = (count - discount[min(count, 3)] + freed * lower) / sum(after_a.values())
        assert 10 ** model.advance(state, model.ids[name])[0] == pytest.approx(expected, rel=1e-5)


def test_lower_orders_count_contexts_not_occurrences():
    model = LanguageModel(estimate(["sf"] * 20 + ["ax", "bx", "cx"], 2))
    assert model.unigrams[model.ids["x"]] > model.unigrams[model.ids["f"]]


@pytest.mark.parametrize("kept", [1.0, 0.5])
@pytest.mark.parametrize("order", [2, 3, 5])
def test_an_independent_reader_agrees(tmp_path, order, kept):
    ngrams = estimate(sentences(100), order)
    rng = np.random.default_rng(0)
    orders = [ngrams.orders[0]]
    for grams in ngrams.orders[1:]:  # shuffled, and pruned with no regard for contexts
        rows = rng.permutation(len(grams.tokens))[: int(kept * len(grams.tokens))]
        orders.append(Grams(*(column[rows] for column in grams)))
    path = tmp_path / "lm.arpa"
    write_arpa(path, replace(ngrams, orders=tuple(orders)))
    [theirs], ours = arpa.loadf(str(path)), LanguageModel(read_arpa(path))
    for sentence in sentences(50, seed=1, letters="abcZd"):
        words = ["<s>", *sentence, "</s>"]
        expected = sum(theirs.log_p(tuple(words[:i][-order:])) for i in range(2, len(words) + 1))
        assert score(ours, sentence) == pytest.approx(expected, abs=1e-4)


def test_a_model_needs_no_special_tokens(tmp_path):
    path = tmp_path / "lm.arpa"
    path.write_text("\\data\\\nngram 1=2\n\\1-grams:\n-0.25 a\n-0.5 b\n\\end\\\n")
    model = LanguageModel(read_arpa(path))
    assert model.advance(model.start, model.token("z"))[0] == -1.5
    assert model.advance(model.start, model.end)[0] == 0


def test_the_order_stops_at_the_longest_sentence():
    assert estimate(["ab"], 10**9).order == 4


@pytest.mark.parametrize(("text", "order"), [([], 2), (["a"], 0), ([["a", "</s>"]], 2)])
def test_bad_text_and_order_are_refused(text, order):
    with pytest.raises(HtrError):
        estimate(text, order)
