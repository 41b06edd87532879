"""The parts behind an honest figure, on many small random cases."""

import textwrap
from dataclasses import replace

import numpy as np
import pytest
from helpers import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from printed_pages import texts_of

from htrkit import HtrError
from htrkit.core.text import spell
from htrkit.decoding.kneser_ney import estimate
from htrkit.decoding.language_model import LanguageModel
from htrkit.decoding.mixing import mix
from htrkit.layout.network import SHIPPED, read_weights, weights_bytes
from htrkit.recognize.confidence import confidences
from htrkit.runtime.models import load_model
from htrkit.runtime.onnx_network import OnnxNetwork
from htrkit.training import passages, split
from htrkit.training.calibration import calibration_of
from htrkit.training.gather import CutPage
from htrkit.training.record import History, Record, load_history, save_history
from htrkit.training.store import Sample
from htrkit.training.verdict import cer_interval, what_would_help


def page(number, count):
    """Its first `count` lines are transcribed."""
    texts = [spell(text) for text in texts_of(number, 40)[:count]]
    lines = Record.of_text(texts).lines
    lines["scan"] = number + 1
    lines["place"] = [(0, 100 * n, 900, 100 * n + 50) for n in range(count)]
    store = [Sample("", text, None) for text in texts]
    return CutPage(f"p{number}", store, range(count), Record(lines))


def lines_in(masks):
    return {(page.name, int(n)) for page, mask in masks.items() for n in np.flatnonzero(mask)}


@settings(max_examples=60)
@given(st.lists(st.dictionaries(st.integers(0, 7), st.integers(1, 25), min_size=1), max_size=4))
def test_no_generation_is_validated_on_what_an_earlier_one_learnt(generations):
    history, learnt = History(), set()
    for counts in generations:
        pages = [page(*item) for item in counts.items()]
        chosen = split.set_aside(pages, history, seed=0)
        valid, training = lines_in(chosen.valid), chosen.training(pages)
        new = lines_in(training) - learnt
        learnt |= new
        assert training and not valid & learnt and not 0 < len(valid) < split.FEWEST_LINES
        if chosen.whole_pages:
            assert not {name for name, _ in valid} & {name for name, _ in learnt}
        record = Record.joined([history.learnt, split.record_of(training)])
        history = History(record, split.record_of(chosen.valid))
        assert lines_in(split.as_before(pages, history).valid) == valid


@pytest.mark.parametrize(
    ("counts", "lines", "whole_pages"),
    [([20] * 3, 20, True), ([20] * 2, 5, False), ([3] * 6, 6, True), ([3] * 3, 0, False)],
)
def test_how_much_is_set_aside(counts, lines, whole_pages):
    chosen = split.set_aside([page(*item) for item in enumerate(counts)], History(), seed=0)
    assert (split.count(chosen.valid), chosen.whole_pages) == (lines, whole_pages)


def test_a_page_that_is_given_twice_is_not_on_both_sides():
    pages = [page(number, 10) for number in range(5)]
    pages += [replace(each, name=f"copy of {each.name}") for each in pages]
    chosen = split.set_aside(pages, History(), seed=0)
    trained = {each.scan for each in chosen.training(pages)}
    assert len(trained) == 4 and not trained & {each.scan for each in chosen.valid}


def test_a_record_is_small_and_is_checked(tmp_path):
    record = Record.joined(page(number, 25).record for number in range(40))
    save_history(tmp_path, History(record))
    assert np.array_equal(load_history(tmp_path).learnt.lines, record.lines)
    content = (path := tmp_path / "learnt.safetensors").read_bytes()
    assert len(content) < 26 * 1000
    path.write_bytes(content[:-9] + bytes(9))
    with pytest.raises(HtrError, match="damaged"):
        load_history(tmp_path)


