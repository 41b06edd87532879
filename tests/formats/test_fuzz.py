"""Whatever a file holds, reading it gives a result or a clear error."""

import json
import re
import shutil
from contextlib import suppress
from dataclasses import replace
from types import GeneratorType

import numpy as np
import pytest
from helpers import ROOT, page_xml, text_line, write
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import htrkit
from htrkit.core.errors import Failures, HtrError
from htrkit.core.line_settings import LineSettings
from htrkit.core.page import Author, Origin
from htrkit.formats import tables
from htrkit.formats.corpus import read_corpus
from htrkit.formats.documents import Source, new_xml, read_document, updated_xml
from htrkit.formats.lexicon import read_lexicon
from htrkit.formats.page_tables import table_cells
from htrkit.imaging.baselines import given_traces
from htrkit.imaging.lines import cut_page
from htrkit.imaging.scans import PageImage

STORED = ROOT / "tests/stored/1"
PIECES = [
    *(b"<ctc> 0\n", b"<space>", b"a", b"1", b"0", b"#", b" ", b"\t", b"\n", b"\r", b"\0", b"\xff"),
    *(
        b"\xef\xbb\xbf",
        b" [(",
        b"'w', 1, 2, 3, 4",
        b")]",
        b"1e999",
        b"9" * 5000,
        b"id,text\n",
        b",",
        b'"',
        "٣ש".encode(),
    ),
]
NUMBERS = ["0", "-1", "7", "60.5", "199", "1e6", "-9999999", "1e99", "nan", "inf", "", "x", "٣"]
VALUES = [None, True, -1, 0, 1, 0.5, 99, 10**12, 1e308, float("nan"), "", "x", [], [[]], [0], {}]
number = st.sampled_from(NUMBERS) | st.integers(0, 200).map(str)
coordinates = st.lists(st.tuples(number, number).map(",".join), max_size=5).map(" ".join)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    own = shutil.copytree(STORED, tmp_path_factory.mktemp("fuzz") / "copy")
    Image.fromarray(np.random.default_rng(0).integers(256, size=(100, 200), dtype="u1")).save(
        own / "p.png"
    )
    return own


def corpus(path):
    return read_corpus([path], Failures())


@pytest.mark.parametrize(
    "reader",
    [tables.read_list, tables.read_table, tables.read_symbols, tables.read_segmentation]
    + [read_lexicon, corpus],
)
@given(pieces=st.lists(st.sampled_from(PIECES) | st.binary(max_size=3), max_size=20))
def test_text_files(reader, pieces, folder):
    (path := folder / "fuzzed.txt").write_bytes(b"".join(pieces))
    try:
        result = reader(path)
        errors = [x for x in result if isinstance(x, HtrError)] * isinstance(result, GeneratorType)
    except HtrError as error:
        errors = [error]
    assert all(str(error).startswith(str(path)) for error in errors)


def test_a_row_of_many_brackets_is_refused_in_one_pass(tmp_path):
    """A search that started again at each bracket would take hours."""
    (error,) = tables.read_segmentation(write(tmp_path / "s", "a" + " [(" * 1_000_000))
    assert "s:1: expected an id" in str(error)


@settings(max_examples=150)
@given(coordinates, coordinates, st.tuples(number, number), st.booleans())
def test_coordinates(folder, outline, baseline, size, as_alto):
    inside = f'<Baseline points="{baseline}"/><Word id="w"><Coords points="{baseline}"/></Word>'
    lines = text_line("a", outline, inside=inside) + text_line("b")
    size = size if "0" in size[0] else (200, 100)
    text = page_xml(lines, size=size)
    if as_alto:
        box = 'HPOS="{0}" VPOS="{1}" WIDTH="{1}" HEIGHT="{0}"'.format(*size)
        text = (
            '<alto><Layout><Page WIDTH="{}" HEIGHT="{}"><TextBlock>'.format(*size)
            + f'<TextLine {box} BASELINE="{baseline}"><Shape><Polygon POINTS="{outline}"/></Shape>'
            + f'<String CONTENT="a" {box}/></TextLine></TextBlock></Page></Layout></alto>'
        )
    document = read_document(Source(path := write(folder / "p.xml", text), "p"), words=True)
    (page,), image = document.pages, PageImage(folder / "p.png")
    assert page.lines and not list(table_cells(path))
    given_traces(page.lines)
    read = page.map_lines(lambda line: replace(line, origin=Origin(Author.MODEL, "", 1.0)))
    written = [new_xml(read, kind, 0) for kind in ("page", "alto")]
    assert not re.search(rb'[" ,](nan|inf|-\d)', b"".join(written))
    updated_xml(document, [read])
    with suppress(HtrError):  # the size may not fit the image
        assert len(cut_page(image, page, LineSettings(), "L", path)[1]) == len(page.lines)


def places(value, path=()):
    yield path
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in list(keys)[:20]:
        yield from places(value[key], (*path, key))


def damaged(data, path):
    """Put one odd value into the JSON of a stored file's copy."""
    content = holder = json.loads((STORED / path).read_bytes())
    *way, last = data.draw(st.sampled_from(list(places(content))[1:]))
    for key in way:
        holder = holder[key]
    holder[last] = data.draw(st.sampled_from(VALUES))
    return json.dumps(content) + "\n"


@settings(max_examples=200)
@given(st.data())
def test_a_models_description(folder, data):
    write(folder / "experiment/model.json", damaged(data, "experiment/model.json"))
    write(page := folder / "p.xml", page_xml(text_line("a")))
    with suppress(HtrError):
        done = htrkit.transcribe(page, model=folder, out=folder / "read", overwrite=True)
        assert done.failures or done.figures["lines"] == 1


@given(st.data())
def test_an_indexs_journal(folder, data):
    write(folder / "words/index/pages.jsonl", damaged(data, "words/index/pages.jsonl"))
    with suppress(HtrError):
        assert htrkit.spot(folder / "words/index", folder / "words/labels.csv").figures["rows"]
