"""The library under the word, hit-list and register commands, called in this process."""

import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import ROOT, rows_of, snapshot
from hypothesis import given
from hypothesis import strategies as st

import htrkit
from htrkit.core.box import Box
from htrkit.hitlists.labels import LabelFile
from htrkit.hitlists.session import Session
from htrkit.search.index import Index


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """The current folder, with what 0.3.0 wrote.

    The index has learnt filters, two pages of a TIFF file, a scan that was replaced and given a
    layout, and a box with a column of its own. The labels are from the labelling page.
    """
    monkeypatch.chdir(shutil.copytree(ROOT / "tests/stored/1/grown_index", tmp_path / "copy"))
    return tmp_path / "copy"


def assert_same_rows(path, expected, measured):
    """`measured` is a column whose last digits may depend on the processor."""
    found, wanted = (rows_of(each.read_text("utf-8")) for each in (path, expected))
    values = [[float(row.pop(measured)) for row in rows] for rows in (found, wanted)]
    assert np.allclose(sorted(values[0]), sorted(values[1]), atol=0.005)
    assert sorted(tuple(row.items()) for row in found) == sorted(tuple(r.items()) for r in wanted)


def test_a_released_index_and_its_labels_open_whole(stored):
    before = snapshot(stored)
    htrkit.spot("index", "labels.csv", top=2, out="new-hits.csv")
    assert_same_rows(stored / "new-hits.csv", stored / "hits.csv", "score")
    htrkit.run("hitlists", "index", labels="labels.csv", out="new-classes.csv")
    assert_same_rows(stored / "new-classes.csv", stored / "classes.csv", "distance")
    session = Session(Index(stored / "index"), stored / "labels.csv", 1)
    assert [text for _, text in session.labels.texts()] == ["to", '=1,"é"', "Ἀθῆναι", "two words"]
    assert session.labels.content() == before[stored / "labels.csv"]
    rejections = LabelFile(stored / "labels.rejected.csv", session.index, one_each=False)
    assert rejections.texts() == [(3, "to")]
    again = htrkit.index(["book.tif", "page.xml", "boxes.csv"], out="index")
    assert again.figures == {"words": 86, "pages": 3, "added": 0}
    assert before.items() <= snapshot(stored).items()


def test_an_index_follows_a_folder_that_gains_scans_of_the_same_names(stored):
    def add_box(name):
        (stored / "scans" / name).mkdir(parents=True)
        shutil.copy("page.jpg", f"scans/{name}/0001.jpg")
        return htrkit.index("scans", out="grown", features="index", jobs=1).figures

    first, second = add_box("box2"), add_box("box1")
    assert first["added"] > 20
    assert second == {"words": 2 * first["words"], "pages": 2, "added": first["added"]}
    hits = htrkit.spot("grown", "labels.csv", top=2, lines=0).figures["rows"]
    assert {hit["image"] for hit in hits if hit["query"] == 2} == {
        str(stored / f"scans/{name}/0001.jpg") for name in ("box1", "box2")
    }


def test_an_index_travels_as_its_folder_and_stays_as_it_was_opened(stored):
    index = Index(stored / "index")
    sent = pickle.dumps(index)
    assert len(sent) < 1000
    assert htrkit.index(shutil.copy("page.jpg", "more.jpg"), out="index").figures["added"]
    received = pickle.loads(sent)
    assert received.entries == index.entries and np.array_equal(received.vectors, index.vectors)


def test_results_are_the_same_in_a_program_that_cannot_fork(stored):
    def work(name, jobs):
        htrkit.index(["book.tif", "page.xml", "boxes.csv"], out=name, jobs=jobs)
        htrkit.run("label", name, labels="labels.csv", export=f"{name}-export", jobs=jobs)
        hits = htrkit.spot(name, "labels.csv", jobs=jobs).figures
        return hits, (stored / f"{name}-export/Transcripts.txt").read_bytes()

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(work, "threaded", 2).result() == work("plain", 1)


LABELLED = {"labels": "labels.csv", "out": "new"}


@pytest.mark.parametrize(
    ("name", "arguments", "flags", "message"),
    [
        ("spot", ["index", "labels.csv"], {"top": 0}, "--top must be at least 1, not 0"),
        ("spot", ["index", "labels.csv"], {"lines": -1}, "--lines must be at least 0, not -1"),
        ("eval-spotting", ["index", "labels.csv"], {"top": 0}, "--top must be at least 1, not 0"),
        ("learn-features", ["page.jpg"], {"out": "f", "pages": 0}, "--pages must be at least 1"),
        ("cluster", ["index"], {"neighbours": 201}, "--neighbours must be from 1 to 200, not 201"),
        ("cluster", ["index"], {"likeness": 1}, "--likeness must be at least 0 and less than 1"),
        ("cluster", ["index"], {"conductance": float("nan")}, "--conductance must be"),
        ("label", ["index"], {"labels": "labels.csv", "port": -1}, "--port must be from 0 to"),
        ("rater train", ["index"], LABELLED | {"folds": 1}, "--folds must be at least 2, not 1"),
        ("rater train", ["index"], LABELLED | {"mosaics": 2}, "--mosaics must be from 3 to 1000"),
        ("rater train", ["index"], LABELLED | {"batch_size": 0}, "--batch_size must be at least 1"),
        ("sampler next", ["index"], {"count": 0}, "--count must be at least 1, not 0"),
        ("sampler fit", ["index"], LABELLED | {"steps": 0}, "--steps must be at least 1, not 0"),
        ("sampler experiment", ["index"], LABELLED | {"starts": 0}, "--starts must be at least 1"),
        ("sampler experiment", ["index"], LABELLED | {"fit_share": 1}, "--fit_share must be more"),
        ("census cells", ["page.jpg"], {"columns": "a,_,_,a"}, "--columns has 'a' twice"),
        ("census cells", ["page.jpg"], {"header_rows": -1}, "--header_rows must be at least 0"),
        ("census cells", ["page.jpg"], {"columns": "a,b", "rows_from": "c"}, "--rows_from must be"),
        ("census evaluate", ["c.csv"], {"out": "o", "folds": 1}, "--folds must be at least 2"),
    ],
)  # fmt: skip
def test_an_error_starts_with_the_flag_that_is_wrong(name, arguments, flags, message, stored):
    before = snapshot(stored)
    with pytest.raises(htrkit.HtrError) as raised:
        htrkit.run(name, *arguments, **flags)
    assert str(raised.value).startswith(message) and snapshot(stored) == before


@given(*[st.floats(-1e4, 1e4)] * 2, *[st.floats(0, 1e4)] * 2)
def test_a_box_between_edges_has_area_and_is_within_a_pixel_of_them(left, top, width, height):
    box = Box.between(left, top, left + width, top + height)
    assert all(isinstance(value, int) for value in box) and box.width > 0 and box.height > 0
    assert np.allclose(box, (left, top, width, height), rtol=0, atol=1)
