"""A page keeps its name, and with it its corrections."""

import shutil
from pathlib import Path

import pytest
from editing import edit_line, lines_in
from helpers import write
from PIL import Image

import htrkit


@pytest.fixture
def read(slips, recognizer):
    collection = htrkit.Collection("read", jobs=1)
    collection.transcribe("scans", recognizer)
    edit_line("read/1.xml", "l1", "typed")
    return collection


def add_box(name):
    """Other pages with the same file names."""
    Path(name).mkdir(parents=True)
    shutil.copy("marked/3.jpg", f"{name}/1.jpg")
    shutil.copy("marked/4.jpg", f"{name}/2.jpg")


def places(collection):
    assert lines_in(collection.folder / "1.xml")["l1"].text == "typed"
    return {page.name: page.image_name.removeprefix("../") for page in collection}


@pytest.mark.parametrize("forget", [None, ".htrkit/pages.json", ".htrkit"])
def test_the_folder_is_renamed_and_grows_at_once(forget, read, recognizer):
    shutil.copytree("scans/box1", "archive/z", copy_function=shutil.copy)
    shutil.rmtree("scans")
    add_box("archive/box1")
    if forget == ".htrkit":
        shutil.rmtree("read/.htrkit")
    elif forget:
        write(Path("read", forget), "{damaged")
    assert not read.transcribe("archive", recognizer).failures
    found = places(read)
    assert found.pop("1") == "archive/z/1.jpg" and found.pop("2") == "archive/z/2.jpg"
    assert found == {"box1_1": "archive/box1/1.jpg", "box1_2": "archive/box1/2.jpg"}
    assert read.transcribe("archive", recognizer).figures["skipped"] == 4


def test_boxes_that_are_read_one_at_a_time(read, recognizer):
    add_box("scans/box0")
    shutil.move("scans/box1", "unplugged")
    read.transcribe("scans/box0", recognizer)
    shutil.move("unplugged", "scans/box1")
    assert read.transcribe("scans", recognizer).figures["skipped"] == 3
    assert list(places(read)) == ["1", "2", "box0_1", "box0_2"]


def test_files_are_renamed_and_the_results_are_moved(read, recognizer):
    Path("scans/box1/2.jpg").rename("scans/box1/3.jpg")
    Path("scans/box1/1.jpg").rename("scans/box1/2.jpg")
    moved = htrkit.Collection(shutil.move("read", "scans/deeper"), jobs=1)
    moved.transcribe("scans", recognizer)
    assert places(moved) == {"1": "box1/2.jpg", "2": "box1/3.jpg"}


def test_a_copy_of_a_scan_is_a_page_of_its_own(read, recognizer):
    shutil.copytree("scans/box1", "scans/box0")
    read.transcribe("scans", recognizer)
    assert places(read)["1"] == "scans/box1/1.jpg" and len(read.names()) == 4


def test_a_finer_scan_keeps_the_corrections_and_another_page_does_not_get_them(read, recognizer):
    image = Image.open("marked/1.jpg")
    image.resize((image.width * 2, image.height * 2)).save("scans/box1/1.jpg")
    assert read.transcribe("scans", recognizer).figures["kept"] == 1
    Image.open("marked/5.jpg").resize(image.size).save("scans/box1/1.jpg")
    assert read.transcribe("scans", recognizer).figures["kept"] == 0
    assert list(places(read)) == ["1", "2", "box1_1"]


def test_a_scan_gains_a_layout(read, recognizer):
    shutil.copy("marked/2.xml", "scans/box1")
    read.transcribe("scans", recognizer)
    assert list(places(read)) == ["1", "2"]


def test_results_among_their_scans_follow_a_renamed_box(slips, recognizer):
    beside = htrkit.Collection("scans", jobs=1)
    beside.transcribe("scans", recognizer)
    edit_line("scans/1.xml", "l1", "typed")
    shutil.move("scans/box1", "scans/letters")
    assert not beside.transcribe("scans", recognizer).failures
    assert places(beside) == {"1": "letters/1.jpg", "2": "letters/2.jpg"}


