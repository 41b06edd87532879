"""People's lines outlast whatever is done to a folder of results."""

import shutil
from itertools import product
from pathlib import Path

import pypdfium2
import pytest
from editing import edit_line, edit_word, edited, line_in, lines_in, stored_texts
from helpers import figures, htr, needs_shared, read_page, schema, write
from lxml import etree
from PIL import Image

import htrkit
from htrkit import Author
from htrkit.collection import reading
from htrkit.collection.earlier import Earlier, Start, where_to_start
from htrkit.core.page import bounds
from htrkit.formats.documents import new_xml


@pytest.fixture
def read(slips):
    return htrkit.Collection("read", jobs=1)


@pytest.fixture(scope="module")
def other(demo):
    """It counts as another model."""
    return htrkit.Recognizer.load(demo / "model", language_model=False, precision=32)


def test_where_a_job_starts():
    cases = {case: where_to_start(*case) for case in product(Earlier, (False, True), (False, True))}
    assert cases.pop((Earlier.WORKED_ON, False, False)) is Start.RESULT
    assert cases.pop((Earlier.WORKED_ON, False, True)) is Start.BOTH
    assert set(cases.values()) == {Start.INPUT}


@pytest.mark.parametrize("kind", ["page", "alto"])
def test_corrections_stay_and_get_boxes_and_the_rest_is_read_anew(kind, read, recognizer, other):
    read.transcribe("scans", recognizer, format=kind)
    before = lines_in("read/1.xml")
    first, second, *rest = before["l1"].text.split()
    joined = " ".join([first + second, *rest])
    edit_line("read/1.xml", "l1", joined)
    by_word = edit_word("read/1.xml", "l2", 1, "Zürich")
    edit_line("read/1.xml", "l3", "")
    done = read.transcribe("scans", other)
    assert not done.failures and (done.figures["lines"], done.figures["kept"]) == (5, 3)
    lines = lines_in("read/1.xml")
    assert [line.text for line in lines.values()][:3] == [joined, by_word, ""]
    assert [line.author for line in lines.values()] == [Author.PERSON] * 3 + [Author.MODEL]
    for line in list(lines.values())[:3]:
        assert [word.text for word in line.words] == line.text.split() and not line.stale_words
        assert {word.confidence for word in line.words} <= {None}
    left, _, right, _ = bounds(lines["l1"].words[0].polygon)
    assert abs(left - bounds(before["l1"].words[0].polygon)[0]) < 8
    assert abs(right - bounds(before["l1"].words[1].polygon)[2]) < 8
    assert (b"<alto" in Path("read/1.xml").read_bytes().replace(b"ns0:", b"")) == (kind == "alto")
    assert read.transcribe("scans", other).figures["skipped"] == 2
    again = edit_word("read/1.xml", "l1", -1, "last")  # a corrected line can be corrected again
    read.transcribe("scans", other)
    assert lines_in("read/1.xml")["l1"].text == again
    if kind == "page":
        assert stored_texts("read/1.xml", "l1") == (again, again)
        assert stored_texts("read/1.xml", "l2") == (by_word, by_word)


def test_only_overwrite_discards_them_and_it_keeps_a_copy(read, recognizer, demo):
    read.transcribe("scans", recognizer)
    edit_line("read/1.xml", "l1", "typed")
    edit_word("read/1.xml", "l2", 0, "typed")
    corrected = Path("read/1.xml").read_bytes()
    said = htr("transcribe", "scans", "--model", demo / "model", "--out", "read", "--overwrite")
    (copy,) = Path("read").glob(".htrkit/replaced/*/*")
    assert "discarded 2 lines" in said.stderr and str(copy.parent) in said.stderr
    assert copy.read_bytes() == corrected and all(line.is_read for line in read["1"].lines)


def test_a_layout_that_a_person_changed_stays(read, recognizer, other):
    read.transcribe("scans", recognizer)
    with edited("read/1.xml") as root:
        root.find(".//{*}TextRegion").remove(line_in(root, "l2"))
    for each in (other, recognizer):
        read.transcribe("scans", each)
        assert list(lines_in("read/1.xml")) == ["l1", "l3", "l4"]


def test_an_input_is_read_afresh_unless_its_text_is_kept(read, recognizer):
    edit_line("marked/1.xml", "l1", "typed")
    assert read.transcribe("marked/1.xml", recognizer).figures["lines"] == 4
    assert read.transcribe("marked/1.xml", recognizer, keep_text=True).figures["kept"] == 4
    assert b"Read with" not in (path := Path("read/1.xml")).read_bytes()  # no model read any of it
    for given in ("read", "marked/1.xml"):
        assert read.transcribe(given, recognizer).figures["lines"] == 0
    assert lines_in(path)["l1"].text == "typed"


