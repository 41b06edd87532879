"""Whole runs of `htrkit.train`. They start from a tiny network and mostly take a single step."""

import json
import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, htr, read_page, snapshot, write
from PIL import Image
from printed_pages import texts_of, write_layout, write_page, write_pages

import htrkit
from htrkit import HtrError
from htrkit.core.page import Author, Origin
from htrkit.formats.documents import new_xml
from htrkit.runtime.models import fingerprint, load_model, load_ngrams
from htrkit.training import output, recipe, tuning
from htrkit.training.events import Cancelled, LinesChosen, StageBegan, StepTaken, Validated
from htrkit.training.record import Record, phrases_of
from htrkit.training.run_folder import last_progress

STORED = ROOT / "tests/stored/1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(STORED / "experiment", "parent", ignore=shutil.ignore_patterns("*.ckpt"))
    monkeypatch.setattr("htrkit.training.run_folder.learning_curve", lambda history: b"")
    return tmp_path


def train(pages="pages", out="model", **flags):
    return htrkit.train(pages, out=out, **{"from_": "parent", "minutes": 1e-4, "jobs": 1} | flags)


def stopped(steps, pages="pages", out="model", **flags):
    """Run with no time limit until so many steps are done in all. Gives the events."""
    cancel, events = threading.Event(), []

    def note(event):
        events.append(event)
        if isinstance(event, StepTaken) and event.steps >= steps - 1:
            cancel.set()

    with pytest.raises(Cancelled, match="can be resumed"):
        htrkit.train(pages, out=out, on_event=note, cancel=cancel, **flags)
    return events


def as_read_by_a_model(path, corrected=()):
    def read(line):
        if line.id in corrected:
            return line
        return replace(line, text="zzz zzz", origin=Origin(Author.MODEL, "0123abcd", 0.5))

    path.write_bytes(new_xml(read_page(path).map_lines(read), "page", 0))


def test_only_peoples_lines_are_learnt(caplog):
    caplog.set_level("INFO", "htrkit")
    write_pages(Path("pages"), range(6))
    for path in Path("pages").glob("*.xml"):
        as_read_by_a_model(path, corrected=("l0", "l2", "l5"))
    done = train(text="pages")
    figures = done.figures
    assert figures["lines_by"] == {"person": 18, "model": 18, "unknown": 0}
    assert "18 by people, 18 by a model" in caplog.text
    assert (figures["train_lines"], figures["valid_lines"]) == (12, 6)
    assert sorted(figures["trained_on"] + figures["validated_on"]) == [f"p{n}" for n in range(6)]
    low, high = figures["cer_interval"]
    assert low < figures["cer"] < high and f"{low:.1f} to {high:.1f}" in done.text
    assert "z" not in load_model(Path("model")).spec.symbols
    assert htrkit.run("lm", "pages", out="lm.arpa").figures["lines"] == 18
    for path in Path("pages").glob("*.xml"):
        as_read_by_a_model(path)
    with pytest.raises(HtrError, match="none of the 36 lines with text is known to be a person's"):
        train(out="other")
    assert not Path("other").exists()


def test_what_any_parent_learnt_is_never_validated_on(caplog):
    texts = write_pages(Path("pages"), range(5))
    first = train(out="first").figures
    write_pages(Path("others"), range(10, 14))
    train("others", "second", from_="first")
    # The same pages, exported again: other names and ids, scaled JPEGs, and a typo mended.
    for name, lines in texts.items():
        Path("again").mkdir(exist_ok=True)
        image = Image.open(f"pages/{name}.png")
        image.resize((2 * image.width, 2 * image.height)).save(f"again/x{name}.jpg", quality=50)
        mended = [f"a{text[1:-1]}b" for text in lines]
        write_layout(Path(f"again/x{name}.xml"), mended, f"x{name}.jpg", prefix="line_")
    learnt = [f"x{name}" for name in first["trained_on"]]
    write_page(Path(f"again/{first['trained_on'][0]}.xml"), seed=20)  # an old name, a new page
    listed = write(Path("valid.lst"), "\n".join([*learnt[:2], first["trained_on"][0]]))
    third = train("again", "third", from_="second", valid=listed).figures
    assert third["validated_on"] == first["trained_on"][:1]
    assert "already learnt from pages in --valid" in caplog.text
    held_out = train("again", "fourth", from_="first").figures["validated_on"]
    assert held_out == [f"x{name}" for name in first["validated_on"]]
    record = Path("third/learnt.safetensors").read_bytes()
    assert not any(word.encode() in record for word in texts["p0"][0].split() + ["again"])


