"""Marks, and what writing back leaves alone."""

from dataclasses import replace

import pytest
from editing import edit_line, edit_word
from helpers import SHARED, needs_shared, page_xml, read_page, schema, text_line, write
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from htrkit.core.page import Author, Line, Origin, Page, Region, Word, rectangle
from htrkit.core.text import normal_text
from htrkit.formats.authorship import Mark, digest, judge
from htrkit.formats.documents import Source, new_xml, read_document, updated_xml

ZOO = sorted((SHARED / "data/zoo").glob("*.xml"))
BY_MODEL = Origin(Author.MODEL, "abc", 0.5)


def boxed(text, confidence=None):
    boxes = (rectangle(50 * n, 1, 50 * n + 40, 20) for n in range(99))
    return tuple(
        Word(word, box, confidence) for word, box in zip(text.split(), boxes, strict=False)
    )


def rewritten(path, change, to=None):
    document = read_document(Source(path, "p"), words=True)
    pages = [page.map_lines(change) for page in document.pages]
    (to or path).write_bytes(updated_xml(document, pages, "model 'm' (sha256 abc)"))
    return to or path


def lines_of(path):
    return [line for page in read_document(Source(path, "p"), True).pages for line in page.lines]


@needs_shared
@pytest.mark.parametrize("path", ZOO, ids=lambda path: path.stem)
def test_an_edit_shows_in_every_dialect(path, tmp_path):
    def read(line):
        return replace(
            line, text="a b", words=boxed("a b", 0.5), origin=BY_MODEL, stale_words=False
        )

    assert {line.author for line in lines_of(path)} <= {Author.PERSON, None}
    result = rewritten(path, read, tmp_path / "p.xml")
    first, second, *others = (line.id for line in lines_of(result))
    edit_line(result, first, "c")
    edit_word(result, second, 1, "d")
    found = [(line.text, line.author) for line in lines_of(result)]
    assert found == [("c", Author.PERSON), ("a d", Author.PERSON)] + [("a b", Author.MODEL)] * len(
        others
    )


@needs_shared
@pytest.mark.parametrize("path", ZOO, ids=lambda path: path.stem)
def test_aligning_changes_only_boxes(path, tmp_path):
    def aligned(line):
        same = "".join(word.text for word in line.words) == line.text.replace(" ", "")
        text = " ".join(word.text for word in line.words) if same else line.text
        return replace(line, words=boxed(text), stale_words=False) if line.text else line

    def facts(path):
        """Those of the lines whose words were right."""
        placed = {"HPOS", "VPOS", "WIDTH", "HEIGHT", "points", "POINTS", "x", "y"}
        return {
            (element.tag, name, value.partition("htrkit")[0].strip())
            for number, line in enumerate(etree.parse(path).iter("{*}TextLine"))
            for element in (line.iter("*") if number not in split else ())
            for name, value in element.items()
            if name not in placed
        }

    before, result = lines_of(path), rewritten(path, aligned, tmp_path / "p.xml")
    ids = [line.get("id") or line.get("ID") for line in etree.parse(result).iter("{*}TextLine")]
    split = {
        ids.index(line.id)
        for line in before
        if line.stale_words or not line.words or any(" " in word.text for word in line.words)
    }
    assert [(x.text, x.author) for x in lines_of(result)] == [(x.text, x.author) for x in before]
    assert facts(path) <= facts(result)
    for xsd in (SHARED / "data/schemas").glob(f"{path.name[:4]}-*.xsd"):
        if (rules := schema(xsd.stem)).validate(etree.parse(path)):
            rules.assertValid(etree.parse(result))


words = st.lists(st.sampled_from("abcdefgh"), min_size=3, max_size=9, unique=True)


@given(words, st.data())
def test_corrections_in_a_line_and_in_another_of_its_words_both_count(original, data):
    first, second = data.draw(st.permutations(range(len(original))))[:2]
    line, by_word, both = list(original), list(original), list(original)
    line[first] = both[first] = "X"
    by_word[second] = both[second] = "Y"
    mark = Mark(Author.MODEL, digest(" ".join(original)))
    assert judge(" ".join(line), " ".join(by_word), mark) == (
        " ".join(both),
        Origin(Author.PERSON),
        True,
    )


