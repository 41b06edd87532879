"""Bare scans in, text out."""

import shutil

import numpy as np
import pypdfium2
import pytest
from helpers import figures, htr, in_chromium, needs_shared, read_page, schema
from lxml import etree
from PIL import Image

from htrkit.core.page import Line, Page, Region, Word, bounds, rectangle
from htrkit.formats.pdf import PdfPage, searchable_pdf
from htrkit.imaging.files import jpeg_bytes


@pytest.fixture
def scans(demo, tmp_path):
    (tmp_path / "scans").mkdir()
    for name in ("page0001.jpg", "page0002.jpg"):
        shutil.copy(demo / "test" / name, tmp_path / "scans")
    return tmp_path / "scans"


def test_bare_scans_read_as_well_as_marked_ones(demo, tmp_path):
    flags = ["--model", demo / "model", "--out"]
    htr("transcribe", demo / "test", "--ignore_layout", *flags, tmp_path / "a")
    marked = figures("eval", demo / "test", demo / "transcribed")["cer"]
    assert figures("eval", demo / "test", tmp_path / "a")["cer"] < marked + 1.5
    htr("segment", demo / "test/page0001.jpg", "--out", tmp_path / "layout")
    htr("transcribe", tmp_path / "layout", *flags, tmp_path / "b")
    assert read_page(tmp_path / "b/page0001.xml") == read_page(tmp_path / "a/page0001.xml")
    assert "model 'model' (sha256 " in (tmp_path / "a/page0001.xml").read_text()


def test_every_page_of_a_tiff_a_pdf_and_a_turned_photo(demo, scans, tmp_path):
    first, second = map(Image.open, sorted(scans.iterdir()))
    first.save(scans / "t.tiff", save_all=True, append_images=[second])
    first.save(scans / "d.PDF", save_all=True, append_images=[second], resolution=300, quality=95)
    (exif := Image.Exif())[274] = 6
    second.rotate(90, expand=True).save(scans / "photo.jpg", exif=exif, quality=95)
    (scans / "torn.pdf").write_bytes((scans / "d.PDF").read_bytes()[:300])
    flags = ["--model", demo / "model", "--out", tmp_path / "o"]
    assert "torn.pdf: cannot read the PDF" in htr("transcribe", scans, *flags, status=1).stderr
    for copies in (("page0001", "t", "d"), ("page0002", "t_p2", "d_p2", "photo")):
        plain, *others = (read_page(tmp_path / f"o/{name}.xml") for name in copies)
        for page in others:
            same = sum(a.text == b.text for a, b in zip(page.lines, plain.lines, strict=True))
            assert page.size == plain.size and same >= 17
    # A later page's layout leads back to that page.
    htr("transcribe", tmp_path / "o/d_p2.xml", *flags[:3], tmp_path / "again")
    assert read_page(tmp_path / "again/d_p2.xml") == read_page(tmp_path / "o/d_p2.xml")


def test_a_pdf_has_each_word_over_its_ink(demo, scans, tmp_path):
    first, second = map(Image.open, sorted(scans.iterdir()))
    first.save(tmp_path / "t.tif", save_all=True, append_images=[second])
    flags = [tmp_path / "t.tif", "--model", demo / "model", "--out", tmp_path / "o"]
    htr("transcribe", *flags)
    htr("transcribe", *flags, "--format", "pdf")
    assert figures("transcribe", *flags, "--format", "pdf")["skipped"] == 2
    document, page = pypdfium2.PdfDocument(tmp_path / "o/t.pdf"), read_page(tmp_path / "o/t_p2.xml")
    text, scale = document[1].get_textpage(), document[1].get_width() / page.size[0]
    assert text.get_text_range().split() == " ".join(line.text for line in page.lines).split()
    left, top, right, bottom = np.multiply(bounds(page.lines[7].words[2].polygon), scale)
    height = document[1].get_height()
    over = text.get_text_bounded(left + 1, height - bottom, right - 2, height - top)
    assert over.strip() == page.lines[7].words[2].text
    shown = np.asarray(document[1].render(1 / scale).to_pil().convert("L").resize(second.size))
    assert np.abs(shown.astype(int) - second).mean() < 4


