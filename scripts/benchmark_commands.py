"""Time every command, from the shell and from Python, at three sizes. Let nothing else run.

python scripts/benchmark_commands.py DATA MODEL ROWS WORK [--only transcribe,spot]

The pages are the test pages of DATA, repeated with small differences for the largest size. Their
words are boxed by htr-align with MODEL, which should read that hand. ROWS is a CSV file of census
rows, which are drawn in a font. Run again with the same WORK, it reuses those inputs.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import Request, urlopen

import numpy as np
from benchmark_census import draw_census
from jsonargparse import auto_cli
from lxml import etree
from measure import Run, htr, run, show
from PIL import Image, ImageOps

from htrkit.cli.calling import command_names
from htrkit.core.errors import Failures
from htrkit.core.page import bounds
from htrkit.formats.boxes import COLUMNS
from htrkit.formats.documents import Source, find_sources, read_document, select
from htrkit.formats.spreadsheets import csv_text
from htrkit.imaging.files import ImageFinder

ROWS_A_PAGE = 20  # of a census, for each page of writing
CALL = """import htrkit, json, sys
name, arguments, flags = json.loads(sys.argv[1])
sys.exit(len(htrkit.run(name, *arguments, **flags).failures))"""


class Job(NamedTuple):
    """`makes` is removed before each run. Later jobs read what earlier ones have made."""

    label: str
    arguments: list[Any]
    flags: dict[str, Any]
    makes: str = ""

    @property
    def name(self) -> str:
        return self.label.partition(",")[0]


def job(label: str, *arguments: Any, makes: str = "", **flags: Any) -> Job:
    return Job(label, list(arguments), flags, makes or flags.get("out", ""))


def jobs(model: str) -> list[Job]:
    lines, labels = {"img_dirs": ["Lines"]}, {"labels": "words.csv"}
    tables = "steps/symbols.txt", ["Lines"], "steps/train_gt.txt", "steps/valid_gt.txt"
    steps = {"common": {"train_path": "steps"}}
    listing, trained = "steps/TrainLines.lst", {"common": {"train_path": model}}
    return [
        job("segment", "scans", out="layout"),
        job("transcribe, scans", "scans", model=model, out="read"),
        job("transcribe, layouts", "pages", model=model, out="lines-read"),
        job("transcribe, PDF", "pages", model=model, out="pdf", format="pdf"),
        job("align", "pages", model=model, out="again"),
        job("eval", "pages", "lines-read"),
        job("eval, report", "pages", "lines-read", html="report.html"),
        job("lm", "pages", out="lm.arpa"),
        job("train", "pages", out="trained", minutes=0.3),
        job("train-segmenter", "pages", out="segmenter.safetensors", minutes=0.2),
        job("extract-lines", "pages", out="Lines", transcripts="all.txt"),
        job("prepare", "all.txt", train="train.lst", valid="valid.lst", out="steps"),
        job("create-model", tables[0], preset="quick", **steps),
        job("dataset-validate", *tables, **steps),
        job("train-ctc", *tables, trainer={"max_epochs": 1}, makes="steps/experiment", **steps),
        job("decode", "symbols.txt", listing, out="boxes.txt", **lines, **trained,
            decode={"segmentation": "word"}),
        job("netout", listing, netout={"matrix": "m.ark"}, **lines, **steps),
        job("visualize", "Lines", "drawn", "boxes.txt", makes="drawn"),
        job("patches", "scans", out="patches"),
        job("learn-features", "scans", out="features"),
        job("index, scans", "scans", out="index"),
        job("index, boxes", "words.csv", out="boxed"),
        job("spot", "index", "query.csv"),
        job("spot, sheet", "index", "query.csv", html="hits.html"),
        job("eval-spotting", "boxed", "words.csv"),
        job("cluster", "index", out="clusters.csv"),
        job("hitlists", "boxed", labels="some.csv", out="classes.csv"),
        job("hitlists, sheet", "boxed", labels="some.csv", html="lists.html"),
        job("sampler next", "boxed", labels="some.csv"),
        job("sampler fit", "boxed", out="sampler", labels="lengths.csv"),
        job("sampler experiment", "boxed", out="experiment", iterations=10, starts=2, budget=20,
            labels="lengths.csv"),
        job("rater train", "boxed", out="rater", **labels),
        job("rater rate", "boxed", labels="some.csv", rater="rater"),
        job("label, export", "boxed", export="exported", makes="exported", **labels),
        job("census cells", "census", columns="a,b,c", out="found.csv"),
        job("census fill", "census/cells.csv", out="filled.csv"),
        job("census evaluate", "census/typed.csv", out="charts", folds=2, features="spotting"),
    ]  # fmt: skip


def copy_pages(sources: list[Source], count: int) -> None:
    """Fill scans/ and pages/. A repeated scan is saved at another quality, so no two are equal."""
    for folder in ("scans", "pages"):
        Path(folder).mkdir()
    for number, source in enumerate(islice(cycle(sources), count)):
        image = Image.open(ImageFinder().page(read_document(source).pages[0], source.path))
        scan = Path(f"scans/{number:04}.jpg")
        image.save(scan, quality=85 - number // len(sources), exif=image.getexif())
        Path("pages", scan.name).hardlink_to(scan)
        tree = etree.parse(source.path)
        tree.find(".//{*}Page").set("imageFilename", scan.name)
        tree.write(f"pages/{number:04}.xml")


def make_inputs(sources: list[Source], model: Path, rows: Path, count: int) -> None:
    copy_pages(sources, count)
    Path("valid.lst").write_text("0000")
    Path("train.lst").write_text("\n".join(f"{number:04}" for number in range(1, count)))
    symbols = json.loads((model / "model.json").read_bytes())["symbols"]
    Path("symbols.txt").write_text("".join(f"{s} {n}\n" for n, s in enumerate(symbols)), "utf-8")
    htr("align", "pages", "--model", model, "--out", "aligned")
    words = []
    for source in find_sources([Path("aligned")], Failures()):
        grey = ImageOps.exif_transpose(Image.open(scan := f"scans/{source.name}.jpg")).convert("L")
        for line in read_document(source, words=True).pages[0].lines:
            for word, (x, y, right, bottom) in ((w, bounds(w.polygon)) for w in line.words):
                if np.subtract(*grey.crop((x, y, right, bottom)).getextrema()) < -60:  # it has ink
                    words.append([scan, x, y, right - x, bottom - y, word.text])
    # Two pages repeat too few words for the samplers' long lists, so those go by length.
    lengths = [[*word[:-1], min(len(word[-1]), 6)] for word in words]
    files = {"words": words, "some": words[::10], "query": words[20:21], "lengths": lengths}
    for name, own in files.items():
        Path(f"{name}.csv").write_text(csv_text([[*COLUMNS, "text"], *own]), "utf-8")
    Path("census").mkdir()
    os.chdir("census")
    draw_census(rows, ROWS_A_PAGE * count, 3, 0.3, typed_rows=ROWS_A_PAGE * count)
    Path("cells.csv").rename("typed.csv")
    draw_census(rows, ROWS_A_PAGE * count, 3, 0.3, typed_rows=30)
    os.chdir("..")


def flag_words(flags: dict[str, Any], prefix: str = "--") -> Iterator[Any]:
    for name, value in flags.items():
        if isinstance(value, dict):
            yield from flag_words(value, f"{prefix}{name}.")
        else:
            yield from (prefix + name, value)


def both_ways(own: Job, python: bool) -> list[Run]:
    def shell() -> Run:
        return htr(*own.name.split(), *own.arguments, *flag_words(own.flags))

    def call() -> Run:
        return run(sys.executable, "-c", CALL, json.dumps([own.name, own.arguments, own.flags]))

    runs = []
    for way in (shell, call)[: 1 + python]:
        if own.makes:
            shutil.rmtree(own.makes) if os.path.isdir(own.makes) else Path(own.makes).unlink(True)
        runs.append(way())
    return runs


def labelling_page() -> str:
    """The wait for the first word, and then the slowest of some hit lists with their images."""
    shutil.copyfile("some.csv", "labels.csv")
    program, began = Path(sys.executable).with_name("htr-label"), time.perf_counter()
    command = [program, "boxed", "--labels", "labels.csv", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[1]
            headers = {"Content-Type": "application/json"}
            answer = urlopen(Request(f"{address}api/next", b'{"words": []}', headers))
            urlopen(f"{address}lines/{json.load(answer)['result']['word']}.jpg").read()
            first, waits = time.perf_counter() - began, []
            for text in ("de", "le", "que", "et"):
                began = time.perf_counter()
                for each in json.load(urlopen(f"{address}api/list?text={text}"))["result"]:
                    urlopen(f"{address}words/{each['word']}.jpg").read()
                waits.append(time.perf_counter() - began)
        finally:
            server.terminate()
    return f"{first:.1f} s, {max(waits):.2f} s"


def benchmark(
    data: Path,
    model: Path,
    rows: Path,
    work: Path,
    sizes: tuple[int, ...] = (2, 10, 100),
    python: tuple[int, ...] = (10,),
    only: str | None = None,
) -> None:
    """Print a Markdown table of seconds and megabytes.

    Args:
        sizes: Numbers of pages.
        python: Those at which each command is also called from Python.
        only: Names of commands, with commas between them.
    """
    data, model, rows, work = (path.resolve() for path in (data, model, rows, work))
    sources = select(find_sources([data], Failures()), data / "splits/test.lst")
    for count in sizes:
        if not (work / str(count)).exists():
            (work / str(count)).mkdir(parents=True)
            os.chdir(work / str(count))
            make_inputs(sources, model, rows, count)
    heads = [f"{n} pages{way}" for n in sizes for way in ("", ", Python")[: 1 + (n in python)]]
    print(f"| command | {' | '.join(heads)} |\n{'|---' * (len(heads) + 1)}|", flush=True)
    every = [job("synth", out="synth"), *jobs(str(model))]
    assert {own.name for own in every} | {"demo"} == set(command_names())
    for own in (own for own in every if not only or own.name in only.split(",")):
        runs = []
        for count in sizes:
            os.chdir(work / str(count))
            sized = own._replace(flags=own.flags | {"pages": count}) if own.name == "synth" else own
            runs += both_ways(sized, count in python)
        cells = (f"{done.seconds:.1f} s, {done.megabytes:.0f} MB" for done in runs)
        print(f"| {own.label} | {' | '.join(cells)} |", flush=True)
    for count in sizes if not only or "label" in only.split(",") else ():
        os.chdir(work / str(count))
        print(f"The labelling page at {count} pages, first word and a list: {labelling_page()}")
    if not only or "demo" in only.split(","):
        shutil.rmtree(work / "demo", ignore_errors=True)
        done = htr("demo", "--out", work / "demo", "--json")
        show(f"htr-demo, to a CER of {done.figures['cer']:.2f}%", done)


if __name__ == "__main__":
    auto_cli(benchmark)
