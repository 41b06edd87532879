"""What an earlier release stored must still open. A new format version adds a folder here."""

import shutil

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