def test_a_deleted_results_name_is_free_again(read, recognizer):
    Path("read/2.xml").unlink()
    add_box("others")
    read.transcribe("others", recognizer)
    assert places(read) == {
        "1": "scans/box1/1.jpg",
        "2": "others/2.jpg",
        "others_1": "others/1.jpg",
    }


def test_a_newer_list_is_refused_by_name(read, recognizer):
    write(Path("read/.htrkit/pages.json"), '{"version": 7}')
    with pytest.raises(htrkit.HtrError, match="pages.json: has page list format version 7"):
        read.transcribe("scans", recognizer)


def test_a_result_whose_scan_was_replaced_is_not_cut_from_the_new_one(read, recognizer):
    shutil.copy("marked/5.jpg", "scans/box1/1.jpg")
    read.transcribe("scans", recognizer)
    (failure,) = htrkit.run("extract-lines", "read", out="Lines", jobs=1).failures
    assert "1.xml: its image '1 (replaced)' is not" in failure
    shutil.copy("marked/1.jpg", "scans/box1/found again.jpg")
    read.transcribe("scans", recognizer)
    assert places(read)["1"] == "scans/box1/found again.jpg"


def test_a_scan_is_converted_after_a_run_in_place(read, recognizer):
    read.transcribe("read", recognizer)
    Image.open("scans/box1/1.jpg").save("scans/box1/1.tif")
    Path("scans/box1/1.jpg").unlink()
    read.transcribe("scans", recognizer)
    assert places(read) == {"1": "scans/box1/1.tif", "2": "scans/box1/2.jpg"}


def test_a_scan_and_its_result_are_renamed_together(read, recognizer):
    Path("scans/box1/1.jpg").rename("scans/box1/letter.jpg")
    Path("read/1.xml").rename("read/letter.xml")
    assert read.transcribe("scans", recognizer).figures["kept"] == 1
    assert read.names() == ["2", "letter"]


def test_a_result_with_no_fingerprint_stays_with_the_scan_that_is_still_there(read, recognizer):
    shutil.rmtree("read/.htrkit")
    Path("scans/box2").mkdir()
    Image.open("marked/1.jpg").save("scans/box2/1.jpg", quality=50)  # as like it as a form is
    read.transcribe("scans/box2", recognizer)
    assert places(read)["1"] == "scans/box1/1.jpg" and "box2_1" in read.names()


def test_two_layouts_of_one_scan_are_two_pages(slips, recognizer):
    shutil.copy("marked/1.xml", "marked/again.xml")
    for name in ("1", "again"):
        htrkit.Collection("read").transcribe(f"marked/{name}.xml", recognizer)
    assert htrkit.Collection("read").names() == ["1", "again"]


def test_a_book_is_finished_in_its_own_folder_and_keeps_its_names(slips, recognizer):
    first, *others = (Image.open(f"marked/{n}.jpg") for n in (1, 2, 3))
    Path("shelf").mkdir()
    first.save("shelf/doc.tif", save_all=True, append_images=others)
    shelf = htrkit.Collection("shelf", jobs=1)
    shelf.transcribe("shelf", recognizer)
    Path("shelf/doc_p2.xml").unlink()
    done = shelf.transcribe("shelf", recognizer).figures
    assert (done["pages"], done["skipped"]) == (3, 2)
    assert shelf.transcribe("shelf/doc.tif", recognizer).figures["skipped"] == 3
    assert [(page.name, page.frame) for page in shelf] == [("doc", 0), ("doc_p2", 1), ("doc_p3", 2)]


def test_an_ending_in_capitals_is_written_in_place(slips, recognizer):
    Path("marked/1.xml").rename("scans/box1/1.XML")
    box = htrkit.Collection("scans/box1", jobs=1)
    assert [box.transcribe("scans/box1", recognizer).figures["skipped"] for _ in "ab"] == [0, 2]
    assert sorted(path.name for path in box.folder.glob("?.[xX]*")) == ["1.XML", "2.xml"]
