"""The commands that make and score tables."""

import numpy as np
import pytest
from helpers import figures, htr, in_chromium, page_xml, text_line, write
from lxml import html
from PIL import Image

from htrkit.formats.arpa import read_arpa
from htrkit.imaging.files import read_crop, read_line_image


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def score(tmp_path, reference, hypothesis, *flags):
    return figures(
        "eval", write(tmp_path / "r", reference), write(tmp_path / "h", hypothesis), *flags
    )


def spelled(key, text):
    return " ".join([key, *("<space>" if c == " " else c for c in f" {text} ")]) + "\n"


def test_the_tutorials_example_in_each_form(tmp_path):
    truth = "such Penitentiary Houses should be and principally"
    read = "such Penstentrery Hoases should be anid priapalty"
    for reference in (f"a {truth}\n", spelled("a", truth)):
        for hypothesis in (f"\ufeffa\t{read}\r\n", spelled("a", read)):
            done = score(tmp_path, reference, hypothesis)
            assert (done["cer"], done["characters"]["errors"]) == (18, 9)
            assert (done["words"]["substitutions"], done["words"]["total"]) == (4, 7)


def test_only_some_pages_of_two_tables(tmp_path):
    truth = write(tmp_path / "t", "p1.a abcd\np10.a abcd\n")
    read, only = write(tmp_path / "h", "p1.a abcx\np10.a x\n"), write(tmp_path / "l", "p1\n")
    assert figures("eval", truth, read, "--only", only)["cer"] == 25


def test_missing_empty_and_decomposed(tmp_path):
    reference, hypothesis = "a café\nb lost\nc\n", "c x\na cafe\u0301\nd extra\n"
    done = score(tmp_path, reference, hypothesis)
    assert (done["cer"], done["missing"], done["extra"]) == (62.5, 1, 1)
    assert score(tmp_path, reference, hypothesis, "--mode", "present")["cer"] == 25
    assert "no hypothesis for b" in htr("eval", "r", "h", "--mode", "strict", status=1).stderr
    assert score(tmp_path, "a\n", "a xy\n")["cer"] == 200


def test_pages_with_other_ids_are_scored_whole(tmp_path):
    write(
        tmp_path / "r/p.xml", page_xml(text_line("a", text="one two") + text_line("b", text="six"))
    )
    write(
        tmp_path / "h/p.xml", page_xml(text_line("x", text="one") + text_line("y", text="two sax"))
    )
    done = figures("eval", "r", "h")
    assert (done["characters"]["errors"], done["characters"]["total"]) == (1, 11)


def test_the_report_shows_text_as_text(tmp_path):
    (tmp_path / "Lines").mkdir()
    Image.new("L", (50, 20)).save("Lines/a.png")
    score(tmp_path, "a <script>x</script> cat\n", "a <script>x</script> cut\n", "--html", "o.html")
    page = html.parse("o.html")
    assert not page.findall(".//script") and page.find(".//img").get("src").startswith("data:")
    assert (page.findtext(".//del"), page.findtext(".//ins")) == ("a", "u")
    htr("eval", "r", "h", "--html", "o.html")
    assert "already exists" in htr("eval", "r", "h", "--html", "r", status=1).stderr


def test_the_report_renders_in_a_browser(tmp_path):
    score(tmp_path, "a the <b>cat\n", "a the <b>cut\n", "--html", "o.html")
    assert "the <b>cut" in in_chromium(tmp_path / "o.html", "return document.body.textContent")


def test_lines_stay_inside_their_folder_and_record_their_place(tmp_path):
    lines = text_line("../x") + text_line("l") + text_line("l", text="") + text_line("dot", "3,3")
    for folder in "ab":
        write(tmp_path / folder / "p 1.xml", page_xml(lines))
        Image.new("L", (200, 100), 200).save(f"{folder}/p.png")
    flags = ["--out", "L", "--transcripts", "t", "--line_height", 40, "--momentnorm", "false"]
    assert "line 'dot'" in htr("extract-lines", "a", "b", *flags, "--padding", 0, status=1).stderr
    names = [f"{folder}_p_1.{line}" for folder in "ab" for line in (".._x", "l", "l_2")]
    assert sorted(path.stem for path in (tmp_path / "L").iterdir()) == names
    assert (tmp_path / "t").read_text().split()[::2] == [n for n in names if n[-1] != "2"]
    path = tmp_path / "L/a_p_1.l.png"
    assert read_line_image(path)[1].line_height == 40
    assert np.allclose(read_crop(path).to_page([(0, 0), (180, 40)]), [(10, 10), (190, 50)])


def test_prepare_matches_pages_exactly(tmp_path):
    write(tmp_path / "t", "p1.a p10 b\np10.a c\np1.5.a d\nq_2.tif.a #\nr.x.y Z\n")
    for name, text in (("a", "\ufeffp1\r\n\r\nr\r\n"), ("b", "q 2\n"), ("c", "p10.jpg\n")):
        write(tmp_path / name, text)
    done = figures("prepare", "t", "--train", "a", "--valid", "b", "--test", "c", "--out", "o")
    assert (tmp_path / "o/train_gt.txt").read_text() == spelled("p1.a", "p10 b") + spelled(
        "r.x.y", "Z"
    )
    assert (tmp_path / "o/TestLines.lst").read_text() == "p10.a\n"
    symbols = (tmp_path / "o/symbols.txt").read_text().split()[::2]
    assert symbols == ["<ctc>", "#", "0", "1", "<space>", "Z", "b", "p"]
    assert (done["train"]["words"], done["total"]["characters"]) == (3, 8)
    overlap = htr("prepare", "t", "--train", "a", "--valid", "a", "--out", "x", status=1)
    assert "shares 2 lines" in overlap.stderr and not (tmp_path / "x").exists()


def test_a_language_model_is_the_same_from_text_tables_and_pages(tmp_path):
    texts = ["the cat sat", "the hat"]
    write(tmp_path / "plain.txt", "\n".join(texts))
    write(tmp_path / "table.txt", "".join(f"p.l{n} {text}\n" for n, text in enumerate(texts)))
    write(tmp_path / "spelled.txt", "".join(map(spelled, "ab", texts)))
    write(tmp_path / "p.xml", page_xml("".join(text_line(t[-3:], text=t) for t in texts)))
    for number, name in enumerate(["plain.txt", "table.txt", "spelled.txt", "p.xml"]):
        htr("lm", name, "--out", number, "--unit", "word")
        assert (tmp_path / str(number)).read_bytes() == (tmp_path / "0").read_bytes()
    assert {"the", "cat", "sat", "hat"} < set(read_arpa(tmp_path / "0").vocabulary)
