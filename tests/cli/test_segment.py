"""Bare scans in, layouts out."""

import json
import shutil
import struct
from dataclasses import replace

import cv2
import numpy as np
import pytest
from helpers import SHARED, figures, htr, needs_shared, read_page, schema, write
from lxml import etree
from PIL import Image

from htrkit.core.page import bounds
from htrkit.imaging.boxes import overlaps
from htrkit.imaging.scans import PageImage
from htrkit.layout.segmenter import Segmenter


@pytest.fixture(scope="module")
def segmenter():
    return Segmenter()


@pytest.fixture
def sheet(drawn):
    """A page's pixels and the middles of its baselines."""
    page = read_page(drawn / "marked/page0001.xml")
    middles = np.array([np.mean(line.baseline, axis=0) for line in page.lines])
    return cv2.imread(str(drawn / "scans/page0001.jpg"), cv2.IMREAD_GRAYSCALE), middles


def found_on(pixels, segmenter, folder):
    cv2.imwrite(str(folder / "p.png"), pixels)
    return segmenter.segment(PageImage(folder / "p.png"), "p", "p.png")


def assert_in_order(page, middles, tolerance):
    assert len(page.lines) == len(middles)
    for line, (x, y) in zip(page.lines, middles, strict=True):
        xs, ys = np.array(line.baseline).T
        assert xs[0] < x < xs[-1] and abs(np.interp(x, xs, ys) - y) < tolerance


@pytest.mark.parametrize(("zoom", "degrees"), [(0.2, 0), (1, 12), (0.7, -20), (4, 2)])
def test_any_resolution_and_skew(zoom, degrees, sheet, segmenter, tmp_path):
    pixels, middles = sheet
    matrix = cv2.getRotationMatrix2D((700, 550), degrees, 1) + [[0, 0, 150], [0, 0, 300]]
    turned = cv2.warpAffine(pixels, matrix, (1700, 1750), borderValue=40)
    scaled = cv2.resize(turned, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    moved = np.c_[middles, np.ones(len(middles))] @ matrix.T * zoom
    assert_in_order(found_on(scaled, segmenter, tmp_path), moved, 12 * zoom)


def test_curved_lines_under_a_shadow(sheet, segmenter, tmp_path):
    pixels, middles = sheet
    xs, ys = np.meshgrid(*(np.arange(n, dtype=np.float32) for n in pixels.shape[::-1]))
    bent = cv2.remap(pixels, xs, ys + 45 * np.sin(xs / 300), 1, borderMode=cv2.BORDER_REPLICATE)
    middles[:, 1] -= 45 * np.sin(middles[:, 0] / 300)
    shaded = (bent * (0.35 + 0.65 * xs / xs.max())).astype(np.uint8)
    assert_in_order(found_on(shaded, segmenter, tmp_path), middles, 12)


def test_a_spread_is_read_page_by_page_and_a_note_apart(sheet, segmenter, tmp_path):
    pixels, middles = sheet
    spread = np.hstack([pixels, np.roll(pixels, 5, axis=0), np.full_like(pixels[:, :500], 215)])
    spread[:, 1390:1410] //= 3
    spread[400:650, 2850:3200] = pixels[400:650, 100:450]
    page = found_on(spread, segmenter, tmp_path)
    main = page.regions[0].lines + page.regions[1].lines
    assert [len(region.lines) for region in page.regions[:2]] == [12, 12]
    assert [line.baseline[0][0] > 1400 for line in main] == [False] * 12 + [True] * 12
    assert len(page.lines) >= 26 and all(line.baseline[0][0] > 2800 for line in page.lines[24:])


def test_bleed_through_is_no_writing(sheet, segmenter, tmp_path):
    pixels, middles = sheet
    through = 1 - 0.2 * (1 - cv2.GaussianBlur(pixels, (0, 0), 3)[:, ::-1] / 220).clip(0)
    assert not found_on((220 * through).astype(np.uint8), segmenter, tmp_path).lines
    both = (pixels * np.roll(through, 35, axis=0)).astype(np.uint8)
    assert_in_order(found_on(both, segmenter, tmp_path), middles, 12)


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (4000, 2), (900, 700)])
def test_blank_pages_of_any_shape(shape, segmenter, tmp_path):
    for shade in (0, 230):
        grain = np.random.default_rng(0).integers(8, size=shape)
        assert not found_on((shade + grain).astype(np.uint8), segmenter, tmp_path).regions


