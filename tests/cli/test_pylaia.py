"""PyLaia's own models must give PyLaia's own output."""

import shutil
import struct

import numpy as np
import pytest
from helpers import GOLDEN, figures, htr, needs_shared, page_xml, snapshot, text_line, write
from PIL import Image

from htrkit.runtime.models import load_model

pytestmark = needs_shared
TEXT = ["--decode.join_string", "", "--decode.convert_spaces", "true"]
MODES = {
    "plain": [],
    "text": TEXT,
    "seg_char": ["--decode.segmentation", "char"],
    "seg_word": ["--decode.segmentation", "word"],
    "conf_line": [*TEXT, "--decode.print_line_confidence_scores", "True"],
    "conf_word": [*TEXT, "--decode.print_word_confidence_scores", "True"],
}
LM = [
    *("--decode.use_language_model", "true", "--decode.language_model_weight", "1.5"),
    *("--decode.language_model_path", GOLDEN / "lm/language_model.arpa"),
    *("--decode.tokens_path", GOLDEN / "lm/tokens.txt"),
    *("--decode.lexicon_path", GOLDEN / "lm/lexicon.txt"),
]


def where(folder):
    flat = ["--common.experiment_dirname", "."] if folder.name == "c" else []
    return ["--common.train_path", folder, "--img_dir", f"[{GOLDEN / 'images'}]", *flat]


def decode(folder, *flags, syms=GOLDEN / "syms.txt", **options):
    return htr("decode", *where(folder), *flags, syms, GOLDEN / "list.txt", **options)


def expected(model, mode):
    return (GOLDEN / model / f"expected/{mode}.txt").read_text("utf-8")


def copy_of(name, tmp_path):
    for part in (name, "images"):
        shutil.copytree(GOLDEN / part, tmp_path / part, copy_function=shutil.copyfile)
    for part in ("syms.txt", "train.txt", "gt.txt", "train.yaml"):
        shutil.copyfile(GOLDEN / part, tmp_path / part)
    for folder in (tmp_path / name, *(tmp_path / name).glob("*/")):
        folder.chmod(0o755)
    return tmp_path / name


def matrices(content):
    while content:
        key, _, content = content.partition(b" \0BFM ")
        _, rows, _, columns = struct.unpack("<bibi", content[:10])
        yield key, np.frombuffer(content, "<f4", rows * columns, 10).reshape(rows, columns)
        content = content[10 + 4 * rows * columns :]


@pytest.mark.parametrize("model", "abc")
def test_every_output_is_the_same(model):
    for size, (mode, flags) in enumerate(MODES.items(), 1):
        done = decode(GOLDEN / model, *flags, "--data.batch_size", size, "--trainer.gpus", 0)
        assert done.stdout == expected(model, mode)
    wanted = [row.split(" ", 2)[::2] for row in expected(model, "lm").splitlines()]
    assert [
        r.split(" ", 1) for r in decode(GOLDEN / model, *TEXT, *LM).stdout.splitlines()
    ] == wanted


@pytest.mark.parametrize("model", "abc")
def test_matrices_and_lattices(model, tmp_path):
    files = ["--netout.matrix", tmp_path / "m", "--netout.lattice", tmp_path / "l"]
    transform = ["--netout.output_transform", "log_softmax"]
    htr("netout", *where(GOLDEN / model), *files, *transform, GOLDEN / "list.txt")
    ours, theirs = (
        dict(matrices(p.read_bytes()))
        for p in (tmp_path / "m", GOLDEN / model / "expected/matrix.ark")
    )
    assert list(ours) == list(theirs)
    assert all(np.abs(ours[key] - theirs[key]).max() < 1e-4 for key in ours)
    texts = (tmp_path / "l").read_text(), expected(model, "lattice")
    for a, b in zip(*(text.split("\n") for text in texts), strict=True):
        (arc, _, cost), (their_arc, _, their_cost) = a.partition(","), b.partition(",")
        assert arc == their_arc and abs(float(cost or 0) - float(their_cost or 0)) < 1e-4


def test_other_forms_of_a_row():
    def first(*flags):
        return decode(GOLDEN / "a", *flags).stdout.splitlines()[0]

    assert first("--decode.join_string", "null") == "line1 ['t', 'o', '<space>', 'b', 'e']"
    assert (
        first("--decode.use_symbols", "false", "--decode.separator", "\t") == "line1\t13 11 1 3 6"
    )
    assert (
        first("--decode.include_img_ids", "false", *TEXT, "--decode.output_space", "_") == "to_be"
    )
    assert first(*MODES["conf_line"], "--decode.temperature", "0.001") == "line1 1.00 to be"


