"""Results that htrkit 0.3.0 wrote, and that were then corrected in a text editor.

In the first page's PAGE file, l1 was corrected in its text, l2 in a word, and l3 in both. In its
ALTO file, l2 was.
"""

import shutil
from pathlib import Path

import pytest
from editing import edit_word, lines_in, stored_texts
from helpers import ROOT, needs_shared, schema
from lxml import etree

import htrkit
from htrkit import Author

PERSON, MODEL, UNKNOWN = Author.PERSON, Author.MODEL, Author.UNKNOWN


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    folder = tmp_path / "copy"
    shutil.copytree(ROOT / "tests/stored/1/results", folder, copy_function=shutil.copy)
    monkeypatch.chdir(folder)


def authors(folder, name="box1_0001"):
    return [line.author for line in htrkit.Collection(folder)[name].lines]


@needs_shared
@pytest.mark.parametrize(
    ("kind", "rules", "expected"),
    [
        ("page", "page-2019-07-15", [PERSON, PERSON, PERSON, MODEL, MODEL]),
        ("alto", "alto-4-2", [MODEL, PERSON, MODEL, MODEL, MODEL]),
    ],
)
def test_with_their_records_each_line_is_told_apart(kind, rules, expected, recognizer):
    before = lines_in(f"{kind}/box1_0001.xml")
    assert authors(kind) == expected and before["l2"].text.split()[1] == "Anna"
    done = htrkit.Collection(kind, jobs=1).transcribe("scans", recognizer)
    assert not done.failures and done.figures["lines"] == 10 - expected.count(PERSON)
    after = lines_in(f"{kind}/box1_0001.xml")
    assert authors(kind) == expected and authors(kind, "box2_0001") == [MODEL] * 5
    assert all(after[key].text == x.text for key, x in before.items() if x.author is PERSON)
    schema(rules).assertValid(etree.parse(f"{kind}/box1_0001.xml"))


@pytest.mark.parametrize("kind", ["page", "alto"])
def test_without_records_what_is_in_doubt_is_kept(kind, recognizer, caplog):
    shutil.rmtree(f"{kind}/.htrkit")
    path, expected = (
        f"{kind}/box1_0001.xml",
        [PERSON if kind == "page" else UNKNOWN] + [UNKNOWN] * 4,
    )
    before = lines_in(path)
    for _ in range(2):
        assert htrkit.Collection(kind, jobs=1).transcribe("scans", recognizer).figures["kept"] == 10
        assert [x.text for x in lines_in(path).values()] == [x.text for x in before.values()]
        assert authors(kind) == expected and "Anna" in Path(path).read_text()
    assert "may be a person's or the machine's" in caplog.text
    text = edit_word(path, "l2", 0, "Now")
    htrkit.Collection(kind, jobs=1).transcribe("scans", recognizer)
    assert (lines_in(path)["l2"].text, authors(kind)[1]) == (text, PERSON)
    assert kind == "alto" or stored_texts(path, "l2") == (text, text)


@pytest.mark.parametrize("kind", ["page", "alto"])
def test_they_keep_their_names_though_the_boxes_have_changed_places(kind, recognizer):
    shutil.move("scans", "archive")
    for old, new in (("box1", "aside"), ("box2", "box1"), ("aside", "box2")):
        shutil.move(f"archive/{old}", f"archive/{new}")
    results = htrkit.Collection(kind, jobs=1)
    assert not results.transcribe("archive", recognizer).failures
    assert {page.name: page.image_name for page in results} == {
        "box1_0001": "../archive/box2/0001.jpg",
        "box2_0001": "../archive/box1/0001.jpg",
    }
    assert "Anna" in results["box1_0001"].text


def test_a_box_that_is_read_alone_keeps_its_longer_name(recognizer):
    results = htrkit.Collection("page", jobs=1)
    assert results.transcribe("scans/box1", recognizer).figures["kept"] == 3
    assert results.names() == ["box1_0001", "box2_0001"]


def test_a_scan_that_was_renamed_is_known_by_its_lines(recognizer):
    Path("scans/box1/0001.jpg").rename("scans/box1/letter.jpg")
    results = htrkit.Collection("page", jobs=1)
    results.transcribe("scans", recognizer)
    assert results["box1_0001"].image_name.endswith("letter.jpg") and len(results.names()) == 2


def test_text_that_it_converted_has_the_authors_of_its_source():
    """`converted` is what its htr-align made of `page`, as ALTO. It dropped the word's edit."""
    assert authors("converted", "box2_0001") == [MODEL] * 5
    assert authors("converted")[2:] == [PERSON, MODEL, MODEL]


def test_a_line_that_a_person_checked_is_theirs():
    path = Path("alto/box2_0001.xml")
    path.write_text(path.read_text().replace('<TextLine ID="l1"', '<TextLine CS="true" ID="l1"'))
    assert authors("alto", "box2_0001") == [PERSON] + [MODEL] * 4
