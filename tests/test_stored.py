"""What an earlier release stored must still open. A new format version adds a folder here."""

import json
import re
import shutil

import numpy as np
import pytest
from helpers import ROOT, figures, htr

import htrkit
from htrkit.core.errors import HtrError
from htrkit.imaging.files import png_bytes, read_crop


@pytest.mark.parametrize("version", [1])
def test_a_stored_model_reads_and_resumes(version, tmp_path):
    stored = shutil.copytree(ROOT / f"tests/stored/{version}", tmp_path / "copy")
    flags = ["--img_dirs", "[.]", "--decode.print_line_confidence_scores", "true"]
    read = htr("decode", *flags, "syms.txt", "list.txt", cwd=stored).stdout
    assert read == (stored / "expected.txt").read_text()
    assert read_crop(stored / "p.l.png").to_page([(0, 0)]).tolist() == [[0, 0]]
    flags = ["--train.resume", "true", "--optimizer.name", "Adam", "--trainer.max_epochs", 1]
    assert (
        figures("train-ctc", *flags, "syms.txt", "[.]", "gt.txt", "gt.txt", cwd=stored)["cer"] == 0
    )


def test_a_model_from_pages_reads_as_it_did_in_0_3_0():
    stored = ROOT / "tests/stored/1"
    recognizer = htrkit.Recognizer.load(stored / "from_pages", precision=32)
    page = recognizer.read(stored / "results/scans/box1/0001.jpg")
    texts, confidences = zip(
        *json.loads((stored / "from_pages/expected.json").read_text()), strict=True
    )
    words = [word for line in page.lines for word in line.words]
    assert recognizer.spec.language_model and tuple(word.text for word in words) == texts
    assert np.allclose([word.confidence for word in words], confidences, atol=0.05)


@pytest.mark.parametrize("version", [1])
def test_a_stored_index_labels_rater_and_sampler_open(version, tmp_path):
    stored = shutil.copytree(ROOT / f"tests/stored/{version}/words", tmp_path / "copy")
    hits = figures("spot", "index", "labels.csv", "--top", 3, cwd=stored)["rows"]
    found = [[hit[key] for key in ("query", "x", "y", "score")] for hit in hits]
    assert np.allclose(found, json.loads((stored / "expected.json").read_text()), atol=0.02)
    assert hits[0]["image"] == str(stored / "page.jpg")
    flags = ["--method", "all-posteriors", "--rater", ".", "--sampler", ".", "--count", 2]
    assert (
        figures("sampler", "next", "index", "--labels", "labels.csv", *flags, cwd=stored)["words"]
        == 2
    )
    assert figures("index", "page.jpg", "--out", "index", cwd=stored)["added"] == 0


@pytest.mark.parametrize(
    "name",
    ["index/index.json", "index/features.safetensors", "rater.safetensors", "sampler.json"]
    + ["labels.csv"],
)
def test_a_newer_version_is_refused_by_name(name, tmp_path):
    stored = shutil.copytree(ROOT / "tests/stored/1/words", tmp_path / "copy")
    content = re.sub(rb'(version\\?": )1', rb"\g<1>7", (stored / name).read_bytes())
    if name == "labels.csv":
        header, row = content.splitlines()
        content = header + b",htrkit_version\n" + row + b",7\n"
    (stored / name).write_bytes(content)
    flags = [
        "--labels",
        "labels.csv",
        "--method",
        "all-posteriors",
        "--rater",
        ".",
        "--sampler",
        ".",
    ]
    said = htr("sampler", "next", "index", *flags, cwd=stored, status=1).stderr
    assert re.search(rf"{name}: has \w+ format version 7; fix: upgrade htrkit", said)


def test_a_newer_line_image_is_refused_by_name(tmp_path):
    (tmp_path / "l.png").write_bytes(png_bytes(np.zeros((9, 9), np.uint8), {"version": 7}))
    with pytest.raises(HtrError, match="l.png: has line image format version 7"):
        read_crop(tmp_path / "l.png")