def test_renamed_checkpoints_still_give_the_best(tmp_path):
    folder = copy_of("b", tmp_path)
    for old, new in (("epoch=23-last", "a"), ("epoch=19-lowest_va_cer", "z")):
        (folder / f"experiment/{old}.ckpt").rename(folder / f"experiment/{new}.ckpt")
    assert decode(folder, *MODES["conf_word"]).stdout == expected("b", "conf_word")
    named = decode(folder, *MODES["conf_word"], "--common.checkpoint", "a*")
    assert named.stdout != expected("b", "conf_word")


def test_symbols_that_are_not_the_models(tmp_path):
    done = decode(GOLDEN / "a", syms=write(tmp_path / "s", "<ctc> 0\na 1\n"), status=1)
    assert "has 2 symbols, but the model has 15" in done.stderr and not done.stdout


def test_bad_and_odd_images(tmp_path):
    line = Image.open(GOLDEN / "images/line1.png").convert("L")
    line.save(tmp_path / "good.TIF")
    line.resize((146, 80)).save(tmp_path / "tall.Png")
    line.resize((2, 40)).save(tmp_path / "thin.png")
    (tmp_path / "cut.png").write_bytes((GOLDEN / "images/line2.png").read_bytes()[:300])
    (tmp_path / "empty.jpg").touch()
    names = write(tmp_path / "l", "\ufeffgood\r\ncut\r\n\r\nmissing\r\nempty\r\ntall\r\nthin\r\n")
    for model in "ab":
        flags = ["--common.train_path", GOLDEN / model, "--img_dirs", f"[{tmp_path}]"]
        done = htr("decode", *flags, *MODES["conf_line"], GOLDEN / "syms.txt", names, status=1)
        rows = done.stdout.splitlines()
        assert [row.split()[0] for row in rows] == ["good", "tall", "thin"]
        assert rows[0][5:] == expected(model, "conf_line").splitlines()[0][6:]
        assert "nan" not in done.stdout
        assert all(name in done.stderr for name in ("cut.png", "'missing'", "empty.jpg"))


def test_a_page_is_read_with_pylaias_model(tmp_path):
    shutil.copyfile(GOLDEN / "images/line1.png", tmp_path / "p.png")
    write(tmp_path / "p.xml", page_xml(text_line("l", "0,0 73,0 73,40 0,40"), size=(73, 40)))
    for model in "ac":
        flags = ["--model", GOLDEN / model, "--line_height", 40, "--format", "txt"]
        htr("transcribe", tmp_path / "p.xml", *flags, "--out", tmp_path / model)
        assert f"line1 {(tmp_path / model / 'p.txt').read_text()}" in expected(model, "text")


def test_pylaias_configs_train_a_model(tmp_path):
    folder = copy_of("a", tmp_path)
    shutil.rmtree(folder / "experiment")
    htr("create-model", "--config", "create.yaml", cwd=folder, status=1)
    htr("create-model", "--config", "create.yaml", "--overwrite", cwd=folder)
    assert figures("train-ctc", "--config", "../train.yaml", cwd=folder)["cer"] < 30


def test_fine_tuning_adds_a_symbol_and_leaves_the_source(tmp_path):
    folder = copy_of("a", tmp_path)
    before, old = snapshot(folder), load_model(folder).weights
    names = [row.split()[0] for row in (GOLDEN / "syms.txt").read_text("utf-8").splitlines()]
    rows = "".join(f"{s} {i}\n" for i, s in enumerate([names[0], "X", *names[1:]]))
    flags = [
        "--train.pretrain",
        "true",
        "--train.freeze_layers",
        "[conv,rnn]",
        "--trainer.max_epochs",
        1,
    ]
    tables = [write(tmp_path / "new.txt", rows), "[../images]", "../gt.txt", "../gt.txt"]
    assert figures("train-ctc", *flags, *tables, cwd=folder)["cer"] < 15
    assert before.items() <= snapshot(folder).items()
    new = load_model(folder).weights
    assert len(new["linear.bias"]) == 16
    assert all(np.array_equal(old[name], new[name]) for name in old if "linear" not in name)


def test_a_run_of_pylaias_is_resumed(tmp_path):
    folder = copy_of("a", tmp_path)
    before = snapshot(folder)
    flags = ["--config", "../train.yaml", "--train.resume", "true", "--trainer.max_epochs", 5]
    done = figures("train-ctc", *flags, cwd=folder)
    assert done["epochs"] == 17 and done["cer"] < 20
    assert before.items() <= snapshot(folder).items()
