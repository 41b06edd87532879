"""Every command and program that the manual shows is run, in its order, on drawn pages."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest
from helpers import BIN, ROOT, read_page, rows_of, write
from PIL import Image

from htrkit.core.page import Region
from htrkit.formats.documents import new_xml
from htrkit.formats.spreadsheets import csv_text
from htrkit.synth.hands import Hand, default_fonts, sized_font
from htrkit.synth.tables import draw_table

# Added to a command so that it is soon over. A later flag wins.
SHORTER = {
    "htr-train ": "--minutes 0.05",
    "htr-train-segmenter ": "--minutes 0.05",
    "htr-train-ctc ": "--trainer.max_epochs 1",
    "htr-rater train ": "--mosaics 100 --epochs 1",
    "htr-sampler fit ": "--lists 3 --fewest 5 --steps 100",
    "htr-sampler experiment ": "--lists 3 --fewest 5 --steps 100 --iterations 3 --starts 1",
    "htr-census evaluate ": "--features spotting",
    "htr-label ": "--port 0",
}


def shown_in(page):
    """The shell's lines, from blocks and from tables of steps, and Python's blocks."""
    text = page.read_text("utf-8").replace("\\\n", " ")
    pattern = r"(?s)```(\w*)\n(.*?)```|\| `(htr-[^`|]+ [^`|]+)` \|(?= `)"
    for kind, block, cell in re.findall(pattern, text):
        if kind == "python":
            yield [sys.executable, "-c", block.replace("minutes=5", "minutes=0.05")]
        for line in block.splitlines() if kind == "sh" else [cell]:
            if line.startswith("htr-"):
                more = next((SHORTER[start] for start in SHORTER if line.startswith(start)), "")
                yield ["bash", "-c", f"exec {line.partition('  #')[0]} {more}"]


PAGES = [p for p in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if any(shown_in(p))]


def write_register(folder):
    rng, widths = np.random.default_rng(0), {"role": 190, "state": 110, "town": 200, "sum": 150}
    texts = [list(rng.choice(["head", "wife", "son"], 4)) for _ in range(8)]
    hand = Hand(sized_font(default_fonts()[2]), 0.1, 1.0, rng)
    image, boxes = draw_table(texts, list(widths.values()), hand)
    (folder / "register").mkdir()
    cv2.imwrite(str(folder / "register/p.png"), image)
    cells = [
        ["register/p.png", *boxes[row][column], row, name, texts[row][column] * (row < 5)]
        for row in range(8)
        for column, name in enumerate(widths)
    ]
    header = ["image", "x", "y", "width", "height", "row", "column", "text"]
    write(folder / "cells.csv", csv_text([header, *cells]))


@pytest.fixture
def folder(drawn, tmp_path):
    """Whatever the manual takes its reader to have."""
    for path in sorted(drawn.glob("marked/*.xml"))[:3]:
        page = read_page(path)
        short = replace(page, regions=(Region("r", (), tuple(page.lines[:2])),))
        write(tmp_path / "pages" / path.name, new_xml(short, "page", 0).decode())
        shutil.copy(path.with_suffix(".jpg"), tmp_path / "pages")
    for name in ("transcribed", "export", "corrected", "more-pages", "test"):
        (tmp_path / name).symlink_to("pages")
    for number, name in enumerate(("train", "valid", "test"), 1):
        write(tmp_path / f"{name}.lst", f"page000{number}\n")
    (tmp_path / "scans").symlink_to(drawn / "scans")
    (tmp_path / "configs").symlink_to(ROOT / "configs")
    words = (drawn / "words.csv").read_text()
    # By their lengths, so few words still make long lists.
    write(tmp_path / "words.csv", re.sub(r"(?m)(?<=\d,)[a-z]+$", lambda m: str(len(m[0])), words))
    write(tmp_path / "labels.csv", "\n".join(words.splitlines()[:20]))
    image, x, y, width, height, _ = rows_of(words)[0].values()
    box = int(x), int(y), int(x) + int(width), int(y) + int(height)
    Image.open(tmp_path / image).crop(box).save(tmp_path / "query.png")
    write_register(tmp_path)
    return tmp_path


def add_earlier_results(page, folder, request):
    """What a page of the manual takes another to have made."""
    stored = ROOT / "tests/stored/1"
    if page.stem in ("archive", "cluster", "correcting", "python", "pylaia"):
        shutil.copytree(stored, folder / ("old" if page.stem == "pylaia" else "model"))
    if page.stem in ("pylaia", "formats"):
        shutil.copytree(stored, folder, dirs_exist_ok=True)
        shutil.copytree(stored, folder / "Lines")
        shutil.copy(stored / "p.l.png", folder / "Lines/page.l1.png")
    if page.stem == "scoring":
        (folder / "read").symlink_to("pages")
    if page.stem == "correcting":  # its reader corrects some lines
        shutil.copytree(request.getfixturevalue("drawn") / "marked", folder / "read")
    if page.stem == "labelling":
        shutil.copytree(request.getfixturevalue("word_index"), folder / "index")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_it_runs(page, folder, request):
    if page.stem == "cluster" and not shutil.which("java"):
        pytest.skip("Java is not installed")
    add_earlier_results(page, folder, request)
    env = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}", "PYSPARK_PYTHON": sys.executable}
    for command in shown_in(page):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=folder, env=env, **pipes) as process:
            if "htr-label " in command[-1] and "--export" not in command[-1]:
                assert "http://127.0.0.1:" in process.stdout.readline()
                process.kill()
            else:
                _, messages = process.communicate(timeout=300)
                assert process.returncode == 0, f"{command[-1]}\n{messages}"
