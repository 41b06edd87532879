import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from helpers import ROOT, write
from PIL import Image, ImageDraw, ImageFont

from htrkit.core.errors import HtrError
from htrkit.runtime.models import load_model
from htrkit.synth.hands import default_fonts
from htrkit.training.store import frames_needed
from scripts.ready_made.cut import cut, development_folder
from scripts.ready_made.design import Design
from scripts.ready_made.draw import Batch, drawn_lines
from scripts.ready_made.mix import ShownLines, line_weights, split, stored_lines
from scripts.ready_made.pretrain import begin, train
from scripts.ready_made.score import fitted_to_page
from scripts.ready_made.shards import STORED, CutLine, Shard, read_shards, write_shard
from scripts.ready_made.splice import Aligned, Donor, lag_of, letter_cuts, spliced_lines

ALTO = """<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Layout>
<Page WIDTH="{}" HEIGHT="{}"><PrintSpace><TextBlock ID="b">
<TextLine ID="a" HPOS="20" VPOS="20" WIDTH="200" HEIGHT="44"><String CONTENT="Waſſer¬"/></TextLine>
<TextLine ID="c" HPOS="20" VPOS="90" WIDTH="200" HEIGHT="44"><String CONTENT="au [?]"/></TextLine>
</TextBlock></PrintSpace></Page></Layout></alto>"""
GREYS = {"a": 0, "b": 80, "c": 160, " ": 255}
TINY = Design(
    lines=48, legs=3, height=16, maps=(4, 4, 4), width=16, mixers=1, batch=8, mix={"words": 1}
)


