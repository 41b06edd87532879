"""Scoring pages, texts and tables against each other."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import figures, htr, page_xml, text_line, write
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from PIL import Image

import htrkit
from htrkit.core.page import Author, Line, Origin, Page, Region, rectangle
from htrkit.evaluation.alignment import cut_like, without_untranscribed
from htrkit.evaluation.places import match_lines, place_of
from htrkit.formats.documents import new_xml

TEXTS = ["Dear Sir,", "the wheat was sold", "at Dover market", "for nine pounds"]


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def line(name, row, text, left=10, right=390, scale=1):
    corners = rectangle(left, 10 + 40 * row, right, 45 + 40 * row)
    return text_line(name, " ".join(f"{x * scale},{y * scale}" for x, y in corners), text)


def page(path, texts, prefix="a", scale=1, image="p.png", more=""):
    lines = "".join(line(f"{prefix}{n}", n, text, scale=scale) for n, text in enumerate(texts))
    write(Path(path), page_xml(lines + more, image, (400 * scale, 300 * scale)))


def scan(path, seed=0):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.random.default_rng(seed).integers(256, size=(300, 400), dtype="u1")).save(
        path
    )


def scored(reference="r", hypothesis="h", **flags):
    return htrkit.evaluate(reference, hypothesis, **flags).figures


def counts(done):
    return done["characters"]["errors"], done["characters"]["total"]


@pytest.mark.parametrize("kind", ["same ids", "other ids", "other size", "no positions", "text"])
def test_a_half_transcribed_page_is_scored_where_it_has_text(kind, caplog):
    page("r/p.xml", [TEXTS[0], "", TEXTS[2], None])
    read = [text.replace("Dover", "Dorer") for text in TEXTS]
    if kind == "text":
        write(Path("h/p.txt"), " ".join(read))
    elif kind == "no positions":
        write(Path("h/p.xml"), page_xml("".join(text_line(t[:2], "", t) for t in read)))
    else:
        page("h/p.xml", read, "a" if kind == "same ids" else "b", 3 if kind == "other size" else 1)
    done = scored()
    assert counts(done) == (1, 24 if kind == "same ids" else 25)
    assert (done["lines"], done["pages"], done["untranscribed"]) == (2, 1, 2)
    assert "2 lines have no reference text" in caplog.text
    assert scored(count_empty=True)["cer"] > 100


def test_only_the_untranscribed_part_of_a_joined_line_is_left_out():
    margin = line("m", 0, "", right=90) + line("t", 0, "the wheat", left=100)
    write(Path("r/p.xml"), page_xml(margin, size=(400, 300)))
    page("h/p.xml", ["item the wheet", "stray"])
    assert counts(scored()) == (1 + len(" stray"), 9)


def test_pages_with_no_text_at_all_are_left_out(caplog):
    for name, texts in (("p", TEXTS), ("marked", ["", ""]), ("bare", [])):
        page(f"r/{name}.xml", texts)
        page(f"h/{name}.xml", TEXTS, "b")
    assert (scored()["cer"], scored()["pages"]) == (0, 1)
    assert "2 pages have no reference text at all: bare, marked" in caplog.text
    with pytest.raises(htrkit.HtrError, match="has no line to score"):
        scored("r/marked.xml", "h/p.xml")


def test_an_empty_row_is_blank_but_an_empty_cell_is_not_transcribed():
    write(Path("h"), "l1 abcd\nl2 xy\n")
    assert scored(write(Path("r"), "l1 abcd\nl2\n"))["cer"] == 50
    assert scored(count_empty=False)["cer"] == 0
    assert scored(write(Path("r.csv"), "id;text\nl1;abcd\nl2;\n"))["cer"] == 0


def test_ids_that_only_coincide_do_not_pair_lines():
    page("r/p.xml", TEXTS)
    shifted = "".join(line(f"a{n}", n + 1, t) for n, t in enumerate([*TEXTS[1:], "7"]))
    write(Path("h/p.xml"), page_xml(shifted, size=(400, 300)))
    done = scored()
    assert counts(done) == (len("Dear Sir, ") + len(" 7"), len(" ".join(TEXTS)))
    assert (done["pages_scored_whole"], done["layout_share"]) == (1, 100)


def test_the_report_on_a_bare_scan_matches_lines_by_position():
    page("r/p.xml", TEXTS)
    page("r/unread.xml", ["zzzzzz zzzzzz"] * 4, image="unread.png")
    scan("r/p.png")
    found = [
        line("l1", 1, "the wheet", right=190),
        line("l2", 1, "was sold", left=200),
        line("l3", 2, "at Dorer market"),
        line("l4", 3, TEXTS[3]),
        line("l5", 6, "12"),
    ]
    write(Path("h/p.xml"), page_xml("".join(found), "../r/p.png", (400, 300)))
    done = htr("eval", "r", "h", "--html", "o.html")
    assert "pages with no hypothesis" in done.stderr and "no image" not in done.stderr
    report = html.parse("o.html").getroot()
    keys = [a.findtext("div").split(":")[0].strip() for a in report.iterfind(".//article")]
    assert keys == ["p.a1", "p.a2", "p.a0", "p.l5"] and len(report.findall(".//img")) == 4
    tiles = [item.text_content().split() for item in report.iterfind(".//li")]
    assert tiles == [["a", "→", "e", "1×"], ["v", "→", "r", "1×"]]
    rows = [[c.text_content().strip() for c in row] for row in report.get_element_by_id("pages")]
    assert rows[1][0] == "p" and rows[1][3:] == ["15", "13", "60", "4"]
    assert rows[2][0] == "unread not read"
    assert "8 lines on 2 pages" in report.text_content()
    assert scored(mode="present")["layout_share"] == pytest.approx(100 * 13 / 15)


def test_text_files_and_folders_are_scored_as_text():
    page("pages/p.xml", TEXTS)
    write(Path("r/p.txt"), "\ufeff" + "\r\n\r\n".join(TEXTS))
    write(Path("h/p.txt"), "Dean Sir, the\nwheat was sold\nat Dover market\nfor nine pounds\n")
    for reference in ("r", "r/p.txt", "pages", "pages/p.xml"):
        for hypothesis in ("h", "h/p.txt"):
            assert counts(scored(reference, hypothesis, html="o.html")) == (1, 60)
    assert html.parse("o.html").findtext(".//del") == "r"
    assert counts(scored("h", "pages")) == (1, 60)


@pytest.mark.parametrize(
    ("reference", "hypothesis", "total"),
    [
        ("p.l1 abcd\np.l2 ef\n", "p.l1 abcx\np.l2 ef\n", 6),
        ("a abcd\nb ef\n", "a abcx\nb ef\n", 6),
        ("one abcd\ntwo ef\n", "two ef\none abcx\n", 6),
        ("one\tabcd\ntwo\tef\n", "one\tabcx\ntwo\tef\n", 6),
        ("the abcd\nthe ef\n", "the abcx\nthe ef\n", 15),
        ("Gen. abcd\nand ef\n", "Gen. abcx\nand ef\n", 16),
    ],
)
def test_a_table_is_told_from_a_text(reference, hypothesis, total):
    files = write(Path("r.txt"), reference), write(Path("h.txt"), hypothesis)
    assert counts(scored(*files)) == (1, total)
    assert scored(*files, tables=False)["characters"]["total"] == len(reference) - 1


def test_a_result_whose_rows_start_with_numbers_is_text():
    Path("read/.htrkit").mkdir(parents=True)
    files = (
        write(Path("p.txt"), "12 Anna\n13 Kent\n"),
        write(Path("read/p.txt"), "12 Anna\n18 Kent"),
    )
    assert counts(scored(*files)) == (1, 15)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "id,transcription\nl1,a b\n"),
        ("t.csv", "line id\twords\nl1\ta b\n"),
        ("t.txt", "id;transcription\nl1;a b\n"),
        ("t", "l1,a b\nl2,c\n"),
    ],
)
def test_a_spreadsheet_with_no_text_column_is_refused(name, content):
    with pytest.raises(htrkit.HtrError, match="has no column named .*'text'"):
        scored(write(Path("r"), "l1 a b\n"), write(Path(name), content))


def test_a_reference_that_a_machine_wrote_is_pointed_out():
    authors = Author.MODEL, Author.MODEL, Author.PERSON
    lines = [
        Line(f"l{n}", rectangle(0, 9 * n, 9, 9 * n + 8), text="ab", origin=Origin(author, "1234"))
        for n, author in enumerate(authors)
    ]
    layout = Page("p", "p.png", (99, 99), (Region("r", (), tuple(lines)),))
    Path("p.xml").write_bytes(new_xml(layout, "page", 0))
    assert "2 of the reference's 3 lines are a machine's" in htr("eval", "p.xml", "p.xml").stderr
    page("person.xml", TEXTS)
    assert "machine" not in htr("eval", "person.xml", "p.xml").stderr


@pytest.mark.parametrize("boxes", [["box1", "box2"], ["box2"], ["box1"]])
@pytest.mark.parametrize("clue", ["copied images", "folders", "text"])
def test_pages_of_a_grown_folder_find_their_reference(boxes, clue):
    for seed, (box, name) in enumerate((("box1", "0001"), ("box2", "box2_0001"))):
        scan(f"scans/{box}/0001.png", seed)
        if clue == "text":
            write(Path(f"h/{name}.txt"), TEXTS[seed])
        else:
            page(f"h/{name}.xml", [TEXTS[seed]], image=f"../scans/{box}/0001.png")
        if box in boxes:
            folder = f"r/{seed}" if clue == "copied images" else f"r/{box}"
            page(f"{folder}/page/0001.xml", [TEXTS[seed]], image="0001.png")
            if clue == "copied images":
                shutil.copy(f"scans/{box}/0001.png", folder)
    done = scored()
    assert (done["cer"], done["pages"], done["extra"]) == (0, len(boxes), 2 - len(boxes))


def test_many_pages_give_the_same_figures_with_any_number_of_workers():
    for number in range(120):
        page(f"r/{number}.xml", TEXTS, image=f"{number}.png")
        page(f"h/{number}.xml", TEXTS[: 3 + number % 2], "b", image=f"{number}.png")
    done = figures("eval", "r", "h", "--jobs", 2)
    assert counts(done) == (60 * 16, 120 * 60) and done == figures("eval", "r", "h", "--jobs", 1)


words = st.lists(st.text("abc", min_size=1, max_size=4), min_size=1, max_size=4).map(" ".join)


@given(st.lists(st.tuples(words, st.booleans()), min_size=1, max_size=6))
def test_a_perfect_reading_stays_perfect_without_its_untranscribed_lines(lines):
    reference = [text if is_transcribed else "" for text, is_transcribed in lines]
    kept = without_untranscribed(reference, " ".join(text for text, _ in lines))
    assert kept == " ".join(filter(None, reference))


@given(st.lists(words, min_size=1, max_size=5), st.text("abc ", max_size=30))
def test_cutting_a_reading_into_lines_loses_nothing(lines, reading):
    parts = cut_like(lines, reading)
    assert len(parts) == len(lines) and "".join("".join(parts).split()) == reading.replace(" ", "")
    assert cut_like(lines, " ".join(lines)) == lines


@given(st.floats(-0.2, 0.2), st.integers(20, 110), st.permutations(range(6)), st.booleans())
def test_sloping_lines_find_their_own_row_however_tall_their_outlines(slope, tall, order, based):
    def place(row, height, left=0, right=900, with_baseline=True):
        box = rectangle(left, 50 * row - height / 2, right, 50 * row + height / 2)
        outline = tuple((x, y + slope * x) for x, y in box)
        return place_of(Line("", outline, outline[2:][::-1] if with_baseline else ()))

    rows = [place(row, tall, with_baseline=based) for row in range(6)]
    halves = [place(row, 30, x, x + 440) for row in order for x in (0, 460)]
    matches, _ = match_lines(rows, halves)
    expected = [([row], [2 * order.index(row), 2 * order.index(row) + 1]) for row in range(6)]
    assert [match[:2] for match in matches] == expected
