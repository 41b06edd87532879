"""A drawn register, from its scans to its table."""

import cv2
import numpy as np
import pytest
from helpers import (
    SHARED,
    chromium,
    figures,
    htr,
    needs_shared,
    page_xml,
    rows_of,
    text_line,
    write,
)
from PIL import Image

from htrkit.formats.boxes import read_boxes
from htrkit.formats.spreadsheets import csv_text
from htrkit.imaging.boxes import overlaps
from htrkit.synth.hands import Hand, default_fonts, sized_font
from htrkit.synth.tables import draw_table

COLUMNS = {"role": 190, "state": 110, "town": 200, "sum": 150}
HEADER = ["image", "x", "y", "width", "height", "row", "column", "text"]


@pytest.fixture(scope="module")
def register(tmp_path_factory):
    """Three pages of 25 rows, as a folder and the cells. A town that repeats is a ditto mark."""
    folder, rng = tmp_path_factory.mktemp("register"), np.random.default_rng(0)
    hand, cells, town = Hand(sized_font(default_fonts()[2]), 0.1, 1.0, rng), [], ""
    for page in range(3):
        rows, shown = [], []
        for _ in range(25):
            role, before = rng.choice(["head", "wife", "son", "lodger"]), town
            town = town if town and rng.random() < 0.5 else rng.choice(["Bern", "Dover", "Ulm"])
            rows.append(
                [role, "M" if role in ("head", "wife") else "", town, str(rng.integers(10, 999))]
            )
            shown.append([*rows[-1][:2], "-//-" if town == before else town, rows[-1][3]])
        image, boxes = draw_table(shown, list(COLUMNS.values()), hand)
        cv2.imwrite(str(folder / f"p{page}.png"), image)
        for row, column in np.ndindex(25, 4):
            text = str(rows[row][column]) or "<blank>"
            cells.append(
                [str(folder / f"p{page}.png"), *boxes[row][column], row, [*COLUMNS][column], text]
            )
    return folder, cells


def cells_file(path, cells, typed):
    return write(
        path, csv_text([HEADER, *(c[:-1] + [c[-1] * (n < typed)] for n, c in enumerate(cells))])
    )


def accuracy(rows, cells, *columns):
    pairs = zip(rows, cells, strict=True)
    return np.mean(
        [r["proposal"] == c[-1] for r, c in pairs if r["column"] in columns and not r["text"]]
    )


def test_the_default_chooses_reads_and_follows_dittos(register, tmp_path):
    _, cells = register
    flags = [cells_file(tmp_path / "c.csv", cells, 200), "--table", tmp_path / "t.csv"]
    rows = rows_of(htr("census", "fill", *flags).stdout)
    assert [row["text"] for row in rows] == [cell[-1] for cell in cells[:200]] + [""] * 100
    assert not any(row["proposal"] for row in rows[:200])
    assert (
        accuracy(rows, cells, "role", "state", "town") > 0.96 and accuracy(rows, cells, "sum") > 0.7
    )
    assert all(0 <= float(row["confidence"]) <= 1 for row in rows[200:]) and rows[200]["runners_up"]
    records = rows_of((tmp_path / "t.csv").read_text())
    assert len(records) == 75 and list(records[0])[2:6] == list(COLUMNS)
    assert records[-1]["role"] == rows[-4]["proposal"] and {r["state"] for r in records} == {
        "",
        "M",
    }


def test_the_papers_model_and_its_charts(register, tmp_path):
    _, cells = register
    own = [cell for cell in cells if cell[-2] in ("role", "state")]
    rows = rows_of(
        htr(
            "census", "fill", cells_file(tmp_path / "c.csv", own, 60), "--features", "lavrenko"
        ).stdout
    )
    assert accuracy(rows, own, "role", "state") > 0.85
    flags = ["--features", "lavrenko", "--out", tmp_path, "--folds", 24]
    report = figures("census", "evaluate", cells_file(tmp_path / "all.csv", own, 999), *flags)
    assert report["cells"] == 150 and report["accuracy"] >= report["accuracy_without_hmm"] > 80
    curve = [point["accuracy"] for point in report["learning_curve"].values()]
    assert curve[0] < curve[-1] and report["column"] == "role"
    assert len([Image.open(path) for path in tmp_path.glob("*.png")]) == 4


def test_it_learns_from_what_a_person_accepts_and_not_from_itself(register, tmp_path):
    _, cells = register
    own, quick = [cell for cell in cells if cell[-2] == "role"][:30], ["--features", "spotting"]
    first = htr(
        "census",
        "fill",
        cells_file(tmp_path / "c.csv", own, 1),
        *quick,
        "--html",
        tmp_path / "s.html",
    )
    assert (
        htr("census", "fill", write(tmp_path / "again.csv", first.stdout), *quick).stdout
        == first.stdout
    )
    with chromium() as page:
        page.goto((tmp_path / "s.html").as_uri())
        order = page.evaluate("[...document.querySelectorAll('.cell')].map(c => +c.dataset.cell)")
        doubts = [float(rows_of(first.stdout)[cell]["confidence"]) for cell in order]
        assert doubts == sorted(doubts) and page.evaluate("document.images[0].naturalWidth")
        typed = {cell: own[cell][-1] for cell in order[:12]} | {order[12]: '=1,"</script>'}
        for text in typed.values():
            page.keyboard.type(text)
            page.keyboard.press("Enter")
        with page.expect_download() as download:
            page.keyboard.press("Control+s")
        download.value.save_as(saved := tmp_path / "saved.csv")
    assert {n: row.text for n, row in enumerate(read_boxes(saved)) if row.text} == typed | {
        0: own[0][-1]
    }
    saved.write_text(saved.read_text().replace('\'=1,""</script>', own[order[12]][-1]))
    second = rows_of(htr("census", "fill", saved, *quick).stdout)
    taught = {row["text"] for row in second}
    learnable = [n for n, row in enumerate(second) if not row["text"] and own[n][-1] in taught]
    runs = second, rows_of(first.stdout)
    after, before = (sum(rows[n]["proposal"] == own[n][-1] for n in learnable) for rows in runs)
    assert after == len(learnable) > before


