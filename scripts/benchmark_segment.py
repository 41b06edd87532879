"""Score htr-segment, and time it beside kraken. Let nothing else run.

python scripts/benchmark_segment.py lines DATA WORK [--model MODEL] [--kraken kraken/bin/kraken]
python scripts/benchmark_segment.py words DATA/words.csv WORK
python scripts/benchmark_segment.py archive DATA MODEL WORK [--spark 'local[2]']
"""

import csv
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from jsonargparse import auto_cli
from measure import enter, htr, run, show

from htrkit.core.errors import Failures
from htrkit.core.page import Page, bounds
from htrkit.formats.documents import Source, find_sources, read_document, select
from htrkit.imaging.files import ImageFinder
from htrkit.imaging.lines import outline_thickness
from htrkit.metrics import distance


def read_page(path: Path) -> Page:
    return read_document(Source(path, path.stem), words=True).pages[0]


def dense(baseline) -> np.ndarray:
    points = np.array(baseline) @ [1, 1j]
    along = np.r_[0, np.abs(np.diff(points)).cumsum()]
    return np.interp(np.linspace(0, along[-1], 150), along, points)


def one_to_one(scores: np.ndarray, least: float) -> list[tuple[int, int]]:
    pairs = []
    while scores.size and scores.max() >= least:
        row, column = np.unravel_index(scores.argmax(), scores.shape)
        pairs.append((int(row), int(column)))
        scores[row], scores[:, column] = 0, 0
    return pairs


def matched_lines(truth: Page, found: Page) -> tuple[int, int, int]:
    """Matches, true lines and found lines. Each baseline needs 75% of it near the other."""
    near = np.median([outline_thickness(np.array(line.polygon)) for line in truth.lines]) / 2
    a, b = ([dense(x.baseline) for x in p.lines if len(x.baseline) > 1] for p in (truth, found))
    scores = np.zeros((len(a), len(b)))
    for row, column in np.ndindex(scores.shape):
        if abs(a[row].mean().imag - b[column].mean().imag) < 6 * near:
            close = np.abs(a[row][:, None] - b[column]) <= near
            scores[row, column] = min(close.any(axis=0).mean(), close.any(axis=1).mean())
    return len(one_to_one(scores, 0.75)), len(a), len(b)


def report_lines(truths: dict[Path, Page], folder: str) -> None:
    counts = [matched_lines(t, read_page(Path(folder, f"{p.stem}.xml"))) for p, t in truths.items()]
    right, true, found = np.sum(counts, axis=0)
    print(f"{folder}: recall {right / true:.3f} of {true}, precision {right / found:.3f}", end="")
    print(f", F {2 * right / (true + found):.3f}")


def marked_pages(data: Path, split: str | None) -> dict[Path, Page]:
    sources = select(find_sources([data], Failures()), split and data / f"splits/{split}.lst")
    pages = {source.path: read_page(source.path) for source in sources}
    return {ImageFinder().page(page, path): page for path, page in pages.items()}


def lines(
    data: Path,
    work: Path,
    split: str | None = "test",
    model: Path | None = None,
    kraken: Path | None = None,
) -> None:
    """Lines found and, with a model, the page CER from bare scans and from the true lines."""
    data, model, kraken = (path and path.absolute() for path in (data, model, kraken))
    truths = marked_pages(data, split)
    enter(work)
    ours = htr("segment", *truths, "--out", "found")
    show(f"htr-segment, {len(truths)} pages", ours)
    report_lines(truths, "found")
    if kraken:
        Path("kraken").mkdir()
        pairs = [part for path in truths for part in ("-i", path, f"kraken/{path.stem}.xml")]
        theirs = run(kraken, "--pagexml", "--threads", 2, *pairs, "segment", "-bl")
        show("kraken segment -bl", theirs)
        show("htr-segment", htr("segment", *truths, "--out", "again"), beside=theirs)
        report_lines(truths, "kraken")
    only = ["--only", data / f"splits/{split}.lst"] if split else []
    for name, inputs in (("bare", truths), ("marked", [data, *only])) if model else ():
        show(f"htr-transcribe, {name}", htr("transcribe", *inputs, "--model", model, "--out", name))
        edits = total = 0
        for path, truth in truths.items():
            pages = truth, read_page(Path(name, f"{path.stem}.xml"))
            texts = [" ".join(line.text for line in page.lines if line.text) for page in pages]
            edits, total = edits + distance(*texts), total + len(texts[0])
        print(f"page CER {edits / total:.2%}")


def words(boxes: Path, work: Path, pages: int | None = None) -> None:
    """The share of the true words that are found, at an IoU of 0.5."""
    truths = defaultdict(list)
    with open(boxes, encoding="utf-8") as file:
        for row in csv.DictReader(file):
            x, y, width, height = (float(row[key]) for key in ("x", "y", "width", "height"))
            truths[boxes.absolute().parent / row["image"]].append((x, y, x + width, y + height))
    images = sorted(truths)[:pages]
    enter(work)
    show(f"htr-segment, {len(images)} pages", htr("segment", *images, "--out", "found"))
    right = true = found = 0
    for image in images:
        page = read_page(Path("found", f"{image.stem}.xml"))
        a = np.array(truths[image])[:, None]
        b = np.array([bounds(word.polygon) for line in page.lines for word in line.words])
        both = (np.minimum(a, b)[..., 2:] - np.maximum(a, b)[..., :2]).clip(0).prod(-1)
        either = sum((x[..., 2:] - x[..., :2]).prod(-1) for x in (a, b)) - both
        right += len(one_to_one(both / either, 0.5))
        true, found = true + len(a), found + len(b)
    print(
        f"{right / true:.1%} of {true} words are found; {right / found:.1%} of those found are true"
    )


def archive(
    data: Path, model: Path, work: Path, counts: tuple[int, ...] = (100, 1000), spark: str = ""
) -> None:
    """Speed and memory from scan to PAGE file, on links to a set's images."""
    images, model = list(marked_pages(data.absolute(), None)), model.absolute()
    enter(work)
    for count in counts:
        Path(folder := f"scans{count}").mkdir()
        for number, image in enumerate(islice(cycle(images), count)):
            Path(folder, f"{number:05}{image.suffix}").symlink_to(image)
        flags = [
            folder,
            "--model",
            model,
            "--out",
            f"read{count}",
            *["--spark", spark] * bool(spark),
        ]
        done = htr("transcribe", *flags)
        show(f"{count} pages, {count / done.seconds:.2f} a second", done)
        show("again", htr("transcribe", *flags))


if __name__ == "__main__":
    auto_cli([lines, words, archive])
