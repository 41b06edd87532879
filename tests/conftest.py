import fcntl
import shutil
from contextlib import contextmanager
from dataclasses import replace

import cv2
import numpy as np
import pytest
from helpers import TINY, htr, read_page, write
from hypothesis import settings
from PIL import Image, ImageDraw, ImageFont

import htrkit
from htrkit.core.errors import log
from htrkit.core.page import Page, Region, bounds
from htrkit.formats.documents import new_xml
from htrkit.synth.hands import default_fonts

WORDS = """letter paper account receipt parish church bridge harbour river market meadow garden
brother sister mother widow friend captain winter summer morning journey barley timber butter"""
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def common(tmp_path_factory, worker_id):
    """A folder that the processes of this test run share."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@contextmanager
def cores(folder, alone):
    """Tests run side by side, but training against the clock gets the cores to itself."""
    with open(folder / "gate", "w") as gate, open(folder / "cores", "w") as lock:
        fcntl.flock(gate, fcntl.LOCK_EX)  # so that no test slips in ahead of one that waits
        fcntl.flock(lock, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        fcntl.flock(gate, fcntl.LOCK_UN)
        yield


@pytest.fixture(autouse=True)
def _cores(request, common):
    with cores(common, bool(request.node.get_closest_marker("alone"))):
        yield


@pytest.fixture(autouse=True)
def _log_level():
    """PyLaia's logging flags set it, and so does a rank above the first."""
    log.setLevel("NOTSET")


@pytest.fixture(scope="session")
def demo(common):
    """The folder of a whole demo: drawn pages, a model trained on them, and its readings."""
    with cores(common, alone=True):
        if not (common / "demo/stdout.txt").exists():
            write(common / "demo/stdout.txt", htr("demo", "--out", common / "demo/run").stdout)
    return common / "demo/run"


@pytest.fixture(scope="session")
def _tiny_lines(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lines")
    (folder / "Lines").mkdir()
    rng, font, rows = np.random.default_rng(0), ImageFont.load_default(20), []
    for number in range(43):
        words = ["".join(rng.choice(list("abcd"), 3)) for _ in range(1 + number % 3)]
        text = " ".join(words)
        image = Image.new("L", (int(font.getlength(text)) + 12, 32), 255)
        ImageDraw.Draw(image).text((6, 4), text, 0, font)
        image.save(folder / f"Lines/l{number}.png")
        rows.append(f"l{number} " + " <space> ".join(map(" ".join, words)) + "\n")
    write(folder / "train.txt", "".join(rows[:40]))
    write(folder / "valid.txt", "".join(rows[40:]))
    write(folder / "valid.lst", "l40\nl41\nl42\n")
    write(folder / "syms.txt", "<ctc> 0\n<space> 1\na 2\nb 3\nc 4\nd 5\n")
    htr("create-model", *TINY, "syms.txt", cwd=folder)
    return folder


@pytest.fixture
def tiny(_tiny_lines, tmp_path, monkeypatch):
    """The current folder, with printed lines, their tables, and an untrained network."""
    shutil.copytree(_tiny_lines, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def drawn(tmp_path_factory):
    """Four drawn pages in one hand: `marked` with their layouts, `scans` bare, and `words.csv`."""
    folder = tmp_path_factory.mktemp("drawn")
    text = " ".join(np.random.default_rng(0).choice(WORDS.split(), 900))
    flags = ["--text", write(folder / "text.txt", text), "--fonts", f"['{default_fonts()[1]}']"]
    htr("synth", "--out", folder / "marked", "--pages", 4, "--lines", 12, *flags)
    shutil.copytree(folder / "marked", folder / "scans", ignore=shutil.ignore_patterns("*.xml"))
    rows = ["image,x,y,width,height,text"]
    for path in sorted((folder / "marked").glob("*.xml")):
        for word in (word for line in read_page(path).lines for word in line.words):
            left, top, right, bottom = map(int, bounds(word.polygon))
            box = f"{left - 6},{top - 6},{right - left + 12},{bottom - top + 12}"
            rows.append(f"scans/{path.stem}.jpg,{box},{word.text}")
    write(folder / "words.csv", "\n".join(rows) + "\n")
    return folder


@pytest.fixture(scope="session")
def word_index(drawn):
    htr("index", drawn / "words.csv", "--out", drawn / "index")
    return drawn / "index"


@pytest.fixture(scope="session")
def recognizer(demo):
    return htrkit.Recognizer.load(demo / "model")


@pytest.fixture(scope="session")
def _slips(demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("slips")
    for number, path in enumerate(sorted((demo / "test").glob("*.xml")), 1):
        page, image = read_page(path), cv2.imread(str(path.with_suffix(".jpg")), 0)
        lines = tuple(page.lines[:4])
        image = image[: int(bounds(lines[-1].polygon)[3]) + 40]
        below = np.array(page.lines[4].polygon + page.lines[5].polygon, np.int32)
        cv2.fillConvexPoly(image, cv2.convexHull(below), int(np.median(image)))
        slip = Page(str(number), f"{number}.jpg", image.shape[::-1], (Region("r", (), lines),))
        slip = slip.map_lines(lambda line: replace(line, words=(), origin=None))
        cv2.imwrite(str(folder / slip.image_name), image)
        write(folder / f"{number}.xml", new_xml(slip, "page", 0).decode())
    return folder


@pytest.fixture
def slips(_slips, tmp_path, monkeypatch):
    """The current folder, with pages of four lines: six in `marked`, and two in `scans/box1`."""
    shutil.copytree(_slips, tmp_path / "marked")
    (tmp_path / "scans/box1").mkdir(parents=True)
    for name in ("1.jpg", "2.jpg"):
        shutil.copy(_slips / name, tmp_path / "scans/box1")
    monkeypatch.chdir(tmp_path)
    return tmp_path
