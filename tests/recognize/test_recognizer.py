"""Reading from Python."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import read_page, snapshot
from PIL import Image

import htrkit
from htrkit.core.page import bounds
from htrkit.core.text import spell
from htrkit.metrics import distance
from htrkit.recognize.decoders import in_reading_order


def near(text, truth):
    return distance(text, truth) <= 0.04 * len(truth)


def test_a_path_an_image_and_an_array_read_alike_and_nothing_is_written(slips, recognizer):
    before, image = snapshot(slips), Image.open("marked/1.jpg")
    grey = np.asarray(image)
    (exif := Image.Exif())[274] = 6
    turned = image.rotate(90, expand=True)
    turned.info["exif"] = exif.tobytes()
    page = recognizer.read("marked/1.jpg")
    assert near(page.text, read_page(Path("marked/1.xml")).text)
    assert 0.5 < page.lines[0].words[0].confidence <= 1 and page.lines[0].is_read
    arrays = grey, grey[:, :, None], np.dstack([grey] * 3), grey / 255, grey.astype("u2") * 257
    for given in (image, image.convert("RGBA"), turned, *arrays):
        assert recognizer.read(given).regions == page.regions
    assert snapshot(slips) == before and turned.size == image.size[::-1]


def test_it_reads_as_the_command_does_from_threads_and_after_pickling(slips, recognizer, demo):
    htrkit.transcribe("scans", model=demo / "model", out="read")
    expected = [page.text for page in htrkit.Collection("read")]
    paths = sorted(Path("scans/box1").iterdir())
    with ThreadPoolExecutor(4) as threads:
        assert [page.text for page in threads.map(recognizer.read, paths * 3)] == expected * 3
    assert pickle.loads(pickle.dumps(recognizer)).read(paths[0]).text == expected[0]


def test_lines_and_layouts(slips, recognizer):
    truth, image = read_page(Path("marked/1.xml")), Image.open("marked/1.jpg")
    cuts = [image.crop(bounds(line.polygon)) for line in truth.lines]
    cuts[0].save("line.png")
    lines = recognizer.read_lines(["line.png", cuts[1], *map(np.asarray, cuts[2:])])
    assert near("\n".join(line.text for line in lines), truth.text)
    assert 0.8 < bounds(lines[0].words[-1].polygon)[2] / cuts[0].width <= 1
    assert recognizer.read_lines([]) == []
    layout = htrkit.Segmenter().segment(image)
    assert len(layout.lines) == 4 and not layout.text.strip()
    assert recognizer.read(image, layout) == recognizer.read(image)


def test_what_cannot_be_read_is_named(slips, recognizer):
    first, second = map(Image.open, ("marked/1.jpg", "marked/2.jpg"))
    first.save("book.tif", save_all=True, append_images=[second])
    assert recognizer.read("book.tif", page_number=2).text == recognizer.read(second).text
    cases = {
        "book.tif: has 2 pages": "book.tif",
        "gone.png: cannot read": "gone.png",
        r"not \(3, 9, 9\)": np.zeros((3, 9, 9)),
        "is empty": np.zeros((0, 9), np.uint8),
        "not bytes": b"\x89PNG",
    }
    for cause, image in cases.items():
        with pytest.raises(htrkit.HtrError, match=cause):
            recognizer.read(image)


def test_the_library_stands_without_the_commands_and_torch(slips, demo):
    text = """import sys, htrkit
htrkit.Recognizer.load(sys.argv[1]).read("marked/1.jpg")
htrkit.transcribe("marked/1.xml", model=sys.argv[1], out="read")
htrkit.evaluate("marked/1.xml", "read/1.xml")
print({"torch", "jsonargparse", "htrkit.cli"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", text, demo / "model"]) == b"set()\n"


def test_most_letters_or_the_file_decide_a_lines_direction(recognizer):
    symbols = ("<ctc>", "<space>", *"abcאב.")
    spec = replace(recognizer.spec, symbols=symbols, mixed_directions=True)

    def logical(on_image, right_to_left=None):
        labels = [spec.labels[symbol] for symbol in spell(on_image)]
        ordered = in_reading_order(labels, spec, right_to_left)
        return "".join(symbol for _, symbol in ordered).replace("<space>", " ")

    assert logical("abc בא cab.") == "abc אב cab."
    assert logical(".abc בא cab", right_to_left=True) == "cab אב abc."
    assert logical(".a בא בא") == "אב אב a."