def test_with_too_few_lines_there_is_a_model_but_no_figure():
    write_pages(Path("pages"), range(2), transcribed=(0, 1))
    done = train()
    assert done.figures["cer"] is done.figures["cer_interval"] is None and "no figure" in done.text
    assert done.figures["train_lines"] == 4 and done.figures["validated_on"] == []
    assert load_model(Path("model")).spec.calibration
    assert htrkit.transcribe("pages", model="model", out="read").figures["lines"] == 12
    write_pages(Path("pages"), range(2), transcribed=range(6))
    write_page(Path("pages/p1.xml"), 1, lines=12)
    again = train(out="again", from_="model").figures
    assert again["valid_lines"] == 5 and not again["whole_pages"]


def test_a_parent_with_no_record_is_known_by_its_language_model_or_its_flags(monkeypatch, caplog):
    monkeypatch.setattr(tuning, "tune", lambda model, valid, ngrams, *_: keep(model, valid, ngrams))

    def keep(model, valid, ngrams):
        tuned = tuning.untuned(model, ngrams, load_model(Path("parent")))
        return replace(tuned, errors=np.zeros((len(valid), 3), int), cer=0.0)

    write_pages(Path("pages"), range(4))
    old = train(out="old").figures
    Path("old/learnt.safetensors").unlink()
    everything = write(Path("valid.lst"), "p0\np1\np2\np3\n")
    write_pages(Path("pages"), [9])
    assert train(from_="old", valid=everything).figures["validated_on"] == old["validated_on"]
    # A grandchild has to know too.
    found = train(out="grandchild", from_="model", valid=everything).figures
    assert found["validated_on"] == old["validated_on"] and found["parents_known"]

    train(out="bare", valid=write(Path("one.lst"), "p0\n"), language_model=False)
    Path("bare/learnt.safetensors").unlink()
    assert "does not record" not in caplog.text
    assert not train(out="a", from_="bare").figures["parents_known"]
    assert "does not record what it learnt from" in caplog.text
    write(Path("bare/arguments.yaml"), "pages:\n- pages\nvalid: one.lst\n")
    assert train(out="b", from_="bare", valid=everything).figures["validated_on"] == ["p0"]


def test_validation_text_stays_out_of_the_language_model_and_of_its_heirs(monkeypatch):
    built, tune = [], tuning.tune
    monkeypatch.setattr(tuning, "tune", lambda *a: built.append(a[2]) or tune(*a))
    texts = write_pages(Path("pages"), range(4))
    edition = " ".join(texts["p3"] + texts_of(8, 6))
    write(Path("edition.txt"), "\n".join(edition[n : n + 50] for n in range(0, len(edition), 50)))
    train(valid=write(Path("valid.lst"), "p3\n"), text="edition.txt")
    phrases = Record(phrases=phrases_of(built[0]))

    def share(lines):
        spelled = [[c if c != " " else "<space>" for c in line] for line in lines]
        return np.concatenate([phrases._found_phrases(line) for line in spelled]).mean()

    assert share(texts["p3"]) < 0.05 and share(texts_of(8, 6)) > 0.5
    write_pages(Path("pages"), [8])
    child = train(out="child", from_="model", valid=write(Path("valid.lst"), "p3\np8\n"))
    assert child.figures["validated_on"] == ["p3"]


