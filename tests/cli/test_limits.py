"""Past each stated limit, a command refuses without first taking the memory or the time."""

import resource
import struct

import pytest
from helpers import ROOT, figures, htr, page_xml, text_line, write
from PIL import Image

STORED = ROOT / "tests/stored/1"


def capped(megabytes=1000, seconds=60):
    """Options for a command that is killed if it takes more."""

    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

    return {"preexec_fn": limit, "status": 1}


def bitmap(path, width, height):
    """Only its header: to read its pixels would fail in another way."""
    path.write_bytes(struct.pack("<2sI4xIIiiHH24x", b"BM", 0, 54, 40, width, height, 1, 24))
    return path


@pytest.mark.parametrize("name", ["segment", "extract-lines", "patches", "index"])
def test_images_and_xml(name, tmp_path):
    write(tmp_path / "p/image.xml", page_xml(text_line("a"), "big.bmp", (21_000, 20_000)))
    bitmap(tmp_path / "p/big.bmp", 21_000, 20_000)
    with open(tmp_path / "p/long.xml", "wb") as file:
        file.truncate(20 * 10**9)
    flags = [tmp_path / "p", "--out", tmp_path / "o", "--jobs", 2] + ["--crops"] * (
        name == "segment"
    )
    messages = htr(name, *flags, **capped()).stderr
    assert "big.bmp: over the limit of 400 megapixels" in messages
    assert "long.xml: larger than the limit of 100 MB" in messages


def test_lines(tmp_path):
    Image.new("L", (30_000, 32), 255).save(tmp_path / "longest.png")
    bitmap(tmp_path / "long.bmp", 3_000_000, 100)
    bitmap(tmp_path / "large.bmp", 19_000, 19_000)
    names = write(tmp_path / "list", "longest\nlong\nlarge\n")
    flags = ["--common.train_path", STORED, "--img_dirs", f"[{tmp_path}]", "--jobs", 2]
    done = figures("decode", *flags, STORED / "syms.txt", names, **capped())
    assert done["lines"] == 1 and len(done["failures"]) == 2
    assert all("over the limits for a line" in message for message in done["failures"])


def test_a_file_with_no_line_breaks_is_no_table(tmp_path):
    with open(tmp_path / "t.txt", "wb") as file:
        file.truncate(20 * 10**9)
    done = htr("eval", tmp_path / "t.txt", tmp_path / "t.txt", **capped())
    assert "t.txt:1: a row is over the limit" in done.stderr


def test_running_out_of_memory_fails_one_page(tmp_path):
    Image.new("1", (19_000, 19_000), 1).save(tmp_path / "large.tif", compression="group4")
    Image.new("L", (200, 200), 255).save(tmp_path / "small.png")
    done = figures("segment", tmp_path, "--out", tmp_path / "o", "--jobs", 1, **capped(700))
    assert done["pages"] == 1 and "large.tif" in done["failures"][0]
    assert "not enough memory" in done["failures"][0]
