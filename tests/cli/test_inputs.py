"""What users really bring, through every command that reads it. Each form gives the same result."""

import csv
import re
import shutil
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import figures, htr, read_page, rows_of, snapshot, write
from odd_pages import LINES, plain_page, save_encodings, write_archive
from PIL import Image

from htrkit.core.page import Line, Region, bounds, rectangle
from htrkit.formats.documents import Source, new_xml, read_document
from htrkit.formats.tables import read_table
from htrkit.search.index import Index

FOLDERS = "odd", "more"


@pytest.fixture
def names(drawn, tmp_path, monkeypatch):
    """The pages' names. They are in the current folder, and nothing may be written above it."""
    made = write_archive(drawn, work := tmp_path / "a/b")
    monkeypatch.chdir(work)
    before = snapshot(work)
    yield made
    after = snapshot(tmp_path)
    assert before.items() <= after.items() and all(work in path.parents for path in after)


def all_alike(by_page, names, same=np.array_equal):
    assert sorted(by_page) == names
    assert len(by_page["plain"])
    assert [name for name in names if not same(by_page[name], by_page["plain"])] == []


def pages_in(folder, words=True):
    documents = (read_document(Source(p, p.stem), words) for p in Path(folder).glob("*.xml"))
    return {page.name: page for document in documents for page in document.pages}


def test_extract_lines_and_lm(names):
    htr("extract-lines", *FOLDERS, "--out", "Lines", "--transcripts", "all.txt")
    pixels, texts = defaultdict(list), defaultdict(list)
    for key, words in read_table(Path("all.txt")).items():
        name = key.partition(".")[0].replace("odd_ids", "odd ids")
        pixels[name].append(np.asarray(Image.open(f"Lines/{key}.png"), int).ravel())
        texts[name].append(words)
    all_alike(texts, names, list.__eq__)
    joined = {name: np.concatenate(own) for name, own in pixels.items()}
    all_alike(joined, names, lambda a, b: a.shape == b.shape and np.abs(a - b).mean() < 0.1)
    every, one = (
        figures("lm", *own, "--out", own[0][-3:] + ".arpa") for own in (FOLDERS, ["more"])
    )
    assert every["ngrams"] == one["ngrams"] and every["lines"] == LINES * len(names)


def test_images_that_are_named_beside_their_pages(names):
    files = [*Path("more").iterdir(), "odd/plain.png"]
    done = figures("extract-lines", *files, "--out", "Lines", status=1)
    assert done["lines"] == LINES
    assert done["failures"] == ["odd/plain.png: is an image; fix: give its PAGE or ALTO file"]


def test_transcribe_align_and_eval(names, demo):
    for name in ("transcribe", "align"):
        htr(name, *FOLDERS, "--model", demo / "model", "--out", name)
        read = pages_in(name)
        words = {n: [w.text for line in p.lines for w in line.words] for n, p in read.items()}
        all_alike(words, names)
        del read["stored"]  # its boxes are turned, as its layout is
        shares = {
            name: [np.divide(w.polygon, p.size) for line in p.lines for w in line.words]
            for name, p in read.items()
        }
        all_alike(shares, sorted(read), lambda a, b: np.allclose(a, b, atol=0.01))
        ids = re.findall(r'<Word id="([^"]*)"', Path(name, "odd ids.xml").read_text("utf-8"))
        assert len(set(ids)) == len(words["plain"])
        assert all(re.fullmatch(r"[^\W\d][\w.-]*", each) for each in ids)
    shutil.copytree("odd", "clean")
    for path in Path("clean").glob("*.xml"):
        if path.stem in names and path.stem != "book":
            path.write_bytes(Path("odd/plain.xml").read_bytes())
    scored = figures("eval", "odd", "clean", "--html", "report.html")
    assert scored["cer"] == scored["missing"] == 0 and scored["lines"] > LINES * (len(names) - 3)


