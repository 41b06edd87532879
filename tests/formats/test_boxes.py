import pytest
from helpers import write
from hypothesis import given
from hypothesis import strategies as st

from htrkit.core.errors import HtrError
from htrkit.formats.boxes import BoxRow, boxes_table, read_boxes
from htrkit.formats.spreadsheets import csv_text

CLEAN = "image,x,y,width,height,text,Note\na b.png,1,2,30,40,é,n\n"


def read(folder, text):
    rows = read_boxes(write(folder / "b.csv", text))
    return [str(r) if isinstance(r, HtrError) else (r.image.name, r.box, r.others) for r in rows]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("30", "30,0"),
        "My words,,,\n,,,\n" + CLEAN.replace("\n", ",,\n\n,,,\n"),
        CLEAN.replace("image,x", '"Image", X').replace("a b", "scans\\a b").replace("40", " 40.2"),
    ],
)
def test_as_people_save_them(saved, tmp_path):
    assert read(tmp_path, saved) == [("a b.png", (1, 2, 30, 40), {"text": "é", "Note": "n"})]


def test_faults_are_named(tmp_path):
    bad = 'a.png,1,2,0,4\na.png,x,2,3,4\na.png,"1,200",2,3,4\n,1,2,3,4\na.png,1,2,3,4,t,n,more\n'
    good, *faults = read(tmp_path, CLEAN + bad)
    causes = (
        "3: its box, 0 x 4",
        "4: its x, 'x'",
        "5: its x, '1,200'",
        "6: it names no",
        "7: it has more",
    )
    assert all(cause in fault for cause, fault in zip(causes, faults, strict=True))
    with pytest.raises(HtrError, match="no column named 'height'"):
        read(tmp_path, CLEAN.replace("height", "h"))


@given(st.text("'=+-@1,;\"\n\r\t aé<"))
def test_text_reads_back_as_typed_and_is_never_a_formula(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "typed.csv"
    header, rows = boxes_table(
        [BoxRow(path.with_name("a.png"), 2, (1, 2, 3, 4), {"text": text})], path
    )
    cell = csv_text([[text, ""]]).removeprefix('"')
    assert cell[0] not in "=+-@" or (text.lstrip("+-") + "0").isdigit()
    (row,) = read_boxes(write(path, csv_text([header, *rows])))
    assert (row.others["text"], row.frame) == (text, 2)


@given(st.lists(st.sampled_from([*CLEAN.partition("\n"), *'",;\n\r\0x1-.', "1e999", "frame,"])))
def test_any_file_gives_rows_or_a_clear_error(tmp_path_factory, parts):
    try:
        rows = read(tmp_path_factory.getbasetemp(), "".join(parts))
    except HtrError as error:
        rows = [str(error)]
    assert all("b.csv" in row if isinstance(row, str) else min(row[1][2:]) > 0 for row in rows)