@pytest.mark.parametrize("method", ["sauvola", "otsu", "kittler"])
def test_words_and_every_output(method, drawn, sheet, tmp_path):
    pixels, _ = sheet
    (scans := tmp_path / "scans").mkdir()
    cv2.imwrite(str(scans / "a b.TIF"), np.pad(pixels, (0, 150), constant_values=20))
    write(scans / "torn.jpg", "no image")
    out, flags = tmp_path / "out", ["--crops", "--failed", "--line_json", "--overlays", "--binary"]
    done = figures("segment", scans, "--out", out, *flags, "--binarize", method, status=1)
    assert done["lines"] == 12 and "not an image" in (out / "failed/torn.txt").read_text()
    assert (out / "failed/torn.jpg").read_text() == "no image"
    assert np.allclose(Image.open(out / "crops/a b.png").size, pixels.shape[::-1], atol=20)
    assert Image.open(out / "overlays/a b.jpg").mode == "RGB"
    ink = np.asarray(Image.open(out / "binary/a b.png"))[: len(pixels) - 20, :1380] == 0
    own = pixels[:-20, :1380]
    assert ink[own < 120].mean() > 0.97 and ink[own > 200].mean() < 0.03
    lines = json.loads((out / "lines/a b.json").read_text())["lines"]
    found = np.array([list(word.values()) for line in lines for word in line["words"]])
    truth = read_page(drawn / "marked/page0001.xml")
    true = np.array([bounds(word.polygon) for line in truth.lines for word in line.words])
    true[:, 2:] += 16 - true[:, :2]
    assert (overlaps(true - [8, 8, 0, 0], found).max(axis=1) > 0.5).mean() > 0.9


@needs_shared
def test_what_is_written_is_valid(drawn, tmp_path):
    frames = [Image.open(drawn / "scans/page0001.jpg"), Image.new("L", (300, 400), 230)]
    frames[0].save(tmp_path / "two.tif", save_all=True, append_images=frames[1:])
    for kind, name in (("page", "page-2019-07-15"), ("alto", "alto-4-2")):
        htr("segment", tmp_path / "two.tif", "--out", tmp_path / kind, "--format", kind)
        for stem, frame, lines in (("two", 0, 12), ("two_p2", 1, 0)):
            schema(name).assertValid(etree.parse(path := tmp_path / kind / f"{stem}.xml"))
            assert (read_page(path).frame, len(read_page(path).lines)) == (frame, lines)


@needs_shared
def test_real_margins_signatures_and_table_cells(segmenter):
    photograph = sorted((SHARED / "data/timeus").glob("*.[jJ]*"))[0]
    page = segmenter.segment(PageImage(photograph), "", "")
    x, y = np.array([np.mean(line.baseline, axis=0) for line in page.lines]).T / np.c_[page.size].T
    assert ((x < 0.25) & (y < 0.22)).sum() >= 4  # the margin
    assert ((x > 0.5) & (y > 0.23) & (y < 0.29)).any()  # the signature
    register = sorted((SHARED / "data/riant").glob("*.jp*g"))[19]
    page = segmenter.segment(PageImage(register), "", "")
    widths = [np.ptp(line.baseline, axis=0)[0] / page.size[0] for line in page.lines]
    assert max(widths) < 0.4 and sum(width < 0.08 for width in widths) > 12  # none crosses a rule


def test_a_layout_is_kept_unless_it_is_to_be_ignored(drawn, tmp_path):
    pages = shutil.copytree(drawn / "marked", tmp_path / "pages")
    (pages / "page0004.xml").write_text("<mods/>")
    assert figures("segment", pages, "--out", tmp_path / "a")["pages"] == 4
    given = read_page(pages / "page0001.xml")
    assert read_page(tmp_path / "a/page0001.xml") == replace(
        given, image_name="../pages/page0001.jpg"
    )
    assert [len(line.text) for line in read_page(tmp_path / "a/page0004.xml").lines] == [0] * 12
    htr("segment", pages, "--out", tmp_path / "b", "--ignore_layout")
    assert not read_page(tmp_path / "b/page0001.xml").lines[0].text


def test_a_huge_image_works_and_a_larger_one_is_refused_unread(sheet, tmp_path):
    pixels, middles = sheet
    huge = cv2.resize(pixels, None, fx=8.2, fy=8.2)
    assert huge.size > 1e8
    Image.fromarray(huge).save(tmp_path / "huge.tif")
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", 0, 54, 40, 30_000, 30_000, 1, 24)
    (tmp_path / "bomb.bmp").write_bytes(header)
    done = htr("segment", tmp_path, "--out", tmp_path / "o", status=1)
    assert "bomb.bmp: over the limit of 400 megapixels" in done.stderr
    assert_in_order(read_page(tmp_path / "o/huge.xml"), middles * 8.2, 100)


@pytest.mark.alone
def test_it_can_be_taught_to_pass_over_writing(drawn, tmp_path):
    pages = shutil.copytree(drawn / "marked", tmp_path / "pages")
    for path in pages.glob("*.xml"):
        image = cv2.imread(str(path.with_suffix(".jpg")), cv2.IMREAD_GRAYSCALE)
        for x in range(150, 1200, 400):
            cv2.putText(image, "ARCHIV", (x, 60), cv2.FONT_HERSHEY_SIMPLEX, 1.4, 30, 5)
        cv2.imwrite(str(path.with_suffix(".jpg")), image)
    taught = tmp_path / "stamps.safetensors"
    htr("train-segmenter", pages, "--out", taught, "--minutes", 0.5, "--complete")
    flags = [pages, "--ignore_layout", "--out"]
    before = figures("segment", *flags, tmp_path / "a")["lines"]
    after = figures("segment", *flags, tmp_path / "b", "--segmenter", taught)["lines"]
    assert before >= 56 and 48 <= after <= 52
