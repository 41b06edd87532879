"""Score and time htr-census. Let nothing else run.

python scripts/benchmark_census.py register cells.csv WORK
python scripts/benchmark_census.py cells riant/cells.csv WORK
python scripts/benchmark_census.py drawn popp/rows.csv WORK --roughness 3 --fading 0.3
python scripts/benchmark_census.py text washington/words.csv
"""

import csv
import io
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np
from jsonargparse import auto_cli
from measure import enter, htr, show

from htrkit.census import lavrenko
from htrkit.formats.boxes import read_boxes
from htrkit.formats.spreadsheets import csv_text
from htrkit.imaging.page_boxes import by_page
from htrkit.parallel import chunked
from htrkit.synth.hands import Hand, default_fonts, sized_font
from htrkit.synth.tables import draw_table

COLUMNS = {"nationality": 240, "marital_status": 110, "relationship": 130}
TYPED_ROWS = 50


def register(
    cells: Path, work: Path, features: tuple[str, ...] = ("auto", "spotting", "lavrenko")
) -> None:
    """Five folds by row."""
    cells = cells.absolute()
    enter(work)
    for kind in features:
        done = htr("census", "evaluate", cells, "--out", kind, "--features", kind, "--json")
        show(kind, done)
        print(
            {
                key: round(value, 1)
                for key, value in done.figures.items()
                if isinstance(value, float)
            }
        )


def cells(truth: Path, work: Path) -> None:
    """On Riant's scans. A true cell is found if one of its column has its middle at its height."""
    truth = truth.resolve()
    enter(work)
    flags = ["--columns", "_,day,brevet,deed,_,registered,fee", "--rows_from", "day", "--json"]
    show("cells", done := htr("census", "cells", *sorted(truth.parent.glob("*.jpg")), *flags))
    boxes, found = defaultdict(list), defaultdict(list)
    for row in done.figures["rows"]:  # a deed is named in either of two columns
        key = Path(row["image"]), row["column"].replace("brevet", "deed")
        boxes[key].append([row[name] for name in ("x", "y", "width", "height")])
    for cell in read_boxes(truth):
        in_column = np.reshape(boxes[cell.image, cell.others["column"]], (-1, 4))
        (x, y, width, height), (lefts, tops, widths, heights) = cell.box, in_column.T
        across, down = x + width / 2 - lefts, tops + heights / 2 - y
        fits = (across > 0) & (across < widths) & (down > 0) & (down < height)
        found[cell.others["column"]].append(fits.any())
    print({name: f"{np.mean(hits):.0%}" for name, hits in found.items()}, end=" ")
    print(f"in {len(done.figures['rows']) // 5} rows")


def draw_census(
    rows: Path, count: int | None, roughness: float, fading: float, typed_rows: int = TYPED_ROWS
) -> list[str]:
    """Write pages and cells.csv to the current folder, and return each cell's true text."""
    with open(rows, encoding="utf-8") as file:
        records = [[row[name] for name in COLUMNS] for row in csv.DictReader(file)]
    records = list(islice(cycle(records), count or len(records)))
    hand = Hand(sized_font(default_fonts()[1]), 0.2, roughness, np.random.default_rng(0))
    table, truth = [["image", "x", "y", "width", "height", "row", "column", "text"]], []
    for number, page in enumerate(chunked(records, 30)):
        image, boxes = draw_table(page, list(COLUMNS.values()), hand, fading)
        cv2.imwrite(f"{number}.jpg", image)
        for row, column in np.ndindex(len(page), len(COLUMNS)):
            truth.append(page[row][column] or "<blank>")
            text = truth[-1] * (30 * number + row < typed_rows)
            table.append([f"{number}.jpg", *boxes[row][column], row, [*COLUMNS][column], text])
    Path("cells.csv").write_text(csv_text(table), "utf-8")
    return truth


def drawn(
    rows: Path, work: Path, roughness: float = 3, fading: float = 0.3, count: int | None = None
) -> None:
    """Draw a census from real rows, type its first 50, and fill in the rest.

    Args:
        count: Go round the rows until there are so many, and only time the default.
    """
    rows = rows.absolute()
    enter(work)
    truth = draw_census(rows, count, roughness, fading)
    for kind in ("auto",) if count else ("auto", "lavrenko"):
        done = htr("census", "fill", "cells.csv", "--features", kind)
        pairs = zip(csv.DictReader(io.StringIO(done.output)), truth, strict=True)
        wrong = [cell["proposal"] != text for cell, text in pairs if not cell["text"]]
        show(f"{kind}: {np.mean(wrong):.1%} of {len(wrong)} to correct", done)
    if not count:
        report_without_context(Path("cells.csv"), np.array(truth))


def report_without_context(cells: Path, truth: np.ndarray) -> None:
    from htrkit.census.table import read_table
    from htrkit.core.errors import Failures
    from htrkit.training.registers import Filler

    table = read_table(cells)
    typed = np.array(table.texts) != ""
    for kind in ("auto", "spotting", "lavrenko"):
        alone = Filler(table, kind, Failures(), 0, None).propose(typed, ~typed).alone
        wrong = np.mean([proposal.text != truth[cell] for cell, proposal in alone.items()])
        print(f"{kind}, from each cell's image alone: {wrong:.1%}")


def text(words: Path) -> None:
    """The paper's model on running text: each page in turn is read from all the others."""
    pages = by_page(words, read_boxes(words))
    features = np.array([lavrenko.word_features(crop) for page in pages for crop in page.crops()])
    texts = np.array([row.text for page in pages for row in page.rows])
    page_of = np.repeat(range(len(pages)), [len(page.rows) for page in pages])
    right = np.zeros((3, len(texts)), bool)
    for held in (page_of == number for number in range(len(pages))):
        names, values = np.unique(texts[~held], return_inverse=True)
        densities = lavrenko.log_densities(features[~held], values, features[held])
        shares, pairs = np.bincount(values) / len(values), np.c_[values[:-1], values[1:]]
        transitions = [lavrenko.log_transitions(pairs, len(names), shares)] * (held.sum() - 1)
        path = lavrenko.viterbi([densities[0] + np.log(shares), *densities[1:]], transitions)
        right[:2, held] = names[[densities.argmax(axis=1), path]] == texts[held]
        right[2, held] = np.isin(texts[held], names)
    for name, was_right in zip(("without the HMM", "with it"), right, strict=False):
        seen = was_right[right[2]]
        print(f"{name}: {was_right.mean():.1%} of all words, {seen.mean():.1%} of those seen")


if __name__ == "__main__":
    auto_cli([register, cells, drawn, text])
