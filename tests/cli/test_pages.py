"""The short way: pages in, model out, pages read."""

import json
import shutil

import numpy as np
import pytest
from helpers import figures, htr, needs_shared, schema, snapshot, write
from lxml import etree
from PIL import Image

from htrkit.runtime.models import load_model


def word_boxes(path):
    """For each line, its words' text, left and right, and confidence."""
    lines = {}
    for line in etree.parse(path).iter("{*}TextLine"):
        for word in line.iterfind("{*}Word"):
            xs = [int(p.split(",")[0]) for p in word.find("{*}Coords").get("points").split()]
            reading = word.find("{*}TextEquiv")
            entry = reading.findtext("{*}Unicode"), min(xs), max(xs), reading.get("conf")
            lines.setdefault(line.get("id"), []).append(entry)
    return lines


def overlaps(truth, found):
    for page in truth.glob("*.xml"):
        boxes = word_boxes(found / page.name)
        for key, words in word_boxes(page).items():
            if len(boxes.get(key, [])) == len(words):
                for (_, a, b, _), (_, c, d, _) in zip(words, boxes[key], strict=True):
                    yield (min(b, d) - max(a, c)) / (max(b, d) - min(a, c))


@pytest.fixture
def pages(demo, tmp_path):
    return shutil.copytree(demo / "test", tmp_path / "pages")


def test_the_demo_ends_with_a_low_cer_and_a_report(demo):
    printed = (demo.parent / "stdout.txt").read_text()
    assert float(printed.split()[1].rstrip("%")) < 5
    assert printed.endswith(f"{demo / 'report.html'}\n") and (demo / "report.html").is_file()


def test_word_boxes_cover_the_words(demo):
    shares = np.array(list(overlaps(demo / "test", demo / "transcribed")))
    assert len(shares) > 900 and (shares >= 0.7).mean() >= 0.95
    words = [w for line in word_boxes(demo / "transcribed/page0001.xml").values() for w in line]
    assert all(0 <= float(word[3]) <= 1 for word in words)


@needs_shared
def test_what_is_written_is_valid(demo, tmp_path):
    flags = ["--model", demo / "model", "--out"]
    htr("transcribe", demo / "test", *flags, tmp_path / "alto", "--format", "alto")
    htr("transcribe", tmp_path / "alto", *flags, tmp_path / "page", "--images", demo / "test")
    for folder in (demo / "test", demo / "transcribed", tmp_path / "page"):
        schema("page-2019-07-15").assertValid(etree.parse(folder / "page0001.xml"))
    schema("alto-4-2").assertValid(etree.parse(tmp_path / "alto/page0001.xml"))
    assert figures("eval", demo / "transcribed", tmp_path / "alto")["cer"] == 0


def test_jobs_make_no_difference_and_a_broken_result_is_left_alone(demo, tmp_path):
    flags = [demo / "test", "--model", demo / "model", "--out"]
    htr("transcribe", *flags, tmp_path / "a", "--jobs", 1)
    htr("transcribe", *flags, tmp_path / "b", "--jobs", 2)
    assert [path.read_bytes() for path in sorted(tmp_path.glob("a/*.xml"))] == [
        path.read_bytes() for path in sorted(tmp_path.glob("b/*.xml"))
    ]
    broken = write(tmp_path / "a/page0002.xml", "corrected by hand")
    again = figures("transcribe", *flags, tmp_path / "a", status=1)
    assert again["skipped"] == 5 and "page0002.xml:1: broken XML" in again["failures"][0]
    assert broken.read_text() == "corrected by hand"
    htr("transcribe", *flags, tmp_path / "a", "--overwrite")
    (copy,) = tmp_path.glob("a/.htrkit/replaced/*/*")
    assert copy.read_text() == "corrected by hand" != broken.read_text()


def test_bad_pages_are_named_and_the_rest_are_done(demo, pages, tmp_path):
    write(pages / "page0001.xml", "<PcGts><Page")
    (pages / "page0002.jpg").write_bytes((pages / "page0002.jpg").read_bytes()[:5000])
    (pages / "page0003.jpg").unlink()
    tree = etree.parse(pages / "page0004.xml")
    for shape in tree.find(".//{*}TextLine").iterchildren("{*}Coords", "{*}Baseline"):
        shape.set("points", "5,5")
    tree.write(pages / "page0004.xml")
    flags = ["--model", demo / "model", "--format", "txt", "--check_first", tmp_path / "check"]
    done = htr("transcribe", pages, *flags, "--out", tmp_path / "o", status=1)
    for cause in (
        "0001.xml:1: broken XML",
        "0002.jpg: cannot read",
        "'page0003.jpg' is not",
        "'l1' has",
    ):
        assert cause in done.stderr
    assert sorted(path.stem for path in (tmp_path / "o").glob("*.txt")) == [
        f"page000{n}" for n in "456"
    ]
    assert (tmp_path / "o/page0004.txt").read_text().startswith("\n")
    rows = [row.split() for row in (tmp_path / "check").read_text().splitlines()]
    assert rows[0][0] == "page0004.l1" and [r[1] for r in rows] == sorted(r[1] for r in rows)


