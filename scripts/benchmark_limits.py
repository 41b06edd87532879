"""Try inputs just inside the stated limits, under a cap on memory and time.

python scripts/benchmark_limits.py PAGE.xml MODEL WORK

The tests try inputs beyond the limits.
"""

import copy
import resource
from pathlib import Path

import numpy as np
from jsonargparse import auto_cli
from lxml import etree
from measure import CONFIGS, enter, htr, show
from PIL import Image

from htrkit.formats.documents import Source, read_document
from htrkit.formats.xml import MAX_XML_BYTES
from htrkit.imaging.files import MAX_LINE_PIXELS, MAX_LINE_WIDTH, MAX_PIXELS, ImageFinder


def benchmark(page: Path, model: Path, work: Path, gigabytes: int = 8, seconds: int = 300) -> None:
    """Each process may take so much memory and processor time.

    Args:
        page: A PAGE file beside its image, which is enlarged and repeated.
    """
    page, model = page.resolve(), model.resolve()
    scan = ImageFinder().page(read_document(Source(page, "")).pages[0], page)
    enter(work)
    grey, tree = Image.open(scan).convert("L"), etree.parse(page)
    zoom = 0.999 * (MAX_PIXELS / grey.width / grey.height) ** 0.5
    huge = grey.resize([int(side * zoom) for side in grey.size], Image.Resampling.BILINEAR)
    huge.save("huge.jpg")
    huge.convert("RGB").save("huge.tif", compression="jpeg")
    del huge
    line = tree.find(".//{*}TextLine")
    each = len(etree.tostring(line)) + 8
    for number in range(int(0.98 * MAX_XML_BYTES / each)):
        line.addnext(twin := copy.deepcopy(line))
        twin.set("id", f"l{number}")
    tree.write("long.xml")
    strip = np.asarray(grey)[grey.height // 2 :][: MAX_LINE_PIXELS // MAX_LINE_WIDTH]
    strip = np.tile(strip, MAX_LINE_WIDTH // grey.width + 1)[:, :MAX_LINE_WIDTH]
    Image.fromarray(strip).save("line.png")
    Path("symbols.txt").write_text("<ctc> 0\na 1\n")
    Path("line.txt").write_text("line a")
    Path("line.lst").write_text("line")
    htr("create-model", "--config", CONFIGS / "fig4.yaml", "symbols.txt")
    resource.setrlimit(resource.RLIMIT_DATA, (gigabytes << 30,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)
    for image in ("huge.jpg", "huge.tif"):
        done = htr("transcribe", image, "--model", model, "--out", image[-3:], "--json")
        show(f"htr-transcribe, {image}, {done.figures['lines']} lines", done)
    done = htr("eval", "long.xml", "long.xml", "--json")
    megabytes = Path("long.xml").stat().st_size / 1e6
    show(f"htr-eval, {megabytes:.0f} MB, {done.figures['lines']} lines", done)
    tables = ["symbols.txt", "[.]", "line.txt", "line.txt"]
    show("htr-train-ctc, the largest line", htr("train-ctc", "--trainer.max_epochs", 1, *tables))
    show("htr-decode, the largest line", htr("decode", "symbols.txt", "line.lst"))


if __name__ == "__main__":
    auto_cli(benchmark)