def test_an_input_and_its_result_are_both_corrected(read, recognizer, caplog):
    read.transcribe("marked/1.xml", recognizer, keep_text=True)
    edit_line("marked/1.xml", "l1", "in the input")
    edit_line("read/1.xml", "l2", "in the result")
    edit_line("marked/1.xml", "l3", "one way")
    edit_line("read/1.xml", "l3", "another way")
    read.transcribe("marked/1.xml", recognizer, keep_text=True)
    assert read["1"].text.split("\n")[:3] == ["in the input", "in the result", "another way"]
    assert "'l3' has other text in the result" in caplog.text


def test_corrections_move_to_an_inputs_new_layout_if_they_have_a_place(read, recognizer, caplog):
    whole = Path("marked/1.xml").read_bytes()

    def without(line_id):
        Path("marked/1.xml").write_bytes(whole)
        with edited("marked/1.xml") as root:
            root.find(".//{*}TextRegion").remove(line_in(root, line_id))
        read.transcribe("marked/1.xml", recognizer)
        return {line.id: line.text for line in read["1"].lines}

    without("l4")
    edit_line("read/1.xml", "l2", "typed")
    assert list(texts := without("l1")) == ["l2", "l3", "l4"] and texts["l2"] == "typed"
    assert without("l2") == texts and "keeps its own lines" in caplog.text


def test_text_pdf_and_html_have_the_corrections_and_the_doubts(read, recognizer):
    read.transcribe("scans", recognizer)
    text = edit_word("read/1.xml", "l1", 1, "Zürich")
    corrected = Path("read/1.xml").read_bytes()
    for kind in ("txt", "pdf", "html"):
        assert not read.transcribe("scans", recognizer, format=kind).failures
    assert Path("read/1.xml").read_bytes() == corrected
    assert Path("read/1.txt").read_text("utf-8").startswith(f"{text}\n")
    assert "Zürich" in Path("read/1.html").read_text("utf-8")
    layer = pypdfium2.PdfDocument("read/1.pdf")[0].get_textpage()
    left, _, right, _ = bounds(read["1"].lines[0].words[1].polygon)
    scale = 842 / read["1"].size[0]
    start = layer.get_text_range().index("Zürich")
    assert abs(layer.get_charbox(start)[0] - left * scale) < 0.3 * (right - left) * scale
    edit_line("read/1.xml", "l2", "later")
    assert read.transcribe("scans", recognizer, format="txt").figures["skipped"] == 1
    assert "\nlater\n" in Path("read/1.txt").read_text("utf-8")


def test_one_corrected_page_of_a_book_leaves_its_pdf_whole(read, recognizer):
    first, second = map(Image.open, ("marked/1.jpg", "marked/2.jpg"))
    first.save("book.tif", save_all=True, append_images=[second])
    for kind in ("page", "pdf"):
        read.transcribe("book.tif", recognizer, format=kind)
    edit_line("read/book_p2.xml", "l1", "typed")
    assert not read.transcribe("book.tif", recognizer, format="pdf").failures
    pages = [
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("read/book.pdf")
    ]
    assert len(pages) == 2 and pages[1].startswith("typed")


def test_an_edit_made_while_its_page_is_read_is_not_written_over(
    read, recognizer, other, monkeypatch
):
    read.transcribe("scans/box1/1.jpg", recognizer)
    read_page_ = reading.Transcribing.__call__

    def slowly(*arguments):
        edit_line("read/1.xml", "l1", "meanwhile")
        return read_page_(*arguments)

    monkeypatch.setattr(reading.Transcribing, "__call__", slowly)
    assert "was changed while" in read.transcribe("scans/box1/1.jpg", other).failures[0]
    assert lines_in("read/1.xml")["l1"].text == "meanwhile"


def test_alto_that_is_written_in_place_stays_what_it_was(slips, demo):
    page = read_page(Path("marked/1.xml"))
    content = new_xml(page, "alto", 0).decode().replace("<String ", '<String STYLE="bold" ')
    write(slips / "marked/1.xml", content.replace(page.lines[3].text, ""))
    flags = ["marked/1.xml", "--model", demo / "model", "--out", "marked", "--keep_text"]
    assert figures("transcribe", *flags, "--format", "page")["lines"] == 1
    old, new = etree.fromstring(content.encode()), etree.parse("marked/1.xml").getroot()
    old_lines, new_lines = (list(map(etree.tostring, r.iter("{*}TextLine"))) for r in (old, new))
    assert new.tag == old.tag and new_lines[:3] == old_lines[:3]


