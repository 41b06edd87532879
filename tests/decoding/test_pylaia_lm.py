"""The `pylaia` mode against the text that PyLaia printed."""

import struct
from pathlib import Path

import numpy as np
import pytest

from htrkit.decoding.beam import BeamSearch
from htrkit.formats.arpa import read_arpa
from htrkit.formats.lexicon import read_lexicon

GOLDEN = Path(__file__).parents[3] / "shared" / "pylaia" / "golden"
pytestmark = pytest.mark.skipif(not GOLDEN.is_dir(), reason="PyLaia's golden files are absent")


def matrices(path):
    rest = path.read_bytes()
    while rest:
        key, rest = rest.split(b" \0BFM ", 1)
        frames, classes = struct.unpack_from("<xixi", rest)
        yield key.decode(), np.frombuffer(rest, "<f4", frames * classes, 10).reshape(frames, -1)
        rest = rest[10 + 4 * frames * classes :]


@pytest.mark.parametrize("name", "abc")
def test_text_and_confidence_are_pylaias(name):
    symbols = (GOLDEN / "lm/tokens.txt").read_text("utf-8").split()
    ngrams = read_arpa(GOLDEN / "lm/language_model.arpa")
    lexicon = read_lexicon(GOLDEN / "lm/lexicon.txt")
    search = BeamSearch(ngrams, symbols, 1.5, lexicon=lexicon, pylaia=True)
    lines = []
    for key, log_probs in matrices(GOLDEN / name / "expected/matrix.ark"):
        [best] = search.search(log_probs)
        text = "".join(symbols[label] for label in best.labels).replace("<space>", " ").strip()
        lines.append(f"{key} {np.exp(best.score / (2.5 * len(log_probs))):.2f} {text}")
    assert lines == (GOLDEN / name / "expected/lm.txt").read_text("utf-8").splitlines()
