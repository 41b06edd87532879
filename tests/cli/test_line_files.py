"""Whose text htr-extract-lines hands on, and its jobs in other processes."""

import pickle

from helpers import htr
from PIL import Image

from htrkit.core.page import Author, Line, Origin, Page, Region, rectangle
from htrkit.formats.documents import new_xml
from htrkit.synth.folder import PageDrawer
from htrkit.synth.hands import default_fonts


def test_only_peoples_lines_become_transcripts(tmp_path):
    origins = None, Origin(Author.MODEL, "1234"), Origin(Author.UNKNOWN), Origin(Author.PERSON)
    lines = tuple(
        Line(f"l{n}", rectangle(5, 40 * n, 190, 40 * n + 35), text=f"text {n}", origin=origin)
        for n, origin in enumerate(origins)
    )
    page = Page("p", "p.png", (200, 160), (Region("r", (), lines),))
    (tmp_path / "p.xml").write_bytes(new_xml(page, "page", 0))
    Image.effect_noise((200, 160), 80).save(tmp_path / "p.png")
    said = htr("extract-lines", "p.xml", "--out", "L", "--transcripts", "t", cwd=tmp_path).stderr
    assert (tmp_path / "t").read_text() == "p.l0 text 0\np.l3 text 3\n"
    assert "leaves out 1 lines that a model read" in said and "1 lines that may be" in said
    assert len(list((tmp_path / "L").iterdir())) == 4


def test_a_pickled_drawer_draws_the_same_page(tmp_path):
    drawer = PageDrawer(tmp_path, default_fonts(), ["one", "two"], 1, 1.0, 0, overwrite=False)
    drawer(0)
    first = (tmp_path / "page0001.jpg").read_bytes()
    (tmp_path / "page0001.jpg").unlink()
    pickle.loads(pickle.dumps(drawer))(0)
    assert (tmp_path / "page0001.jpg").read_bytes() == first
