"""Hit lists, raters and samplers, on drawn words."""

import json

import numpy as np
import pytest
from helpers import ROOT, figures, htr, in_chromium, rows_of, write
from PIL import Image

from htrkit.formats.spreadsheets import csv_text


def place(row):
    return row["image"].rpartition("/")[2], row["x"], row["y"]


@pytest.fixture(scope="module")
def truth(drawn):
    return {place(row): row for row in rows_of((drawn / "words.csv").read_text())}


def labels_of(rows, drawn, path):
    cells = [[str(drawn / row["image"]), *list(row.values())[1:]] for row in rows]
    return write(path, csv_text([["image", "x", "y", "width", "height", "text"], *cells]))


def test_the_sampler_finds_the_classes_and_the_lists_the_rest(drawn, word_index, truth, tmp_path):
    classes = len({row["text"] for row in truth.values()})
    chosen = rows_of(htr("sampler", "next", word_index, "--count", classes + 2).stdout)
    assert len({truth[place(row)]["text"] for row in chosen}) == classes
    labels = labels_of([truth[place(row)] for row in chosen], drawn, tmp_path / "l.csv")
    rows = rows_of(
        htr("hitlists", word_index, "--labels", labels, "--html", tmp_path / "h.html").stdout
    )
    assert len(rows) == len(truth) and sum(row["labelled"] == "1" for row in rows) == len(chosen)
    assert np.mean([row["text"] == truth[place(row)]["text"] for row in rows]) > 0.97
    own = [row for row in rows if row["text"] == rows[0]["text"]]
    assert [int(row["rank"]) for row in own] == list(range(1, len(own) + 1))
    assert sorted(own, key=lambda row: float(row["distance"])) == own
    script = (
        "return [...document.querySelectorAll('article > img')].filter(i => i.naturalWidth).length"
    )
    assert in_chromium(tmp_path / "h.html", script) >= 1  # a class with two labels has its curves
    for method in ("cover", "uniform", "posterior-6"):
        more = figures(
            "sampler", "next", word_index, "--labels", labels, "--count", 9999, "--method", method
        )
        assert more["words"] == len(truth) - len(chosen)


def test_labels_that_miss_or_disagree_are_named(drawn, word_index, truth, tmp_path):
    first = next(iter(truth.values()))
    labels = labels_of([first | {"y": "2"}], drawn, tmp_path / "l.csv")
    assert "labels no word" in htr("hitlists", word_index, "--labels", labels, status=1).stderr
    labels_of([first, first | {"text": "other"}], drawn, labels)
    assert (
        "l.csv:3: this word is also"
        in htr("hitlists", word_index, "--labels", labels, status=1).stderr
    )


@pytest.fixture(scope="module")
def coarse(drawn, truth, tmp_path_factory):
    """Labels with the first letter alone, which makes classes large enough for lists of 25."""
    rows = [row | {"text": row["text"][0]} for row in truth.values()]
    return labels_of(rows, drawn, tmp_path_factory.mktemp("coarse") / "labels.csv")


def test_the_raters(drawn, word_index, coarse, tmp_path):
    flags = ["train", word_index, "--labels", drawn / "words.csv", "--out"]
    custom = figures("rater", *flags, tmp_path / "c", "--config", ROOT / "configs/rater-quick.yaml")
    assert custom["parameters"] == 1_732_049 and np.shape(custom["losses"]) == (2, 2, 2)
    own = figures("rater", *flags, tmp_path / "f", "--mosaics", 1200, "--folds", 2, "--epochs", 6)
    assert own["mse"] < 10
    assert all(
        Image.open(tmp_path / f"f/{name}.png").width > 300
        for name in ("loss", "predictions", "mosaics")
    )
    for rater in "cf":
        rows = figures(
            "rater", "rate", word_index, "--labels", coarse, "--rater", tmp_path / rater
        )["rows"]
        assert len(rows) >= 3 and min(row["words"] for row in rows) >= 25
    assert len({row["rating"] for row in rows}) > 1


def test_fit_and_experiment(word_index, coarse, tmp_path):
    flags = [word_index, "--labels", coarse]
    fitted = figures("sampler", "fit", *flags, "--out", tmp_path / "s", "--lists", 8)
    assert fitted["lists"] == 8 and max(fitted["chain_error"]) < 0.03
    assert Image.open(tmp_path / "s/posteriors.png").width > 300
    some = write(tmp_path / "some.csv", "".join(coarse.read_text().splitlines(True)[:9]))
    chosen = ["--method", "posterior-2", "--sampler", tmp_path / "s", "--count", 5]
    assert figures("sampler", "next", word_index, "--labels", some, *chosen)["words"] == 5
    quick = ["--config", ROOT / "configs/sampler-quick.yaml", "--out", tmp_path]
    htr("sampler", "experiment", *flags, *quick)
    thesis = json.loads((tmp_path / "report.json").read_text())["thesis"]
    for scope in ("all_words", "never_labelled"):
        assert [len(row["gains"]) for row in thesis[scope]["samplers"].values()] == [8] * 9
        assert len(thesis[scope]["mann_whitney"]) == 28 + 8
    assert (
        thesis["all_words"]["samplers"]["uniform"]
        != thesis["never_labelled"]["samplers"]["uniform"]
    )
    script = "return [...document.images].filter(i => i.naturalWidth).length"
    assert in_chromium(tmp_path / "report.html", script) == 3


@pytest.mark.parametrize(("name", "action"), [("rater", "train"), ("sampler", "experiment")])
def test_the_thesiss_configs_load(name, action):
    flags = ["i", "--labels", "l", "--out", "o", "--config", ROOT / f"configs/{name}-thesis.yaml"]
    assert "features: inception" in htr(name, action, *flags, "--print_config").stdout


def test_inception(drawn, truth, tmp_path):
    pytest.importorskip("timm", reason="the inception extra is not installed")
    rows = [row for row in truth.values() if row["text"] in ("letter", "summer", "journey")]
    boxes = labels_of(rows, drawn, tmp_path / "b.csv")
    htr("index", boxes, "--out", tmp_path / "i")
    flags = [tmp_path / "i", "--labels", labels_of(rows[::2], drawn, tmp_path / "l.csv")]
    found = rows_of(htr("hitlists", *flags, "--features", "inception").stdout)
    assert np.mean([row["text"] == truth[place(row)]["text"] for row in found]) > 0.85
    small = ["--network", "inception", "--mosaics", 8, "--folds", 2, "--epochs", 1]
    assert (
        figures("rater", "train", *flags, "--out", tmp_path / "r", *small)["parameters"] == 524_801
    )
