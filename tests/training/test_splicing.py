import numpy as np

from htrkit.core.text import spell, unspell
from htrkit.training.presets import PRESETS
from htrkit.training.splicing import Splicer, find_cuts
from htrkit.training.store import LineStore, Sample

SPEC = PRESETS["quick"].spec(("<ctc>", "<space>", "a", "b", "c"))
SHADES = {"a": 0, "b": 40, "c": 80, " ": 255}


def drawn(text):
    """Each character is a bar of its own shade, 12 pixels wide, with a spike in its middle."""
    image = np.repeat([[SHADES[c] for c in text]] * 32, 12, axis=1).astype(np.uint8)
    logits = np.full((3 * len(text), 5), -9, np.float32)
    logits[:, 0] = -3
    logits[1::3][np.arange(len(text)), [SPEC.labels[s] for s in spell(text)]] = 0
    return Sample(text, spell(text), image), logits


def test_a_spliced_line_shows_its_text(tmp_path):
    store, cuts = LineStore(tmp_path / "lines"), {}
    for text in ("ab c bca", "cab", "b ac cb a"):
        sample, logits = drawn(text)
        store.extend([(sample, sample.image.shape)])
        cuts[text] = find_cuts(sample.ink(SPEC), logits, sample.symbols, SPEC)
    splicer, rng, texts = Splicer.of(store, SPEC, cuts), np.random.default_rng(0), set()
    letters = {255 - shade: letter for letter, shade in SHADES.items()}
    for _ in range(30):
        ink, symbols = splicer.line((32, 200), rng)
        seen = "".join(letters[value] for value in ink[0, :, 0] if value)
        assert seen == "".join(12 * c for c in unspell(symbols).replace(" ", ""))
        assert 176 <= ink.shape[1] <= 224
        texts.add(unspell(symbols))
    assert len(texts) > 25
    assert Splicer.of(store, SPEC, {"cab": [0, 0.5, 1]}) is None  # cuts of another transcript