def test_align_gives_boxes_and_flags_swapped_lines(demo, pages, tmp_path):
    tree = etree.parse(pages / "page0001.xml")
    a, b, c = (line.find("{*}TextEquiv/{*}Unicode") for line in tree.findall(".//{*}TextLine")[:3])
    a.text, b.text, c.text = b.text, a.text, "ß" + c.text[1:]
    tree.write(pages / "page0001.xml")
    done = figures("align", pages, "--model", demo / "model", "--out", tmp_path / "o")
    assert [(f["page"], f["line"]) for f in done["flagged"]] == [
        ("page0001", "l1"),
        ("page0001", "l2"),
    ]
    assert figures("eval", pages, tmp_path / "o")["cer"] == 0
    shares = np.array(list(overlaps(demo / "test", tmp_path / "o")))
    assert len(shares) > 1000 and (shares >= 0.7).mean() >= 0.95
    line = etree.parse(tmp_path / "o/page0001.xml").findall(".//{*}TextLine")[2]
    assert "".join(e.text for e in line.iterfind(".//{*}Glyph//{*}Unicode")) == c.text.replace(
        " ", ""
    )


@pytest.mark.alone
def test_fine_tuning_adds_characters_and_leaves_the_source(demo, tmp_path):
    words = write(tmp_path / "words.txt", "the café and the señor paid the letter")
    htr("synth", "--out", tmp_path / "p", "--text", words, "--pages", 1)
    before = snapshot(demo / "model")
    flags = ["--from", demo / "model", "--freeze", "[conv]", "--minutes", 0.3]
    done = figures("train", tmp_path / "p", "--out", tmp_path / "m", *flags)
    old, new = load_model(demo / "model"), load_model(tmp_path / "m")
    assert new.spec.symbols == (*old.spec.symbols, "é", "ñ") and done["cer"] < 10
    assert np.array_equal(new.weights["conv.0.conv.weight"], old.weights["conv.0.conv.weight"])
    assert snapshot(demo / "model") == before


def test_lists_of_pages_are_checked(pages, tmp_path):
    one, other = write(tmp_path / "a", "page0001\n"), write(tmp_path / "b", "page000\n")
    flags = [pages, "--out", tmp_path / "m", "--train", one, "--valid"]
    assert "'page0001' is in this list and in" in htr("train", *flags, one, status=1).stderr
    assert "such as 'page000'" in htr("train", *flags, other, status=1).stderr


def test_a_page_model_reads_ready_cut_lines_with_n_best_lists(demo, tmp_path):
    cut = ["--out", tmp_path / "L", "--transcripts", tmp_path / "t"]
    htr("extract-lines", demo / "test/page0001.xml", *cut)
    keys = write(tmp_path / "l", "".join(f"page0001.l{n}\n" for n in range(1, 21)))
    symbols = load_model(demo / "model").spec.symbols
    syms = write(tmp_path / "s", "".join(f"{s} {i}\n" for i, s in enumerate(symbols)))
    flags = ["--common.train_path", demo / "model", "--img_dirs", f"[{tmp_path / 'L'}]", syms, keys]
    htr("decode", *flags, "--out", tmp_path / "h")
    assert figures("eval", tmp_path / "t", tmp_path / "h")["cer"] < 5
    htr("lm", demo / "train", "--out", tmp_path / "lm.arpa.gz")
    flags += ["--decode.use_language_model", "true", "--decode.language_model_weight", 1]
    flags += ["--decode.language_model_path", tmp_path / "lm.arpa.gz", "--decode.n_best", 3]
    assert len(set(figures("decode", *flags)["rows"])) == 60
    boxes = htr("decode", *flags[:6], "--decode.segmentation", "word").stdout
    htr("visualize", tmp_path / "L", tmp_path / "v", "/dev/stdin", input=boxes)
    picture, line = (Image.open(tmp_path / f"{name}/page0001.l1.png") for name in "vL")
    assert picture.width == line.width and picture.height > line.height


def test_a_newer_or_damaged_model_is_refused(demo, tmp_path):
    model = shutil.copytree(demo / "model", tmp_path / "m")
    flags = [demo / "test", "--model", model, "--out", tmp_path / "o"]
    (model / "weights.safetensors").write_bytes(b"\0" * 100)
    assert "weights.safetensors: damaged" in htr("transcribe", *flags, status=1).stderr
    write(model / "model.json", json.dumps({"version": 99}))
    assert "format version 99" in htr("transcribe", *flags, status=1).stderr
