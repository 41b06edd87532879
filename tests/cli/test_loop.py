"""Three times round the loop: read, correct, train, read again, add a box of scans."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from editing import edit_line, edit_word, lines_in, stored_texts
from helpers import figures, htr, read_page, write

import htrkit
from htrkit import Author

# The demo's model has seen neither these words nor their accents.
WORDS = """città perché così più virtù lunedì caffè già quando gli uffici vecchio chiesa figlio
nozze grazia piazza ragazzo viaggio acqua sguardo zucchero ogni giugno luglio"""
PAGES_A_BOX, LINES = 4, 10


def draw_box(number, text):
    """Its truth goes to `truth/boxN`, and its scans, under the usual names, to `scans/boxN`."""
    flags = ["--text", text, "--pages", PAGES_A_BOX, "--lines", LINES, "--roughness", 2]
    htr("synth", "--out", f"truth/box{number}", "--seed", 100 + number, *flags)
    shutil.copytree(
        f"truth/box{number}", f"scans/box{number}", ignore=shutil.ignore_patterns("*.xml")
    )


def correct(page, typed):
    """Seven of its lines: every other one in its words alone, if it has as many as it should."""
    truth = read_page(Path("read", page.image_name.replace("scans", "truth")).with_suffix(".xml"))
    path, by_word = f"read/{page.name}.xml", 0
    assert len(page.lines) == LINES
    for line, right in list(zip(page.lines, truth.lines, strict=True))[:7]:
        pairs = list(zip(line.text.split(), right.text.split(), strict=False))
        wrong = [place for place, (read, true) in enumerate(pairs) if read != true]
        if len(line.words) == len(right.words) and wrong and int(line.id[1:]) % 2:
            for place in wrong:
                edit_word(path, line.id, place, pairs[place][1])
            by_word += 1
        else:
            edit_line(path, line.id, right.text)
        if line.text != right.text:  # a line that was right is still the machine's
            typed[page.name, line.id] = right.text
    return by_word


@pytest.mark.alone
def test_three_rounds(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = write(
        tmp_path / "text.txt", " ".join(np.random.default_rng(0).choice(WORDS.split(), 3000))
    )
    htr(
        "synth", "--out", "unseen", "--text", text, "--pages", 6, "--lines", LINES, "--roughness", 2
    )
    model, results, typed, by_word = demo / "model", htrkit.Collection("read"), {}, 0
    images, rates = {}, []
    for number in (1, 2, 3):
        draw_box(number, text)
        done = figures("transcribe", "scans", "--model", model, "--out", "read")
        assert (done["pages"], done["kept"]) == (PAGES_A_BOX * number, len(typed))
        if number == 1:
            refused = htr("train", "read", "--from", model, "--out", "none", status=1)
            assert "correct some lines first" in refused.stderr
        for page in results:
            assert images.setdefault(page.name, page.image_name) == page.image_name
            if f"box{number}" in page.image_name:
                by_word += correct(page, typed)

        flags = ["--from", model, "--out", model := Path(f"model{number}"), "--minutes", 0.3]
        trained = figures("train", "read", *flags)
        assert 0 < trained["train_lines"] + trained["valid_lines"] <= len(typed)
        rates.append(trained)
        assert not {n for run in rates for n in run["trained_on"]} & set(trained["validated_on"])

        done = figures("transcribe", "scans", "--model", model, "--out", "read")
        assert done["lines"] == PAGES_A_BOX * LINES * number - len(typed)
        people = {
            (name, line.id): line.text
            for name in results.names()
            for line in lines_in(f"read/{name}.xml").values()
            if line.author is not Author.MODEL
        }
        assert people == typed
        assert all(stored_texts(f"read/{n}.xml", i) == (t, t) for (n, i), t in typed.items())

        htr("transcribe", "unseen", "--model", model, "--out", "unseen-read")
        low, high = trained["cer_interval"]
        assert low <= figures("eval", "unseen", "unseen-read")["cer"] <= high
    assert 0 < by_word < len(typed)
