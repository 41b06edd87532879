import gzip
import random
from contextlib import suppress

import numpy as np
import pytest

from htrkit.core.errors import HtrError
from htrkit.decoding.kneser_ney import estimate
from htrkit.formats.arpa import read_arpa, write_arpa

MODEL = b"""\\data\\
ngram 1=3
ngram 2=2

\\1-grams:
-inf\t<s>\t-0.5
-0.25\t</s>
-0.5\t1\t0.125

\\2-grams:
-0.75\t<s> 1
-1\t1 1

\\end\\
"""


def read(tmp_path, content, name="lm.arpa"):
    (tmp_path / name).write_bytes(content)
    return read_arpa(tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        MODEL,
        MODEL.replace(b"\t", b"  "),
        b"\xef\xbb\xbf" + MODEL.replace(b"\n", b"\r\n"),
        b"Made by some tool\n\n" + MODEL.replace(b"=", b" = "),
        MODEL.replace(b"\n\n", b"\n").strip(),
    ],
)
def test_dialects_read_alike(tmp_path, content):
    ngrams = read(tmp_path, content)
    assert ngrams.vocabulary == ("<s>", "</s>", "1")
    assert [[column.tolist() for column in grams] for grams in ngrams.orders] == [
        [[[0], [1], [2]], [-99, -0.25, -0.5], [-0.5, 0, 0.125]],
        [[[0, 2], [2, 2]], [-0.75, -1], [0, 0]],
    ]


def test_a_section_may_be_empty(tmp_path):
    content = MODEL.replace(b"2=2", b"2=2\nngram 3=0").replace(b"\\end", b"\\3-grams:\n\\end")
    assert read(tmp_path, content).orders[2].tokens.shape == (0, 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"\\data\\", b"mmap lm\0", ":1: not an ARPA file"),
        (b"ngram 2=2", b"ngram 3=2", ":3: expected 'ngram 2=COUNT'"),
        (b"2=2", b"2=99999999999", ":14: the header promises 99999999999 2-grams"),
        (b"\\2-grams:", b"\\3-grams:", ":10: expected \\2-grams:"),
        (b"\\end\\\n", b"", ":13: the file ends before \\end\\"),
        (b"-0.25", b"much", ":7: a 1-gram has a bad number"),
        (b"-0.25", b"nan", ":7: a log10 probability"),
        (b"-0.25", b"0.25", ":7: a log10 probability"),
        (b"0.125", b"1e99", ":8: a back-off"),
        (b"</s>", b"\xe9", ":7: not UTF-8"),
        (b"</s>", b"<s>", ":7: this n-gram is listed twice"),
        (b"\t1 1", b"\t<s> 1", ":12: this n-gram is listed twice"),
        (b"\t1 1", b"\t1 x", ":12: 'x' is not among the 1-grams"),
        (b"\t1 1", b"\t1", ":12: expected a number, 2 token"),
    ],
)
def test_faults_name_their_line(tmp_path, old, new, message):
    with pytest.raises(HtrError) as caught:
        read(tmp_path, MODEL.replace(old, new))
    assert f"lm.arpa{message}" in str(caught.value)


def test_missing_and_damaged_files(tmp_path):
    with pytest.raises(HtrError, match="No such file"):
        read_arpa(tmp_path / "absent.arpa.gz")
    packed = gzip.compress(MODEL)
    for content in MODEL, packed[:40], packed[:-8] + bytes(8):
        with pytest.raises(HtrError, match="damaged gzip"):
            read(tmp_path, content, "lm.arpa.gz")


@pytest.mark.parametrize(("name", "model"), [("lm.arpa", MODEL), ("lm.gz", gzip.compress(MODEL))])
def test_random_damage_raises_nothing_else(tmp_path, name, model):
    rng = random.Random(0)
    for _ in range(300):
        at = rng.randrange(len(model))
        content = model[:at] + rng.randbytes(rng.randrange(2)) + model[at + rng.randrange(9) :]
        with suppress(HtrError):
            read(tmp_path, content, name)


@pytest.mark.parametrize("suffix", [".arpa", ".arpa.gz"])
def test_round_trip_and_same_bytes(tmp_path, suffix):
    ngrams = estimate(["abé\xa0%s", "ab\u2028\x85", "\\1"], 3)
    first, second = tmp_path / f"first{suffix}", tmp_path / f"second{suffix}"
    write_arpa(first, ngrams)
    again = read_arpa(first)
    write_arpa(second, again)
    assert first.read_bytes() == second.read_bytes()
    assert again.vocabulary == ngrams.vocabulary
    for ours, theirs in zip(ngrams.orders, again.orders, strict=True):
        for a, b in zip(ours, theirs, strict=True):
            np.testing.assert_allclose(a, b, atol=1e-6)


def test_a_token_with_a_space_is_refused(tmp_path):
    with pytest.raises(HtrError, match="white space"):
        write_arpa(tmp_path / "lm.arpa", estimate(["a b"], 2))
    assert not list(tmp_path.iterdir())
