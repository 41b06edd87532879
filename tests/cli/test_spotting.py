"""Patches, features, the index, search and clusters."""

import json
import shutil
import signal
import subprocess
import time
from collections import Counter

import cv2
import numpy as np
import pytest
from helpers import ROOT, chromium, command, figures, htr, read_page, rows_of, snapshot, write
from PIL import Image

from htrkit.core.page import bounds
from htrkit.imaging.boxes import cut_box, overlaps


def box(row):
    return tuple(int(row[key]) for key in ("x", "y", "width", "height"))


@pytest.fixture(scope="module")
def truth(drawn):
    return rows_of((drawn / "words.csv").read_text())


def text_at(hit, truth):
    own = [row for row in truth if hit["image"].endswith(row["image"])]
    shares = overlaps([box(hit)], list(map(box, own)))[0]
    return own[shares.argmax()]["text"] if shares.max() >= 0.5 else None


def save_query(drawn, row, path, zoom=1.0):
    crop = cut_box(cv2.imread(str(drawn / row["image"])), box(row))
    cv2.imwrite(str(path), cv2.resize(crop, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    return path


@pytest.mark.parametrize("method", ["box", "outline", "random"])
def test_patches_are_where_they_are_said_to_be(method, drawn, tmp_path):
    flags = ["--out", tmp_path, "--method", method, "--sizes", "[32,[48,16]]"]
    htr("patches", drawn / "marked/page0001.xml", *flags)
    rows, page = (
        rows_of((tmp_path / "patches.csv").read_text()),
        read_page(drawn / "marked/page0001.xml"),
    )
    outlines = {line.id: np.float32(line.polygon) for line in page.lines}
    grey = np.asarray(Image.open(tmp_path / rows[0]["image"]))
    assert Counter(box(row)[2:] for row in rows).keys() == {(32, 32), (48, 16)} and len(rows) > 500
    for row in rows[::7]:
        patch, (x, y, width, height) = np.load(tmp_path / row["file"])[int(row["index"])], box(row)
        assert np.array_equal(patch, cut_box(grey, box(row)))
        left, top, right, bottom = bounds(outlines[row["line"]])
        assert left <= x <= right - width and top <= y <= bottom - height
        assert method == "random" or (x - left) % width == (y - top) % (height // 2) == 0
        corners = [(x + a, y + b) for a in (0, width - 1) for b in (0, height - 1)]
        inside = min(cv2.pointPolygonTest(outlines[row["line"]], c, True) for c in corners) > -1
        assert inside if method == "outline" else patch.std() >= 9.99


@pytest.mark.parametrize(
    ("name", "dimensions", "least"),
    [("paper", 490, 50), ("two-layers", 768, 70), ("refined-layer", 64, 90), ("best", 64, 97)],
)
def test_each_config_learns_and_draws(name, dimensions, least, drawn, tmp_path):
    config, boxes = ROOT / f"configs/features-{name}.yaml", drawn / "words.csv"
    done = figures(
        "learn-features", boxes, "--config", config, "--out", tmp_path / "f", "--pages", 2
    )
    assert done["dimensions"] == dimensions and done["pictures"]
    assert all(np.asarray(Image.open(tmp_path / "f" / p)).std() > 10 for p in done["pictures"])
    htr("index", boxes, "--features", tmp_path / "f", "--out", tmp_path / "i")
    assert figures("eval-spotting", tmp_path / "i", boxes)["map"] > least


def test_no_text_is_read_and_jobs_make_no_difference(drawn, word_index, tmp_path):
    rows = (drawn / "words.csv").read_text().replace("scans/", f"{drawn}/scans/").splitlines()
    bare = write(tmp_path / "b.csv", "".join(row.rpartition(",")[0] + "\n" for row in rows))
    htr("index", bare, "--out", tmp_path / "i", "--jobs", 1)
    for name in ("features.safetensors", "vectors.bin", "words.bin", "bytes.bin"):
        assert (tmp_path / "i" / name).read_bytes() == (word_index / name).read_bytes()


@pytest.mark.parametrize("zoom", [0.5, 1, 2.5])
def test_a_query_image_at_any_resolution(zoom, drawn, word_index, truth, tmp_path):
    printed = htr(
        "spot", word_index, save_query(drawn, truth[5], tmp_path / "q.png", zoom), "--top", 6
    )
    assert printed.stdout.startswith("query,image,x,y,width,height,score\n0,")
    hits = rows_of(printed.stdout)
    assert [text_at(hit, truth) for hit in hits] == [truth[5]["text"]] * 6
    assert sorted(hits, key=lambda hit: -float(hit["score"])) == hits


def test_bad_queries_and_empty_indexes_are_named(drawn, word_index, tmp_path):
    page = drawn / "scans/page0001.jpg"
    rows = [f"{page},{numbers}" for numbers in ("5,5,80,40", "9000,5,80,40", "100,130,200,70")]
    queries = write(
        tmp_path / "q.csv", "\n".join(["image,x,y,width,height", *rows, "gone.png,1,1,9,9"])
    )
    done = htr("spot", word_index, queries, status=1)
    assert {hit["query"] for hit in rows_of(done.stdout)} == {"2"}
    assert all(
        cause in done.stderr for cause in ("2: the query is blank", "3: its box", "gone.png")
    )
    Image.new("L", (600, 800), 240).save(tmp_path / "blank.png")
    flags = [tmp_path / "blank.png", "--out", tmp_path / "i"]
    assert "no words to learn from" in htr("index", *flags, status=1).stderr
    htr("index", *flags, "--features", word_index)
    assert "the index has no words" in htr("spot", tmp_path / "i", queries, status=1).stderr


def test_a_window_finds_a_word_that_is_joined_to_its_neighbours(drawn, truth, tmp_path):
    scans = shutil.copytree(drawn / "scans", tmp_path / "scans")
    grey = cv2.imread(str(scans / "page0001.jpg"), cv2.IMREAD_GRAYSCALE)
    top = min(box(row)[1] for row in truth[1:4]) - 10
    crops = [grey[top : top + 75, x + 9 : x + width - 9] for x, _, width, _ in map(box, truth[1:4])]
    page, joined = np.full((500, 1400), np.median(grey), np.uint8), np.hstack(crops)
    page[300:], page[100:175, 100 : 100 + joined.shape[1]] = grey[330:530], joined
    wanted = 100 + np.cumsum([crop.shape[1] for crop in crops])
    cv2.imwrite(str(scans / "joined.png"), page)
    htr("index", scans, "--out", tmp_path / "i")
    query, count = save_query(drawn, truth[2], tmp_path / "q.png"), 30

    def found(*flags):
        hits = rows_of(htr("spot", tmp_path / "i", query, "--top", count, *flags).stdout)
        spans = [box(hit) for hit in hits if hit["image"].endswith("joined.png")]
        return any(abs(x - wanted[0]) < 25 and abs(x + w - wanted[1]) < 25 for x, _, w, _ in spans)

    assert found() and not found("--lines", 0)
    plot = ["--plot", tmp_path / "p.png"]
    labels = shutil.copy(drawn / "words.csv", tmp_path)
    assert figures("eval-spotting", tmp_path / "i", labels, *plot)["map"] > 85
    assert Image.open(tmp_path / "p.png").width > 300


def test_an_index_grows_follows_changes_and_keeps_its_features(drawn, word_index, tmp_path):
    scans = shutil.copytree(drawn / "marked", tmp_path / "job/scans")
    flags = ["--out", tmp_path / "job/i"]
    first = figures("index", scans / "page0001.xml", *flags)
    second = figures("index", scans, *flags)
    assert second["words"] == first["words"] + second["added"] and second["pages"] == 4
    moved = (tmp_path / "job").rename(tmp_path / "moved")
    flags, before = [moved / "scans", "--out", moved / "i"], snapshot(moved / "i")
    assert figures("index", *flags)["added"] == 0 and snapshot(moved / "i") == before
    for ending in ("jpg", "xml"):
        content = (
            (moved / f"scans/page0001.{ending}").read_bytes().replace(b"0001.jpg", b"0002.jpg")
        )
        (moved / f"scans/page0002.{ending}").write_bytes(content)
    third = figures("index", *flags)
    assert (third["pages"], third["added"]) == (4, first["words"])
    others = sum(
        len(x.words) for n in "1134" for x in read_page(drawn / f"marked/page000{n}.xml").lines
    )
    assert third["words"] == others
    assert "other features" in htr("index", *flags, "--features", word_index, status=1).stderr
    shutil.copy(word_index / "features.safetensors", moved / "i")
    assert "other features" in htr("cluster", moved / "i", status=1).stderr
    write(moved / "i/index.json", json.dumps({"kind": "index", "version": 2}))
    assert "index format version 2" in htr("cluster", moved / "i", status=1).stderr


def test_an_index_survives_being_killed(drawn, word_index, tmp_path):
    flags = [drawn / "scans", "--features", word_index, "--jobs", 1, "--out"]
    process = subprocess.Popen(command("index", *flags, tmp_path / "a"))
    journal = tmp_path / "a/pages.jsonl"
    while not (journal.exists() and journal.stat().st_size) and process.poll() is None:
        time.sleep(0.002)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    for path in (journal, *(tmp_path / "a").glob("*.bin")):  # as if it had died in each write
        path.write_bytes(path.read_bytes() + b'{"half')
    htr("cluster", tmp_path / "a")
    assert figures("index", *flags, tmp_path / "a")["added"]
    htr("index", *flags, tmp_path / "b")
    assert sorted(snapshot(tmp_path / "a").values()) == sorted(snapshot(tmp_path / "b").values())


def test_a_hit_leads_to_its_place_on_the_page(drawn, word_index, truth, tmp_path):
    query = save_query(drawn, truth[0], tmp_path / "q.png")
    hits = rows_of(htr("spot", word_index, query, "--html", tmp_path / "h.html").stdout)
    with chromium() as page:
        page.goto((tmp_path / "h.html").as_uri())
        assert page.evaluate("[...document.images].filter(i => i.naturalWidth).length") == 26
        page.locator(".tiles a").nth(3).click()
        marked = page.locator("rect:target")
        assert tuple(int(marked.get_attribute(k)) for k in ("x", "y", "width", "height")) == box(
            hits[3]
        )
        assert 0 < marked.bounding_box()["y"] < page.viewport_size["height"]


def test_clusters_are_words_and_carry_other_columns(drawn, word_index, tmp_path):
    table = (drawn / "words.csv").read_text().replace("scans/", f"{drawn}/scans/")
    boxes = write(tmp_path / "b.csv", table.replace(",text", ",mine"))
    htr("index", boxes, "--features", word_index, "--out", tmp_path / "i")
    rows = rows_of(htr("cluster", tmp_path / "i", "--html", tmp_path / "c.html").stdout)
    pairs = {(row["cluster"], row["mine"]) for row in rows}
    assert len(rows) > 0.9 * table.count("\n") and 25 <= len(pairs) <= 30
    assert len(dict(pairs)) >= len(pairs) - 2
    assert (tmp_path / "c.html").read_text().count("<article>") == len(dict(pairs))