@given(st.integers(12, 300), st.booleans(), st.integers(1, 4))
def test_held_out_text_is_cut_out_whatever_its_line_breaks(width, shouted, every):
    before, held_out, after = (texts_of(seed, 8) for seed in range(3))
    text = ", ".join(before + held_out + after)
    lines = textwrap.wrap(text.upper() if shouted else text, width)
    left = passages.plain_letters("".join(passages.without(lines, held_out[::every])))
    assert not any(passages.plain_letters(line)[:12] in left for line in held_out[::every])
    assert all(passages.plain_letters(line) in left for line in before[:-1] + after[1:])


SENTENCES = st.lists(st.text("abcd", min_size=1, max_size=8), min_size=1, max_size=6)


@settings(max_examples=40)
@given(SENTENCES, SENTENCES, st.integers(1, 4), st.text("abcd", max_size=4))
def test_a_mixed_language_model_is_a_distribution(first, second, order, context):
    parts = estimate(first, order), estimate([s + "e" for s in second], 3)
    ngrams = mix(*parts, 0.3)
    model = LanguageModel(ngrams)
    state = model.start
    for letter in context:
        state = model.advance(state, model.token(letter))[1]
    total = sum(10 ** model.advance(state, n)[0] for n in range(len(ngrams.vocabulary)))
    assert total == pytest.approx(1, abs=1e-4) and "e" in ngrams.vocabulary


@pytest.mark.parametrize(("pages", "lines"), [(1, 5), (2, 3), (1, 30), (12, 30)])
@pytest.mark.parametrize("rate", [0.003, 0.05, 0.3])
def test_the_interval_holds_the_cer_of_other_pages(pages, lines, rate):
    rng, inside, widths = np.random.default_rng(0), [], []

    def errors(pages, lines):
        rates = rate * rng.lognormal(0, 0.35, (pages, 1))
        return 2 * rng.poisson(20 * rates, (pages, lines)).ravel()  # they come in pairs

    for _ in range(200):
        numbers = np.repeat(np.arange(pages), lines)
        low, high = cer_interval(errors(pages, lines), np.full(len(numbers), 40), numbers, True)
        inside.append(low <= 100 * errors(8, 30).mean() / 40 <= high)
        widths.append(high / max(low, 1e-9))
    assert np.mean(inside) > 0.93
    assert pages < 12 or rate < 0.05 or np.median(widths) < 3


def test_the_advice_follows_the_gap_between_training_and_validation():
    assert what_would_help(1.0, 25.0, cut_short=True, still_gaining=True)[0] == "pages"
    assert what_would_help(20.0, 25.0, cut_short=True, still_gaining=True)[0] == "minutes"
    assert what_would_help(8.0, 25.0, cut_short=True, still_gaining=True)[0] == "both"
    assert what_would_help(20.0, 25.0, cut_short=False, still_gaining=False)[0] == "pages"


@pytest.mark.parametrize("columns", [9, 12])
def test_a_few_words_move_the_confidences_towards_their_accuracy(columns):
    rows = np.zeros((30, columns))
    rows[:, 1:4], rows[:, -1] = -5, 1  # the network is sure of them all
    means = [confidences(rows, calibration_of(rows, np.arange(30) < n)).mean() for n in (3, 30)]
    assert means[0] < 0.25 and 0.85 < means[1] < 0.999


def test_a_network_never_gives_nan():
    model = load_model(ROOT / "tests/stored/1")
    weights = model.weights | {"linear.bias": model.weights["linear.bias"] * np.float32("nan")}
    with pytest.raises(HtrError, match="not a number"):
        OnnxNetwork(model.spec.architecture, weights)([np.zeros((32, 64, 1), np.uint8)])


def test_a_damaged_segmenter_is_refused(tmp_path):
    noise = np.random.default_rng(0).bytes(4096)
    for content, count in ((SHIPPED.read_bytes(), 4096), (weights_bytes(read_weights(SHIPPED)), 1)):
        (tmp_path / "s").write_bytes(content[:90_000] + noise[:count] + content[90_000 + count :])
        with pytest.raises(HtrError, match="damaged"):
            read_weights(tmp_path / "s")