def test_segment_and_patches(names):
    htr("segment", *FOLDERS, "--out", "kept", "--crops", "--overlays", "--line_json", "--binary")
    all_alike({n: [x.text for x in p.lines] for n, p in pages_in("kept").items()}, names)
    for kind in ("crops", "binary"):
        images = {
            p.stem: np.asarray(Image.open(p).convert("L")) for p in Path("kept", kind).iterdir()
        }
        all_alike(images, names)
    htr("segment", *FOLDERS, "--out", "found", "--ignore_layout")
    outlines = {n: [bounds(x.polygon) for x in p.lines] for n, p in pages_in("found").items()}
    all_alike(outlines, names)
    htr("patches", *FOLDERS, "--out", "patches", "--sizes", "[32]")
    all_alike({p.name.partition(".")[0]: np.load(p) for p in Path("patches").glob("*.npy")}, names)


def test_learn_features_and_index(names):
    learnt = figures("learn-features", *FOLDERS, "--out", "features")
    made = figures("index", *FOLDERS, "--features", "features", "--out", "index")
    assert made["pages"] == len(names) and learnt["words"] == made["words"]
    index = Index(Path("index"))
    vectors = index.vectors.reshape(len(names), -1, index.vectors.shape[1])
    assert vectors.shape[1] > 3 * LINES
    assert ((vectors * vectors[0]).sum(axis=2).mean(axis=1) > 0.9).all()


@pytest.mark.alone
def test_training(names):
    trained = figures(
        "train", *FOLDERS, "--out", "m", "--minutes", 0.2, "--language_model", "false"
    )
    assert trained["train_lines"] + trained["valid_lines"] == LINES * len(names)
    assert '"é"' in (spec := Path("m/model.json").read_text("utf-8")) and "\u0301" not in spec
    taught = figures("train-segmenter", *FOLDERS, "--out", "s.safetensors", "--minutes", 0.05)
    assert taught["pages"] == len(names)


def test_boxes_on_each_encoding(names, drawn):
    """Through the commands that read boxes, and those that read a query's image."""
    page, image = read_page(drawn / "marked/page0001.xml"), Image.open("odd/plain.png")
    files = save_encodings(image, Path("forms"))
    words = [(*map(int, bounds(w.polygon)), w.text) for w in page.lines[0].words]
    with open("cells.csv", "w", newline="", encoding="utf-8-sig") as file:
        rows = csv.writer(file, delimiter=";")
        rows.writerows(
            [["Cells"], [], ["Image", "X", "Y", "Width", "Height", "Row", "Column", "Text"]]
        )
        for name in files:
            for row, (x, y, right, bottom, text) in enumerate(words):
                typed = text * (name == "plain.png")
                rows.writerow([f"forms\\{name}", x, y, right - x, bottom - y, row, "c", typed])
    truth = [word[-1] for word in words] * (len(files) - 1)
    for kind in ("spotting", "lavrenko"):
        cells = rows_of(htr("census", "fill", "cells.csv", "--features", kind).stdout)
        assert [cell["proposal"] for cell in cells if not cell["text"]] == truth
    htr("index", "cells.csv", "--out", "index")
    vectors = Index(Path("index")).vectors.reshape(len(files), -1)
    assert (vectors == vectors[0]).all()
    listed = rows_of(htr("hitlists", "index", "--labels", "cells.csv", "--html", "h.html").stdout)
    assert all(row["text"] == words[int(row["Row"])][-1] for row in listed)
    queries = save_encodings(image.crop(words[0][:4]), Path("queries"))
    assert len({htr("spot", "index", f"queries/{name}").stdout for name in queries}) == 1


def test_census_cells_of_a_resized_or_turned_scan(names):
    table = Path("odd/table.xml").read_text("utf-8")
    Path("cells").mkdir()
    for name in save_encodings(Image.open("odd/plain.png"), Path("cells")):
        write(Path("cells", name).with_suffix(".xml"), table.replace("table.png", name))
    Image.open("odd/plain.png").reduce(2).save("cells/half.png")
    write(Path("cells/half.xml"), table.replace("table.png", "half.png"))
    boxes = defaultdict(list)
    for cell in rows_of(htr("census", "cells", "cells").stdout):
        stem = Path(cell["image"]).stem
        boxes[stem].append([int(cell[k]) * (1 + (stem == "half")) for k in ("x", "y", "width")])
    assert len(boxes) == 7
    all_alike(boxes, sorted(boxes), lambda a, b: np.allclose(a, b, atol=3))


