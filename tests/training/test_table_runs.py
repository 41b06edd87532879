"""What `htr-train-ctc` shares with `htr-train`: records, the parent to beat, and safe folders."""

from pathlib import Path

import numpy as np
import pytest
from helpers import snapshot, write

import htrkit
from htrkit import HtrError
from htrkit.runtime.models import load_model

QUICK = {"optimizer": {"name": "Adam", "learning_rate": 0.02}, "data": {"batch_size": 4}}


@pytest.fixture(autouse=True)
def _no_charts(tiny, monkeypatch):
    monkeypatch.setattr("htrkit.training.run_folder.learning_curve", lambda history: b"")


def train(name, epochs, tables=("train.txt", "valid.txt"), parent=None, **flags):
    flags["common"] = {"experiment_dirname": name, "checkpoint": parent}
    flags["trainer"] = {"max_epochs": epochs} | flags.get("trainer", {})
    if parent:
        flags["train"] = {"pretrain": True}
    return htrkit.run("train-ctc", "syms.txt", "Lines", *tables, jobs=1, **flags).figures


def test_a_fine_tune_is_validated_on_unseen_lines_and_must_beat_its_parent(caplog):
    first = train("first", 12, **QUICK)
    rows, held_out = Path("train.txt").read_text().splitlines(True), Path("valid.txt").read_text()
    write(Path("few.txt"), "".join(rows[:8]))
    Path("Lines/l9.png").rename("Lines/renamed.png")
    write(Path("mixed.txt"), rows[9].replace("l9", "renamed") + rows[10] + held_out)
    reckless = {"optimizer": {"name": "Adam", "learning_rate": 1.0}}
    second = train("second", 2, ("few.txt", "mixed.txt"), "first", **reckless)
    assert second["valid_lines"] == 3 and "2 lines are left out" in caplog.text
    assert second["kept_parent"] and second["cer"] == first["cer"]
    weights = (load_model(Path(name)).weights["linear.weight"] for name in ("first", "second"))
    assert np.array_equal(*weights)
    more = train("second", 1, ("few.txt", "mixed.txt"), train={"resume": True})
    assert (more["valid_lines"], more["parent_cer"]) == (3, first["cer"])
    write(Path("learnt.txt"), rows[10])
    third = train("third", 1, ("few.txt", "learnt.txt"), "second")
    assert third["cer"] is third["cer_interval"] is None


def test_a_run_resumes_with_its_own_flags():
    train("whole", 2, train={"augment_training": True}, seed=4, **QUICK)
    train("cut", 1, train={"augment_training": True}, seed=4, **QUICK)
    train("cut", 1, train={"resume": True})
    assert Path("cut/metrics.csv").read_text() == Path("whole/metrics.csv").read_text()


def test_a_run_that_fails_leaves_the_model_that_it_was_to_replace(monkeypatch):
    train("e", 1)
    before = snapshot(Path("e"))
    with pytest.raises(HtrError, match="int8"):
        train("e", 1, overwrite=True, trainer={"precision": "int8"})
    assert snapshot(Path("e")) == before
    monkeypatch.setenv("SLURM_PROCID", "3")  # of an array of jobs that have nothing in common
    with pytest.raises(HtrError, match="earlier training run"):
        train("e", 1)
    assert train("e", 2, overwrite=True)["epochs"] == 2
    assert [path.name for path in Path("e").glob("*-last.ckpt")] == ["epoch=1-last.ckpt"]