@given(st.text(st.characters(codec="utf-8"), max_size=12), st.sampled_from(list(Author)))
def test_both_formats_keep_the_author(tmp_path_factory, text, author):
    text, path = normal_text(text), tmp_path_factory.getbasetemp() / "authors.xml"
    line = Line("l", rectangle(0, 0, 9, 9), (), text, boxed(text), Origin(author))
    for kind in ("page", "alto"):
        path.write_bytes(new_xml(Page("p", "p.png", (9, 9), (Region("r", (), (line,)),)), kind, 0))
        assert [(x.text, x.author, x.stale_words) for x in lines_of(path)] == [
            (text, author, False)
        ]


def test_a_tag_follows_its_word_through_a_correction(tmp_path):
    line = Line("l", rectangle(0, 0, 9, 9), (), "to Anna here", boxed("to Anna here"), BY_MODEL)
    content = new_xml(Page("p", "p.png", (9, 9), (Region("r", (), (line,)),)), "page", 0).decode()
    content = content.replace('custom="', 'custom="person {offset:3; length:4;} ')
    path = write(tmp_path / "p.xml", content.replace('id="l_w2"', 'id="l_w2" custom="name {}"'))
    edit_word(path, "l", 0, "unto")
    rewritten(path, lambda line: replace(line, words=boxed(line.text), stale_words=False))
    assert "person {offset:5; length:4;}" in path.read_text() and "name {}" in path.read_text()


def test_an_editors_own_reading_beside_ours_wins(tmp_path):
    line = Line("l", rectangle(0, 0, 9, 9), (), "ours", (), BY_MODEL)
    content = new_xml(Page("p", "p.png", (9, 9), (Region("r", (), (line,)),)), "page", 0).decode()
    theirs = '<TextEquiv index="0"><Unicode>theirs</Unicode></TextEquiv></TextLine>'
    (line,) = lines_of(write(tmp_path / "p.xml", content.replace("</TextLine>", theirs)))
    assert (line.text, line.author) == ("theirs", Author.PERSON)


@pytest.mark.parametrize(
    ("stored", "lefts", "logical"),
    [
        ("גג בב אא", (0, 1, 2), "אא בב גג"),
        ("אא בב גג", (2, 1, 0), "אא בב גג"),
        ("גגג a b 12 אאא", (0, 1, 2, 3, 4), "אאא a b 12 גגג"),
        ("one בב אא three", (0, 1, 2, 3), "one אא בב three"),
    ],
)
def test_words_that_are_stored_from_the_left(stored, lefts, logical, tmp_path):
    pairs = list(zip(stored.split(), lefts, strict=True))
    strings = "".join(
        f'<String CONTENT="{w}" HPOS="{x}0" VPOS="0" WIDTH="9" HEIGHT="9"/>' for w, x in pairs
    )
    alto = f'<alto><Page><TextBlock><TextLine ID="l">{strings}</TextLine></TextBlock></Page></alto>'
    page_words = "".join(text_line("w", f"{x}0,0 {x}9,9", word) for word, x in pairs)
    page_words = page_words.replace("TextLine", "Word")
    for content in (alto, page_xml(text_line("l", text=None, inside=page_words))):
        (line,) = read_page(path := write(tmp_path / "p.xml", content)).lines
        assert line.text == logical == " ".join(word.text for word in line.words)
        assert lines_of(rewritten(path, lambda line: line))[0].text == logical


def test_a_line_has_the_direction_of_its_region_unless_it_has_its_own(tmp_path):
    second = text_line("b").replace(" id", ' readingDirection="left-to-right" id')
    content = page_xml(text_line("a") + second).replace(
        'id="r"', 'id="r" readingDirection="right-to-left"'
    )
    assert [x.right_to_left for x in lines_of(write(tmp_path / "p.xml", content))] == [True, False]
