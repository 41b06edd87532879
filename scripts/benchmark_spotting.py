"""Score and time word spotting and labelling. Let nothing else run.

python scripts/benchmark_spotting.py accuracy washington/words.csv WORK
python scripts/benchmark_spotting.py scale INDEX washington/words.csv WORK
"""

import http.client
import json
import os
import subprocess
import sys
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the commands

import cv2  # noqa: E402
import numpy as np  # noqa: E402
from jsonargparse import auto_cli  # noqa: E402
from measure import CONFIGS, enter, htr, show  # noqa: E402

from htrkit.formats.boxes import read_boxes  # noqa: E402
from htrkit.imaging.page_boxes import by_page  # noqa: E402
from htrkit.search import index as indexes  # noqa: E402
from htrkit.search.by_example import search  # noqa: E402
from htrkit.search.features import Encoded  # noqa: E402
from htrkit.search.lines import Strip  # noqa: E402
from htrkit.search.words import unit  # noqa: E402


def accuracy(
    words: Path,
    work: Path,
    configs: tuple[str, ...] = ("paper", "two-layers", "refined-layer"),
    spark: str | None = None,
) -> None:
    """mAP with the boxes given, from bare scans, and with other features.

    Args:
        spark: Also learn the second of the configs on this master.
    """
    words = words.absolute()
    enter(work)

    def score(index: str, *flags: object) -> None:
        print(index, *flags, htr("eval-spotting", index, words, *flags).output, end="", flush=True)

    show("htr-index, boxes", htr("index", words, "--out", "boxes"))
    score("boxes")
    show("htr-index, scans", htr("index", words.parent, "--out", "scans"))
    show("with those features", htr("index", words.parent, "--out", "more", "--features", "scans"))
    score("scans", "--lines", 0)
    score("scans")
    runs = [(name, name, []) for name in configs]
    for name, config, flags in runs + [
        ("spark", c, ["--spark", spark]) for c in configs[1:2] if spark
    ]:
        flags += ["--config", CONFIGS / f"features-{config}.yaml", "--out", f"{name}-features"]
        show(f"htr-learn-features, {name}", htr("learn-features", words, *flags))
        show("htr-index", htr("index", words, "--features", f"{name}-features", "--out", name))
        score(name)


def enlarged(source: indexes.Index, folder: Path, words: int) -> None:
    """An index of the source's pages over and over, with noise on each copy's vectors."""
    indexes.create_index(folder, source.features)
    writer, rng = indexes.IndexWriter(indexes.Index(folder)), np.random.default_rng(0)
    for number in range(words * len(source.entries) // len(source) + 1):
        page = number % len(source.entries)
        on_page, lines = source.words["page"] == page, np.flatnonzero(source.lines["page"] == page)
        strips = [
            Strip(
                x["place"], source.blob(x["jpeg"]).tobytes(), source.columns[slice(*x["columns"])]
            )
            for x in source.lines[lines]
        ]
        noisy = unit(source.vectors[on_page] + rng.normal(0, 0.05, source.vectors[on_page].shape))
        image = folder / f"{number}{source.image(page).suffix}"
        image.symlink_to(source.image(page))
        numbers = (source.words["line"][on_page] - lines[0]).tolist()
        encoded, boxes = Encoded(noisy, source.sequences[on_page]), source.words["box"][on_page]
        writer.add(indexes.Addition(image, 0, "", "", boxes, encoded, numbers, strips))


def time_labelling(index: Path, rounds: int = 150) -> None:
    """Each round labels the next word, and confirms its grid."""
    command = Path(sys.executable).with_name("htr-label"), index, "--labels", "l.csv", "--port", "0"
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        address = server.stdout.readline().split("/")[2]
        print(f"htr-label is ready in {time.perf_counter() - began:.1f} s")
        connection, times = http.client.HTTPConnection(address), []

        def ask(path: str, body: object = None) -> object:
            method, headers = "POST" if body else "GET", {"Content-Type": "application/json"}
            connection.request(method, f"/api/{path}", body and json.dumps(body), headers)
            return json.load(connection.getresponse())["result"]

        words = [ask("next", {"words": []})]
        for number in range(2 * rounds):
            began, text = time.perf_counter(), f"w{number // 2}"
            ask(
                "labels", {"changes": [{"word": w["word"], "text": text, "was": ""} for w in words]}
            )
            words = [ask("next", {"words": []})] if number % 2 else ask(f"list?text={text}")
            times.append(1000 * (time.perf_counter() - began))
        server.terminate()
    print(
        "a save and the next list or word, ms: median, 95%, most",
        np.percentile(times, [50, 95, 100]),
    )


def scale(index: Path, words: Path, work: Path) -> None:
    """Search among a million words, and labelling among 100,000, made from an index of scans."""
    source, page = indexes.Index(index.absolute()), by_page(words, read_boxes(words))[-1]
    crops = page.crops()[:100]
    enter(work)
    enlarged(source, Path("million"), 10**6)
    large, times = indexes.Index(Path("million")), []
    for crop in [crops[0], *crops]:
        began = time.perf_counter()
        search(large, crop, 25)
        times.append(1000 * (time.perf_counter() - began))
    print(f"a query among {len(large)} words, ms: median, 95%", np.percentile(times[1:], [50, 95]))
    cv2.imwrite("query.png", crops[5])
    show("htr-spot", htr("spot", "million", "query.png"))
    enlarged(source, Path("tenth"), 10**5)
    show("htr-cluster, 100,000 words", htr("cluster", "tenth", "--out", "clusters.csv"))
    show("htr-sampler next, 200", htr("sampler", "next", "tenth", "--count", 200))
    time_labelling(Path("tenth"))


if __name__ == "__main__":
    auto_cli([accuracy, scale])