def test_faults_name_their_row_or_column(register, tmp_path):
    cells = [cell.copy() for cell in register[1][:24]]
    cells[20][1] = 5000
    for cell in cells[3::4]:
        cell[-1] = ""
    done = htr("census", "fill", cells_file(tmp_path / "c.csv", cells, 12), status=1)
    assert (
        "row '5', column 'role': its box" in done.stderr
        and "column 'sum' has no typed" in done.stderr
    )
    assert [bool(row["proposal"]) for row in rows_of(done.stdout)[16:]] == [1, 1, 1, 0, 0, 1, 1, 0]
    twice = htr("census", "fill", cells_file(tmp_path / "c.csv", cells + cells[:1], 12), status=1)
    assert "row '0', column 'role' is there twice" in twice.stderr
    lacking = write(tmp_path / "c.csv", "image,x,y,width,height,row,text\n")
    assert "no column named 'column'" in htr("census", "fill", lacking, status=1).stderr


@pytest.mark.parametrize("rows_from", [None, "role"])
def test_cells_from_a_skewed_scan(rows_from, register, tmp_path):
    folder, cells = register
    image, matrix = cv2.imread(str(folder / "p0.png")), cv2.getRotationMatrix2D((380, 860), 1.2, 1)
    cv2.imwrite(
        str(tmp_path / "p.png"),
        cv2.warpAffine(image, matrix, image.shape[1::-1], borderValue=(30,) * 3),
    )
    flags = ["--rows_from", rows_from] if rows_from else ["--header_rows", 6]
    rows = figures("census", "cells", tmp_path / "p.png", "--columns", "role,_,_,sum", *flags)[
        "rows"
    ]
    wanted = [cell for cell in cells[24:100] if cell[-2] in ("role", "sum")]
    assert [row["column"] for row in rows] == [cell[-2] for cell in wanted]
    for row, (_, x, y, width, height, *_) in zip(rows, wanted, strict=True):
        corner = matrix @ [x + width / 2, y + height / 2, 1] - [width / 2, height / 2]
        assert overlaps([[*corner, width, height]], [list(row.values())[1:5]]) > (
            0.5 if rows_from else 0.85
        )
    assert (
        "4 ruled columns, but 3"
        in htr("census", "cells", tmp_path, "--columns", "a,b,c", status=1).stderr
    )


def test_a_lost_outer_rule_is_taken_from_the_other_pages(tmp_path):
    hand = Hand(sized_font(default_fonts()[2]), 0.1, 1.0, np.random.default_rng(0))
    for name, widths in {"a": [90, 150, 80, 120, 100], "c": [200, 80, 80, 180]}.items():
        image, _ = draw_table([["12"] * len(widths)] * 30, widths, hand)
        cv2.imwrite(str(tmp_path / f"{name}.png"), image)
    image = cv2.imread(str(tmp_path / "a.png"))
    image[:, 56:65] = image[:, 70:79]
    cv2.imwrite(str(tmp_path / "b.png"), image)
    found = figures("census", "cells", tmp_path, "--columns", "v,w,x,y,z", status=1)
    whole, mended = np.reshape([list(row.values())[1:5] for row in found["rows"]], (2, 150, 4))
    assert np.abs(whole - mended).max() < 4
    assert ["c.png: has 4 ruled columns" in message for message in found["failures"]] == [True]


@needs_shared
def test_cells_of_a_real_register_with_no_rules_between_its_rows():
    scans = sorted((SHARED / "data/riant").glob("*.jpg"))[:6]
    flags = ["--columns", "_,day,_,_,_,registered,fee", "--rows_from", "day"]
    found = figures("census", "cells", *scans, *flags)["rows"]
    true = [c for c in read_boxes(SHARED / "data/riant/cells.csv") if c.image in scans]

    def is_found(cell):
        x, y, width, height = cell.box
        return any(
            (row["image"], row["column"]) == (str(cell.image.resolve()), cell.others["column"])
            and 0 < x + width / 2 - row["x"] < row["width"]
            and 0 < row["y"] + row["height"] / 2 - y < height
            for row in found
        )

    assert np.mean([is_found(cell) for cell in true if cell.others["column"] != "deed"]) > 0.9


def test_cells_from_a_page_table(tmp_path):
    Image.new("L", (400, 200), 230).save(tmp_path / "p.png")
    role = '<Roles><TableCellRole rowIndex="1" columnIndex="1"/></Roles>'
    table = (
        f'<TableRegion id="t"><TableCell row="1" col="0"><Coords points="10,10 90,10 90,50"/>'
        f"{text_line('l')}</TableCell>"
        f'<TextRegion id="c"><Coords points="90,10 190,50"/>{role}</TextRegion></TableRegion>'
    )
    write(tmp_path / "p.xml", page_xml(table))
    rows = figures("census", "cells", tmp_path, "--columns", "a,b", "--header_rows", 1)["rows"]
    assert [list(row.values())[1:] for row in rows] == [
        [20, 20, 160, 80, "1", "a", "abc"],
        [180, 20, 200, 80, "1", "b", ""],
    ]