def test_line_images_in_each_encoding(tiny):
    line = Image.open("Lines/l2.png").point(lambda value: 255 * (value > 127))
    keys = [name.partition(".")[0] for name in save_encodings(line, tiny / "Lines")]
    text = " ".join(read_table(tiny / "train.txt")["l2"])
    write(tiny / "forms.txt", "\ufeff# rows\r\n" + "".join(f"{k}\t{text}\r\n\r\n" for k in keys))
    write(tiny / "forms.lst", "\ufeff" + "\r\n".join(keys))
    tables = ["syms.txt", "[Lines]", "forms.txt", "forms.txt"]
    assert figures("dataset-validate", *tables)["train"]["width"] == [line.width] * 3
    assert figures("train-ctc", "--trainer.max_epochs", 1, *tables)["train_lines"] == len(keys)
    htr("netout", "--img_dirs", "[Lines]", "--netout.lattice", "l.txt", "forms.lst")
    lattices = (tiny / "experiment/l.txt").read_text().strip().split("\n\n")
    assert len(lattices) == len(keys) and len({x.partition("\n")[2] for x in lattices}) == 1
    flags = ["--img_dirs", "[Lines]", "--decode.segmentation", "word", "--out", "boxes.txt"]
    htr("decode", *flags, "syms.txt", "forms.lst")
    htr("visualize", "Lines", "drawn", "boxes.txt")
    assert len(pictures := snapshot(tiny / "drawn")) == len(keys) and len({*pictures.values()}) == 1


def broken_folder(drawn, folder):
    """A page with outlines of every broken kind, a scan of another shape, and a cut-off one."""
    page, image = plain_page(drawn)
    good, (left, top, right, bottom) = page.lines[1], bounds(page.lines[1].polygon)
    shapes = {
        "crossed": ((left, top), (right, bottom), (right, top), (left, bottom)),
        "beyond": rectangle(left, top, page.size[0] + 500, bottom),
        "dot": ((5, 5),),
        "away": rectangle(9000, 9000, 9500, 9100),
    }
    lines = [good, *(Line(name, own, (), good.text) for name, own in shapes.items())]
    lines.append(Line("baseline", (), good.baseline, good.text))
    page = replace(page, regions=(Region("r", (), tuple(lines)),))
    for name in ("outlines", "squashed", "cut"):
        text = new_xml(replace(page, image_name=f"{name}.png"), "page", 0).decode()
        text = text.replace(f'"{left:.0f},{top:.0f} ', f'"-3.5,{top:.0f}.25 ')
        write(folder / f"{name}.xml", re.sub('(id="baseline">\\s*)<Coords.*?>', r"\1", text))
        (image.resize((700, 700)) if name == "squashed" else image).save(folder / f"{name}.png")
    (folder / "cut.png").write_bytes((folder / "cut.png").read_bytes()[:600])
    return "is 700 x 700, but its XML file says {} x {}".format(*page.size)


@pytest.mark.parametrize("name", ["extract-lines", "transcribe", "align", "patches", "index"])
def test_what_is_broken_is_named_and_the_rest_is_done(name, drawn, demo, tmp_path):
    sizes, cuts = broken_folder(drawn, tmp_path / "p"), name not in ("patches", "index")
    model = ["--model", demo / "model"] * (name in ("transcribe", "align"))
    done = figures(name, tmp_path / "p", "--out", tmp_path / "o", *model, status=1)
    wanted = [f"squashed.png: {sizes}", "cut.png: cannot read", *["'dot'", "'away'"] * cuts]
    assert len(done["failures"]) == len(wanted)
    assert all(any(part in message for message in done["failures"]) for part in wanted)
    assert done.get("transcribed", done.get("aligned", 4)) == 4 and done.get("pages", 1) == 1
