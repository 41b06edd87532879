import pytest
from helpers import write
from hypothesis import given
from hypothesis import strategies as st

from htrkit.core.errors import HtrError
from htrkit.formats.tables import read_segmentation, read_symbols, read_table


def test_a_table_as_people_save_it(tmp_path):
    path = write(tmp_path / "t", "\ufeff# Format\r\n\r\na\tx  # y\r\nb\r\n")
    assert read_table(path) == {"a": ["x", "#", "y"], "b": []}


@pytest.mark.parametrize(
    "text",
    [
        'ID,Text\r\np 1.a,"so, ""we"" say"\r\n,\r\nb,\r\n',
        'Letters, 1858;\n\ntext;id\n"so,\n""we"" say";p_1.a\n;b\n',
        'id\ttext\np_1.a\t"so, ""we"" say"\nb\n',
        'p_1.a\u00a0so, "we" say\nb',
    ],
)
def test_a_table_as_a_spreadsheet_saves_it(text, tmp_path):
    assert read_table(write(tmp_path / "t.csv", text)) == {"p_1.a": ["so,", '"we"', "say"], "b": []}


def test_csv_with_no_header_is_not_taken_for_a_table(tmp_path):
    with pytest.raises(HtrError, match="t.csv: has no column named 'id' or 'text'"):
        read_table(write(tmp_path / "t.csv", "a,so we say\n"))


def test_a_comment_is_not_the_symbol_hash(tmp_path):
    path = write(tmp_path / "s", "\ufeff# Symbol ID\r\n<ctc>\t0\r\n\r\n# 2\r\n\u00a0 1\r\n")
    assert read_symbols(path) == ("<ctc>", "\u00a0", "#")


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (read_table, "a x\na y\n", "f:2: duplicate id 'a'"),
        (read_table, "id,text\n\na,x\na,y\n", "f:4: duplicate id 'a'"),
        (read_symbols, "a 0\n", "index 0 is not <ctc>"),
        (read_symbols, "<ctc> 0\na 2\n", "no symbol has index 1"),
        (read_symbols, "<ctc> 0\na 1\na 2\n", "f:3: 'a' or its index 2 is used twice"),
        (read_symbols, "<ctc> 0\na\n", "f:2: expected `symbol index`"),
    ],
)
def test_faults_are_named(reader, text, message, tmp_path):
    with pytest.raises(HtrError, match=message):
        reader(write(tmp_path / "f", text))


@given(st.lists(st.tuples(st.text(max_size=5), *[st.integers(1, 99)] * 4), max_size=3))
def test_segmentation_rows_come_back(tmp_path_factory, boxes):
    rows = f"a {boxes}\nb 0.50 {boxes}\nc ['0.10'] {boxes}\nd [(]\n"
    *good, bad = read_segmentation(write(tmp_path_factory.getbasetemp() / "seg", rows))
    assert good == [(key, boxes) for key in "abc"] and "seg:4" in str(bad)