@needs_shared
@pytest.mark.parametrize("keep_text", [False, True])
def test_tags_and_status_go_with_the_text_that_they_spoke_of(keep_text, read, recognizer):
    tag = "person {offset:0; length:3;}"
    content = Path("marked/1.xml").read_text().replace("2019-07-15", "2013-07-15")
    content = content.replace('id="l1"', f'id="l1" custom="readingOrder {{index:0;}} {tag}"')
    schema("page-2013-07-15").assertValid(etree.fromstring(content.encode()))
    status = '<TranskribusMetadata status="DONE"/></Metadata>'
    write(Path("marked/1.xml"), content.replace("</Metadata>", status))
    read.transcribe("marked/1.xml", recognizer, keep_text=keep_text)
    written = Path("read/1.xml").read_text()
    assert (tag in written, "DONE" in written) == (keep_text, keep_text)
    assert "readingOrder {index:0;}" in written


def test_a_page_that_was_checked_in_transkribus_is_a_persons(read, recognizer, other):
    read.transcribe("scans", recognizer)
    status = '<TranskribusMetadata status="GT"/></Metadata>'
    write(Path("read/1.xml"), Path("read/1.xml").read_text().replace("</Metadata>", status))
    assert read.transcribe("scans", other).figures["kept"] == 4


@pytest.mark.parametrize("command", ["transcribe", "align", "segment"])
@pytest.mark.parametrize("kind", ["page", "alto"])
def test_a_result_leads_to_its_image(command, kind, slips, recognizer):
    Path("elsewhere").mkdir()
    shutil.move("marked/1.jpg", "elsewhere")
    first = htrkit.Collection("far/away", images="elsewhere")
    model = [] if command == "segment" else [recognizer]
    assert not getattr(first, command)("marked/1.xml", *model, format=kind).failures
    assert htrkit.Collection("again").transcribe("far/away", recognizer).figures["lines"] == 4


def test_aligning_and_segmenting_leave_each_line_its_author(read, recognizer):
    read.transcribe("scans", recognizer)
    read.correct("1", "l2", read["1"].lines[1].text)
    read.correct("1", "l3", read["1"].lines[2].text + "s")
    expected = [(line.text, line.author) for line in read["1"].lines]
    assert [author is Author.PERSON for _, author in expected] == [False, True, True, False]
    read.segment("scans")
    read.align("read", recognizer)
    for folder in ("page", "alto"):
        (copy := htrkit.Collection(folder)).align("read", recognizer, format=folder)
        assert [(line.text, line.author) for line in copy["1"].lines] == expected
        assert all(word.confidence for word in copy["1"].lines[0].words)


def test_the_check_list_goes_by_the_share_of_errors_and_not_by_length():
    def line(confidence, words):
        return htrkit.Line("l", words=(htrkit.Word("word", (), confidence),) * words)

    shares = [reading.share_right(line(*case)) for case in ((0.001, 2), (0.02, 30), (0.2, 12))]
    assert 0.1 < shares[0] < shares[1] < shares[2] < 0.9


def test_an_edited_file_is_copied_before_it_is_written_again(read, recognizer, other):
    read.transcribe("scans", recognizer)
    with edited("read/1.xml") as root:
        line_in(root, "l1").find("{*}Word").set("comments", "a name?")
    for each in (other, recognizer):
        read.transcribe("scans", each)
    (copy,) = Path("read").glob(".htrkit/replaced/*/*")
    assert "a name?" in copy.read_text()


def test_pages_of_one_alto_file_keep_their_corrections_in_a_file_each(read, recognizer):
    pages = [read_page(Path(f"marked/{n}.xml")) for n in (1, 2)]
    first, second = (Image.open(f"marked/{n}.jpg") for n in (1, 2))
    first.save("book.tif", save_all=True, append_images=[second])
    book, more = (etree.fromstring(new_xml(page, "alto", 0)) for page in pages)
    book.find("{*}Layout").append(more.find(".//{*}Page"))
    book.find(".//{*}fileName").text = "book.tif"
    Path("book.xml").write_bytes(etree.tostring(book))
    for kind in ("page", "alto"):
        read.transcribe("book.xml", recognizer, format=kind)
    edit_line("read/book_p2.xml", read["book_p2"].lines[0].id, "typed")
    Path("read/book.xml").unlink()
    for kind in ("txt", "page"):
        done = read.transcribe("book.xml", recognizer, format=kind).figures
        assert (done["lines"], done["kept"]) == (7, 1)
    assert "\ftyped\n" in Path("read/book.txt").read_text()
    assert read["book_p2"].lines[0].text == "typed" and len(read["book"].lines) == 4