def test_a_fine_tune_that_is_worse_gives_way_to_its_parent(demo, monkeypatch):
    monkeypatch.setattr(recipe, "_FINE_TUNING_RATE", 10_000.0)
    pages = sorted((demo / "test").glob("*.xml"))[:3]
    done = train(pages, from_=demo / "model")
    assert done.figures["kept_parent"] and done.figures["cer"] == done.figures["parent_cer"] < 5
    old, new = load_model(demo / "model"), load_model(Path("model"))
    assert np.array_equal(old.weights["project.weight"], new.weights["project.weight"])
    assert bool(new.spec.language_model) == bool(old.spec.language_model)
    if old.spec.language_model:
        assert load_ngrams(new.folder).vocabulary == load_ngrams(old.folder).vocabulary


def test_a_few_lines_that_the_parent_reads_well_do_not_undo_it(demo):
    page = read_page(demo / "test/page0001.xml")
    few = replace(page, regions=(replace(page.regions[0], lines=tuple(page.lines[:2])),))
    write(Path("few/p.xml"), new_xml(few, "page", 0).decode())
    done = train("few", from_=demo / "model", images=demo / "test", minutes=None).figures
    assert done["cer"] is None and done["steps"] == 60
    htrkit.transcribe(demo / "test", model="model", out="read", jobs=1)
    before, after = (htrkit.evaluate(demo / "test", f) for f in (demo / "transcribed", "read"))
    assert after.figures["cer"] < 1.3 * before.figures["cer"] + 0.3


def test_an_old_model_stays_until_the_new_one_is_whole(monkeypatch):
    write_pages(Path("pages"), range(3))
    train()
    before, old = snapshot(Path("model")), fingerprint(load_model(Path("model")))
    with pytest.raises(HtrError, match="int8"):
        train(overwrite=True, precision="int8")
    with pytest.raises(HtrError, match="every layer is frozen"):
        train(overwrite=True, freeze=["conv", "rnn", "linear"])
    assert snapshot(Path("model")) == before
    stopped(3, from_="parent", overwrite=True, seed=1)
    assert before.items() <= snapshot(Path("model")).items()

    def killed(*_, **__):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(output, "atomic_write", killed)  # after the old files have gone
        htrkit.train("pages", out="model", resume=True, minutes=1e-4)
    new = fingerprint(load_model(Path("model")))
    with pytest.raises(HtrError, match="earlier training run"):
        train()
    assert new == fingerprint(load_model(Path("model"))) != old
    assert all(path.is_file() and path.name[0] != "." for path in Path("model").iterdir())


def test_a_second_run_in_one_folder_is_refused():
    write_pages(Path("pages"), range(3))
    refusals = []

    def intrude(event):
        if event == StageBegan("training"):
            with pytest.raises(HtrError, match="another htrkit command is writing") as refusal:
                train(overwrite=True)
            refusals.append(refusal)

    assert train(on_event=intrude).figures["train_lines"] == 12 and len(refusals) == 1


