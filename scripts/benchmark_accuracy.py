"""Train with htr-train on a data set's splits, and score the model. Let nothing else run.

python scripts/benchmark_accuracy.py DATA WORK --minutes 5
"""

import random
from pathlib import Path

import numpy as np
from jsonargparse import auto_cli
from lxml import etree
from measure import enter, htr, show

from htrkit.core.errors import Failures
from htrkit.formats.documents import find_sources, read_document, select
from htrkit.recognize.confidence import right_words


def report_confidences(data: Path, listing: Path) -> None:
    chances, right = [], []
    for source in select(find_sources([data], Failures()), listing):
        truths = {line.id: line.text.split() for line in read_document(source).pages[0].lines}
        for line in etree.parse(f"read/{source.name}.xml").iter("{*}TextLine"):
            words = line.findall("{*}Word/{*}TextEquiv")
            chances += [float(word.get("conf")) for word in words]
            read = [word.findtext("{*}Unicode") for word in words]
            right += right_words(read, truths[line.get("id")])
    order = np.argsort(chances, kind="stable")
    chance, wrong = np.array(chances)[order], ~np.array(right)[order]
    tenths = zip(np.array_split(chance, 10), np.array_split(~wrong, 10), strict=True)
    gap = np.mean([abs(said.mean() - true.mean()) for said, true in tenths])
    found = wrong[: len(wrong) // 5].sum() / wrong.sum()
    print(f"{wrong.mean():.1%} of words are wrong; the least confident fifth holds {found:.1%}")
    print(f"confidence differs from accuracy by {gap:.1%}, averaged over tenths")


def report_swaps(data: Path, listing: Path) -> None:
    """Swap transcripts between 2% of the lines, in ten draws, and see what htr-align flags."""
    sources = select(find_sources([data], Failures()), listing)
    swaps = caught = others = false_alarms = 0
    for draw in range(10):
        trees = {source.name: etree.parse(source.path) for source in sources}
        texts = {
            (name, line.get("id")): text
            for name, tree in trees.items()
            for line in tree.iter("{*}TextLine")
            if (text := line.find("{*}TextEquiv/{*}Unicode")) is not None and text.text
        }
        chosen = random.Random(draw).sample(sorted(texts), 2 * round(len(texts) / 100))
        for a, b in zip(chosen[::2], chosen[1::2], strict=True):
            texts[a].text, texts[b].text = texts[b].text, texts[a].text
        Path(f"swapped/{draw}").mkdir(parents=True)
        for name, tree in trees.items():
            tree.write(f"swapped/{draw}/{name}.xml")
        flags = ["--images", data, "--model", "model", "--out", f"aligned/{draw}", "--json"]
        done = htr("align", f"swapped/{draw}", *flags).figures
        flagged = {(line["page"], line["line"]) for line in done["flagged"]}
        swaps, caught = swaps + len(chosen), caught + len(flagged & set(chosen))
        others += len(texts) - len(chosen)
        false_alarms += len(flagged - set(chosen))
    print(
        f"htr-align flags {caught} of {swaps} swapped lines, and {false_alarms} of {others} others"
    )


def benchmark(
    data: Path,
    work: Path,
    minutes: float = 5,
    split: str = "test",
    pages: int | None = None,
    start: Path | None = None,
    preset: str | None = None,
    swaps: bool = False,
) -> None:
    """Train, read and score.

    Args:
        data: Pages, with splits/{train,valid,test}.lst.
        work: A new folder.
        split: The list to score on. Tune on valid only.
        pages: Use only so many training pages, evenly spaced, for validation too.
        start: A model to fine-tune.
        swaps: Also try htr-align on swapped transcripts.
    """
    data = data.resolve()
    flags: list[object] = ["--minutes", minutes]
    flags += (["--from", start.resolve()] if start else []) + (
        ["--preset", preset] if preset else []
    )
    enter(work)
    train, scored = data / "splits/train.lst", data / f"splits/{split}.lst"
    if pages:
        names = train.read_text().splitlines()
        train = Path("train.lst")
        train.write_text(
            "\n".join(names[(2 * i + 1) * len(names) // (2 * pages)] for i in range(pages))
        )
    else:
        flags += ["--valid", data / "splits/valid.lst"]
    trained = htr("train", data, "--train", train, "--out", "model", "--json", *flags)
    show("htr-train", trained)
    print(trained.output, end="")
    for out, uses in (("greedy", "false"), ("read", "true")):
        flags = ["--only", scored, "--model", "model", "--language_model", uses, "--json"]
        read = htr("transcribe", data, "--out", out, *flags)
        show(f"htr-transcribe --language_model {uses}", read, read.figures["lines"])
        print(htr("eval", data, out, "--only", scored).output, end="")
    report_confidences(data, scored)
    if swaps:
        report_swaps(data, scored)


if __name__ == "__main__":
    auto_cli(benchmark)
