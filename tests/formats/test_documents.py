import re
from dataclasses import replace

import pytest
from helpers import SHARED, needs_shared, page_xml, schema, text_line, write
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from htrkit.core.errors import Failures, HtrError
from htrkit.core.page import Author, Line, Origin, Page, Region, Word, rectangle
from htrkit.core.text import normal_text
from htrkit.formats import alto, pagexml
from htrkit.formats.documents import Source, find_sources, new_xml, read_document, updated_xml

ZOO = sorted((SHARED / "data/zoo").glob("*.xml"))


def read(path):
    return read_document(Source(path, path.stem))


def texts(document):
    return [line.text for page in document.pages for line in page.lines]


def recognised(document):
    box = rectangle(1, 1, 5, 5)
    word = Word("n<ew", box, 0.5, (Word("n", box, 0.5),))

    def change(line):
        return replace(
            line, text="n<ew n<ew", words=(word, word), origin=Origin(Author.MODEL, "", 0.25)
        )

    return [page.map_lines(change) for page in document.pages]


@needs_shared
@pytest.mark.parametrize("path", ZOO, ids=lambda path: path.stem)
def test_every_dialect_loads_and_is_written_back(path, tmp_path):
    row = re.search(rf"`{path.name}`.*\| (\d+) \| \d+ \|", (path.parent / "README.md").read_text())
    document = read(path)
    assert len(texts(document)) == int(row[1])
    (tmp_path / "o.xml").write_bytes(updated_xml(document, recognised(document)))
    assert texts(read(tmp_path / "o.xml")) == ["n<ew n<ew"] * int(row[1])
    for xsd in (SHARED / "data/schemas").glob(f"{document.format}-*.xsd"):
        if (own := schema(xsd.stem)).validate(etree.parse(path)):
            own.assertValid(etree.parse(tmp_path / "o.xml"))
    for kind, name in (("page", "page-2019-07-15"), ("alto", "alto-4-2")):
        schema(name).assertValid(etree.fromstring(new_xml(recognised(document)[0], kind, 0)))


corners = st.lists(st.tuples(st.integers(0, 999), st.integers(0, 999)), min_size=3, max_size=6)


@given(corners, corners, st.text(st.characters(codec="utf-8"), max_size=20))
def test_both_formats_keep_a_line(polygon, baseline, text):
    line = Line("l", tuple(polygon), tuple(baseline), normal_text(text))
    page = Page("p", "a b.png", (1000, 1000), (Region("r", (), (line,)),))
    for kind, codec in (("page", pagexml), ("alto", alto)):
        (back,) = codec.read(etree.fromstring(new_xml(page, kind, 0)))
        assert (back.lines, back.size, back.image_name) == ([line], page.size, "a b.png")


def test_which_text_is_taken(tmp_path):
    def reading(text, index):
        return f'<TextEquiv index="{index}"><Unicode>{text}</Unicode></TextEquiv>'

    lines = [
        text_line("a", text=None, inside=reading("raw", 1) + reading("cafe\u0301", 0)),
        text_line("b", text=None, inside=f"<Word>{reading('x', 0)}</Word>" * 2),
        text_line("c", text="", inside="<TextEquiv><PlainText>plain</PlainText></TextEquiv>"),
    ]
    assert texts(read(write(tmp_path / "p.xml", page_xml("".join(lines))))) == [
        "café",
        "x x",
        "plain",
    ]


def test_a_given_order_wins_and_ids_become_unique(tmp_path):
    regions = "".join(f'<TextRegion id="{r}">{text_line("l", text=r)}</TextRegion>' for r in "abc")
    refs = '<RegionRefIndexed index="1" regionRef="b"/><RegionRefIndexed index="0" regionRef="c"/>'
    order = f'<ReadingOrder><OrderedGroup id="o">{refs}</OrderedGroup></ReadingOrder>'
    document = read(write(tmp_path / "p.xml", page_xml(regions, before=order)))
    assert texts(document) == ["c", "b", "a"]
    assert len({line.id for line in document.pages[0].lines}) == 3


def test_writing_back_keeps_what_recognition_does_not_own(tmp_path):
    line = text_line("l", inside='<Word id="old"/><Odd a="1"/>').replace(
        " id", ' custom="x {y}" id', 1
    )
    document = read(write(tmp_path / "p.xml", page_xml(line)))
    written = updated_xml(document, recognised(document)).decode()
    assert 'custom="x {y} htrkit {' in written and '<Odd a="1"/>' in written
    assert 'id="old"' not in written and "abc" not in written


def test_entities_are_refused(tmp_path):
    secret = write(tmp_path / "secret.txt", "secret")
    for entity in (f'SYSTEM "{secret.as_uri()}"', '"inner"'):
        doctype = f"<!DOCTYPE PcGts [<!ENTITY e {entity}>]>"
        with pytest.raises(HtrError, match="p.xml: uses XML entities"):
            read(write(tmp_path / "p.xml", doctype + page_xml(text_line("l", text="&e;"))))


def test_finding_pages(tmp_path):
    for name in ("a/page/1.xml", "a/alto/1.xml", "a/METS.xml", "b/1.xml", "b/x y.XML", "b/x_y.xml"):
        write(tmp_path / name, "<other/>")
    failures = Failures()
    sources = find_sources(
        [tmp_path / "a", tmp_path / "b", tmp_path / "b", tmp_path / "c"], failures
    )
    assert [source.name for source in sources] == ["a_page_1", "b_1", "x y", "x_y_"]
    assert read_document(sources[0]) is None
    assert failures.messages == [f"{tmp_path / 'c'}: no such file or folder"]