def step(*words):
    command = [sys.executable, "-m", "scripts.ready_made", *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def git(folder, *words):
    command = ["git", "-C", folder, "-c", "user.name=a", "-c", "user.email=a@b.c", *words]
    return subprocess.check_output(command, text=True).strip()


def shard(folder, name, group, manuscripts):
    """`manuscripts` gives the texts of each."""
    rng = np.random.default_rng(0)
    lines = [
        CutLine(text, key, key, rng.integers(256, size=(48, 20 * len(text)), dtype=np.uint8))
        for key, texts in manuscripts.items()
        for text in texts
    ]
    write_shard(folder / f"{name}.json", group, STORED, lines)
    return Shard.read(folder / f"{name}.json")


def test_sources_are_cut_at_their_commit_once_and_test_sources_never(tmp_path):
    clone = tmp_path / "clones/some+one"
    write(clone / "ms/right.xml", ALTO.format(300, 160))
    write(clone / "ms/twice.xml", ALTO.format(600, 320))
    write(clone / "ms/line.txt", "M^me Wasser\n")
    page = Image.new("L", (300, 160), 255)
    ImageDraw.Draw(page).text((30, 24), "Wasser-", 0, ImageFont.load_default(30))
    page.save(clone / "ms/page.png")
    page.crop((20, 20, 220, 64)).save(clone / "ms/line.png")
    git(clone, "init", "--quiet")
    git(clone, "add", ".")
    git(clone, "commit", "--quiet", "--message", "pages")
    commit = git(clone, "rev-parse", "HEAD")
    git(clone, "rm", "-r", "--quiet", "ms")
    git(clone, "commit", "--quiet", "--message", "gone")
    rows = ["repo\tcommit\tuse\tkind\tlanguage", f"some/one\t{commit}\ttrain\tcursive\tdeu"]
    write(tmp_path / "sources.tsv", "\n".join([*rows, "not/cloned\t0\ttest\tcursive\tdeu"]))
    files = ["line.txt\tms/line.png\t-", "right.xml\tms/page.png\tok"]
    files.append("twice.xml\tms/page.png\twrong page size")
    rows = ["repo\ttext\timage\tsize", *(f"some/one\tms/{file}" for file in files)]
    write(tmp_path / "files.tsv", "\n".join(rows))

    assert "3 lines" in step("cut", tmp_path / "clones", tmp_path, tmp_path / "store").stdout
    (made,) = read_shards(tmp_path / "store/train")
    assert [entry.text for entry in made.entries] == ["Mme Wasser", "Wasser-", "Wasser-"]
    _, right, twice = map(made.image, made.entries)
    assert made.group == "other cursive" and right.min() < 50 and np.array_equal(right, twice)
    cut(tmp_path / "no clones", tmp_path, tmp_path / "store")  # nothing is left to do
    with pytest.raises(HtrError, match="no clone of some/one"):
        cut(tmp_path / "no clones", tmp_path, tmp_path / "other store")


def test_validation_is_on_whole_manuscripts_that_no_other_source_has(tmp_path):
    manuscripts = {f"m{n}": [f"the first line of number {n}", f"end {n}"] for n in range(50)}
    many = shard(tmp_path, "many", "words", manuscripts)
    lines, valid = split([many])
    held = {line.entry.manuscript for line in valid}
    assert len(valid) == 4 and not held & {line.entry.manuscript for line in lines}
    twin = shard(tmp_path, "twin", "words", {"copy": [valid[0].entry.text.upper()]})
    assert [line.entry for line in split([many, twin])[1]] == [line.entry for line in valid[1:]]


def test_each_group_gets_its_share_whatever_its_size(tmp_path):
    large = shard(tmp_path, "large", "medieval", {"a": ["ab"] * 30})
    small = shard(tmp_path, "small", "register", {"b": ["cd"] * 2})
    lines, _ = split([large, small])
    assert line_weights(lines, {"medieval": 1, "register": 3})[30:].sum() == pytest.approx(0.75)
    with pytest.raises(HtrError, match="no lines of 'drawn'"):
        line_weights(lines, {"medieval": 1, "drawn": 1})


@pytest.mark.parametrize("deslant", [True, False])
def test_distorted_lines_have_their_planned_size_and_room_for_their_text(deslant, tmp_path):
    lines = stored_lines(shard(tmp_path, "s", "words", {"m": ["a", "ll", "all too narrow"]})) * 40
    design = replace(TINY, pitch=6, wear=1, deslant=deslant, even_widths=deslant, width_range=2)
    shown = ShownLines(lines, design, usual=20, seed=1)
    for sample, width in zip(shown, shown.widths(design.spec()), strict=True):
        assert sample.image.shape == (16, width)
        assert design.spec().architecture.output(width) >= frames_needed(sample.symbols)
    assert np.array_equal(shown[2].image, shown[2].image)
    assert not np.array_equal(shown[2].image, shown[5].image)


def test_drawn_lines_hold_only_what_their_font_can_draw():
    words = ["ꝑꝑ", "letter", "paper", "of"] * 5
    lines = list(drawn_lines(words, default_fonts(), Batch("eng", "round", 18)))
    assert len(lines) == 18
    numbers = drawn_lines(["ꝑꝑ"] * 20, default_fonts(), Batch("eng", "round", 90))
    assert len(list(numbers)) < 45  # and some pages have nothing at all to draw
    for line in lines:
        assert "ꝑ" not in line.text and len(line.image) == 48 and line.image.min() < 100


def test_a_run_that_is_stopped_ends_as_one_that_is_not_and_can_start_another(tmp_path):
    store, texts = tmp_path / "store", {f"m{n}": [f"ab {n}"] for n in range(30)}
    shard(store / "train", "words", "words", texts)
    shard(development_folder(store, TINY.spec().lines), "letters", "development", {"m": ["ab"]})
    whole, parts, warm = (tmp_path / name for name in ("whole", "parts", "warm"))
    begin(whole, TINY)
    train(whole, store, jobs=1)
    begin(parts, TINY)
    train(parts, store, minutes=1e-9, jobs=1)
    after_one_leg = load_model(parts / "model").weights
    train(parts, store, jobs=2)

    model = load_model(whole / "model")
    for name, values in load_model(parts / "model").weights.items():
        assert np.array_equal(values, model.weights[name])
    assert not np.array_equal(after_one_leg["linear.weight"], model.weights["linear.weight"])
    rows = [json.loads(row) for row in (parts / "log.jsonl").read_text().splitlines()]
    assert [row["leg"] for row in rows] == [1, 2, 3] and "letters" in rows[-1]

    begin(warm, replace(TINY, legs=1, lines=8, rate=0, seed=5), start=whole / "model")
    train(warm, store, jobs=1)
    kept = load_model(warm / "model").weights["project.weight"]
    assert np.array_equal(kept, model.weights["project.weight"])
    with pytest.raises(HtrError, match="holds a run already"):
        begin(warm, TINY)


def barred(text):
    """A line whose letters are bars 20 pixels apart, each in a grey of its own."""
    image = np.full((48, 20 * len(text)), 255, np.uint8)
    for place, character in enumerate(text):
        image[:, 20 * place + 4 : 20 * place + 16] = GREYS[character]
    return image


def test_spliced_lines_show_their_text(tmp_path):
    texts = ["cab ba abc ac cb"] * 20
    write_shard(tmp_path / "s.json", "", STORED, [CutLine(t, "p", "m", barred(t)) for t in texts])
    lines = stored_lines(Shard.read(tmp_path / "s.json"))
    middles = 20.0 * np.arange(len(texts[0])) + 10
    cuts = letter_cuts(barred(texts[0]), middles + 3)
    assert np.abs(cuts - 20 * np.arange(len(cuts))).max() <= 4

    donors = [Donor(line, cuts) for line in lines]
    made = list(spliced_lines(donors, ["bb", "cca", "abab", "zz"] * 5, 24, seed=0))
    assert len(made) > 20
    for line in made:
        row = line.image[24]
        bars = np.split(row, np.flatnonzero(np.diff(row < 220)) + 1)[1::2]
        read = "".join("abc"[round(np.median(bar) / 80)] for bar in bars)
        assert read == line.text.replace(" ", "")


def test_the_models_lag_is_found_from_the_spaces(tmp_path):
    paper_at_50 = np.tile(255 - 5 * np.abs(np.arange(100) - 50), (48, 1)).astype(np.uint8)
    write_shard(tmp_path / "s.json", "", STORED, [CutLine("ab ba", "p", "m", paper_at_50)])
    (line,) = stored_lines(Shard.read(tmp_path / "s.json"))
    assert lag_of([Aligned(line, 20.0 * np.arange(5) + 16)]) == pytest.approx(0.3, abs=0.06)


def test_a_page_is_scaled_by_the_characters_of_a_first_reading():
    spec = TINY.spec()

    def ten_characters(lines):
        return [np.eye(len(spec.symbols))[[40, 41] * 5] for _ in lines]

    narrow, wide = ([np.zeros((16, width), np.uint8)] * 3 for width in (55, 110))
    assert fitted_to_page(narrow, ten_characters, spec, 10).stretch == pytest.approx(2)
    assert fitted_to_page(wide, ten_characters, spec, 10).stretch == pytest.approx(1)
