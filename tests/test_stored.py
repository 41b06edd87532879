"""What an earlier release stored must still open. A new format version adds a folder here."""

import json
import shutil

import numpy as np
import pytest
from helpers import ROOT, figures, htr

from htrkit.imaging.files import read_crop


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