@pytest.mark.parametrize("pages", [1, 4])
def test_a_cancelled_run_resumes_with_its_own_flags_in_any_thread(pages):
    write_pages(Path("pages"), range(pages), lines=20 // pages + 1)
    flags = {"from_": "parent", "seed": 5, "freeze": ["conv"]}
    events = stopped(9, out="whole", **flags)
    assert events == pickle.loads(pickle.dumps(events)) and events[0] == StageBegan("cutting")
    stopped(4, out="cut", **flags)
    with ThreadPoolExecutor(1) as pool:
        later = pool.submit(stopped, 9, out="cut", resume=True).result()
    assert [e for e in later if isinstance(e, LinesChosen)] == [events[1]]
    assert fingerprint(load_model(Path("cut"))) == fingerprint(load_model(Path("whole")))


def test_a_run_that_is_cancelled_before_its_first_step_resumes():
    write_pages(Path("pages"), range(3))
    cancel, events = threading.Event(), []
    cancel.set()
    with pytest.raises(Cancelled):
        train(cancel=cancel)
    done = htrkit.train("pages", out="model", resume=True, on_event=events.append)
    assert done.figures["parent_cer"] and any(isinstance(e, Validated) for e in events)


def test_a_run_of_0_3_0_resumes_with_its_flags_and_its_validation_pages():
    write_pages(Path("pages"), range(5))
    shutil.copytree(STORED / "interrupted", "run")
    steps = last_progress(Path("run")).steps
    chosen = stopped(steps + 2, out="run", resume=True)[1]
    assert (chosen.train_lines, chosen.validated_on) == (24, ("p0",))
    settings = json.loads(Path("run/run.json").read_text())
    assert (settings["minutes"], settings["seed"], settings["freeze"]) == (0.7, 3, ["conv"])
    assert settings["parent"] == {"path": "../parent"}
    assert stopped(steps + 4, out="run", resume=True)[1] == chosen


def test_most_of_the_letters_decide_the_direction():
    def spec_after(texts, out, parent="parent"):
        write_page(Path(f"{out}-pages/p.xml"), 0, len(texts))
        write_layout(Path(f"{out}-pages/p.xml"), texts, "p.png")
        train(f"{out}-pages", out, from_=parent)
        return load_model(Path(out)).spec, json.loads(Path(out, "model.json").read_text())

    spec, stored = spec_after(["ab ba\u200f", "abba"], "mark")
    assert not spec.reorders and stored["version"] == 1
    spec, stored = spec_after(["abba אב baba", "abba"], "word")
    assert spec.mixed_directions and not spec.right_to_left and stored["version"] == 2
    spec, _ = spec_after(["אב גד > הו"] * 4, "hebrew")
    assert spec.right_to_left and {"<", ">"} <= set(spec.symbols)
    assert spec_after(["abba"], "heir", "hebrew")[0].right_to_left


def test_a_child_process_trains_and_is_left_as_it_was():
    write_pages(Path("pages"), range(3))
    script = """
import logging, multiprocessing, os, signal
import cv2, pytorch_lightning, torch, htrkit

def state():
    threads = cv2.getNumThreads(), torch.get_num_threads(), torch.backends.cudnn.allow_tf32
    ours = {k: v for k, v in os.environ.items() if k.startswith(("ORT", "ONEDNN", "OPEN", "LRU"))}
    level = logging.getLogger("pytorch_lightning").level
    return threads, ours, level, signal.getsignal(signal.SIGINT), torch.get_rng_state().tolist()

def work(events):
    before = state()
    htrkit.train("pages", out="model", from_="parent", minutes=1e-4, on_event=events.put)
    assert state() == before

events = multiprocessing.Queue()
child = multiprocessing.get_context("fork").Process(target=work, args=(events,), daemon=True)
child.start()
child.join()
print(child.exitcode, events.get(timeout=9))
"""
    if "fork" not in multiprocessing.get_all_start_methods():
        pytest.skip("the script's function can only reach a forked child")
    env = {k: v for k, v in os.environ.items() if not k.startswith(("ORT", "OPEN"))}
    said = subprocess.check_output([sys.executable, "-c", script], text=True, env=env)
    assert said == "0 StageBegan(stage='cutting')\n"


@pytest.mark.parametrize("name", ["weights.safetensors", "ngrams.safetensors"])
def test_damage_is_refused_with_or_without_a_checksum(name):
    def damage(path, count):
        content = path.read_bytes()
        at = len(content) - 300
        path.write_bytes(
            content[:at] + np.random.default_rng(0).bytes(count) + content[at + count :]
        )

    write_pages(Path("pages"), range(1))
    model = load_model(Path("parent"))
    tuning.Tuned(model, load_ngrams(model.folder)).save(Path("new"))
    assert fingerprint(load_model(Path("new"))) and load_ngrams(Path("new"))
    damage(Path("new", name), 1)
    damage(Path("parent", name), 200)
    for folder in ("new", "parent"):
        said = htr("transcribe", "pages", "--model", folder, "--out", "read", status=1).stderr
        assert f"{name}: damaged" in said and not list(Path("read").glob("*.xml"))


def test_a_stored_record_still_knows_its_pages():
    write_pages(Path("pages"), range(4))
    everything = write(Path("valid.lst"), "p0\np1\np2\np3\n")
    write_pages(Path("pages"), [9])
    done = train(from_=ROOT / "tests/stored/2/model", valid=everything).figures
    assert done["validated_on"] == ["p2"] and done["parents_known"]
    assert load_model(Path("model")).spec.mixed_directions
