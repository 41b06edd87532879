import pytest

from htrkit.core.errors import HtrError
from htrkit.formats.lexicon import read_lexicon


def test_spellings_gather_under_their_word(tmp_path):
    path = tmp_path / "lexicon.txt"
    path.write_bytes("\ufeffsea s e a\r\n\n# #\nsea\ts e\nsea s e a\n\xa0 \xa0\n".encode())
    expected = {"sea": [("s", "e", "a"), ("s", "e")], "#": [("#",)], "\xa0": [("\xa0",)]}
    assert read_lexicon(path) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"a a\nsea\n", ":2: 'sea' has no spelling"), (b"\n", "no words"), (b"\xff a", "not UTF-8")],
)
def test_faults_are_named(tmp_path, content, message):
    path = tmp_path / "lexicon.txt"
    path.write_bytes(content)
    with pytest.raises(HtrError, match=message):
        read_lexicon(path)