def test_a_pdf_keeps_letters_that_its_font_lacks():
    words = [
        Word(text, rectangle(60 * n, 10, 60 * n + 50, 40)) for n, text in enumerate(["ꝑſ(", "漢字"])
    ]
    line = Line("l", text="ꝑſ( 漢字", words=tuple(words))
    page = Page("p", "", (200, 60), (Region("r", (), (line,)),))
    content = searchable_pdf([PdfPage(page, jpeg_bytes(np.zeros((60, 200), np.uint8)))])
    assert pypdfium2.PdfDocument(content)[0].get_textpage().get_text_range().strip() == line.text


def test_the_html_page_marks_doubt(demo, scans, tmp_path):
    smudged = np.array(Image.open(scans / "page0001.jpg"))
    smudged[300:700, 500:800] = smudged[300:700, 800:500:-1]
    Image.fromarray(smudged).save(scans / "<b>.png")
    htr(
        "transcribe",
        scans / "<b>.png",
        "--model",
        demo / "model",
        "--out",
        tmp_path,
        "--format",
        "html",
    )
    script = """const count = s => document.querySelectorAll(s).length;
        return [document.title, count('b'), count('.text'), count('main mark'), count('.doubt'),
            document.querySelector('svg').getBoundingClientRect().right
            < document.querySelector('.text').getBoundingClientRect().left]"""
    title, bold, lines, marks, boxes, beside = in_chromium(tmp_path / "<b>.html", script)
    assert (title, bold, beside) == ("<b>", 0, True) and lines >= 20 and 3 <= marks == boxes < 40


def test_only_what_has_changed_is_read_again(demo, scans, tmp_path):
    model = shutil.copytree(demo / "model", tmp_path / "m")
    flags = [scans, "--model", model, "--out", scans / "read"]
    assert [figures("transcribe", *flags)["skipped"] for _ in range(2)] == [0, 2]
    shutil.copy(demo / "test/page0003.jpg", scans / "page0002.jpg")
    assert figures("transcribe", *flags)["skipped"] == 1
    text = read_page(scans / "read/page0002.xml").lines[0].text
    assert text[:9] == read_page(demo / "test/page0003.xml").lines[0].text[:9]
    (scans / "read/page0001.xml").unlink()
    assert figures("transcribe", *flags)["skipped"] == 1
    assert figures("transcribe", *flags, "--precision", 32)["skipped"] == 0
    (model / "model.json").write_text((model / "model.json").read_text().replace('"a"', '"á"'))
    assert figures("transcribe", *flags, "--precision", 32)["skipped"] == 0
    # Another scan of the same name does not take the place of the first one's result.
    before = (scans / "read/page0001.xml").read_bytes()
    htr("transcribe", demo / "train/page0001.jpg", *flags[1:])
    assert (scans / "read/page0001.xml").read_bytes() == before
    assert (scans / "read/train_page0001.xml").is_file()


def test_results_beside_their_scans_are_skipped_too(demo, scans):
    flags = [scans, "--model", demo / "model", "--out", scans]
    assert [figures("transcribe", *flags)["skipped"] for _ in range(2)] == [0, 2]


def test_corrections_survive_reading_the_rest(demo, scans, tmp_path):
    flags = ["--model", demo / "model", "--out", out := tmp_path / "o"]
    htr("segment", scans, "--out", out)
    tree = etree.parse(out / "page0001.xml")
    line = tree.find(".//{*}TextLine")
    reading = etree.SubElement(line, line.tag.replace("TextLine", "TextEquiv"))
    etree.SubElement(reading, line.tag.replace("TextLine", "Unicode")).text = "typed in"
    tree.write(out / "page0001.xml")
    assert figures("transcribe", scans, *flags, "--keep_text")["lines"] == 39
    assert figures("transcribe", out, *flags, "--keep_text")["skipped"] == 2
    assert figures("transcribe", out, *flags)["kept"] == 1
    texts = [line.text for line in read_page(out / "page0001.xml").lines]
    assert texts[0] == "typed in" and all(texts)


@needs_shared
@pytest.mark.parametrize(("kind", "name"), [("page", "page-2019-07-15"), ("alto", "alto-4-2")])
def test_what_is_written_is_valid(kind, name, demo, scans, tmp_path):
    htr("transcribe", scans, "--model", demo / "model", "--out", tmp_path, "--format", kind)
    schema(name).assertValid(etree.parse(tmp_path / "page0001.xml"))
    assert "(sha256 " in (tmp_path / "page0001.xml").read_text()
