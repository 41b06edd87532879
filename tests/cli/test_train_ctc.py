import ast
import csv
import os
import resource
import signal
import subprocess
import time

import numpy as np
import pytest
import torch
from helpers import TINY, command, figures, htr, snapshot, write
from PIL import Image

from htrkit.formats.checkpoint import read_checkpoint
from htrkit.runtime.models import load_model

TABLES = ["syms.txt", "[Lines]", "train.txt", "valid.txt"]
QUICK = ["--optimizer.name", "Adam", "--optimizer.learning_rate", "0.02", "--data.batch_size", 4]


def arguments(name, epochs, *flags):
    return [
        *QUICK,
        "--common.experiment_dirname",
        name,
        "--trainer.max_epochs",
        epochs,
        *flags,
        *TABLES,
    ]


def train(name, epochs, *flags, **options):
    return figures("train-ctc", *arguments(name, epochs, *flags), **options)


def metrics(folder):
    with open(folder / "metrics.csv") as file:
        return [{key: float(v) for key, v in row.items()} for row in csv.DictReader(file)]


def last(folder):
    (path,) = folder.glob("*-last.ckpt")
    return read_checkpoint(path)


def decoded(name, *flags):
    place = ["--common.experiment_dirname", name, "--img_dirs", "[Lines]"]
    return htr("decode", *place, *flags, "syms.txt", "valid.lst").stdout


def assert_same_weights(a, b, tolerance=0):
    for name, value in last(a)["state_dict"].items():
        np.testing.assert_allclose(value, last(b)["state_dict"][name], 0, tolerance, err_msg=name)


def test_it_learns_and_keeps_the_best(tiny):
    log = ["--logging.filepath", "log.txt", "--trainer.tensorboard", "true"]
    assert train("e", 25, "--train.checkpoint_k", 2, *log)["cer"] < 15
    rows = metrics(tiny / "e")
    assert [row["epoch"] for row in rows] == list(range(len(rows)))
    write(tiny / "h", decoded("e", "--trainer.precision", 32))
    lowest = min(row["va_cer"] for row in rows)
    assert figures("eval", "valid.txt", "h")["cer"] == pytest.approx(100 * lowest)
    assert len(list((tiny / "e").glob("*lowest_va_cer.ckpt"))) == 2
    assert Image.open(tiny / "e/learning_curve.png").width > 500
    assert "epoch 3" in (tiny / "e/log.txt").read_text()
    assert list((tiny / "e/tensorboard").glob("events.*"))
    before = snapshot(tiny / "e")
    assert "earlier training run" in htr("train-ctc", *arguments("e", 1), status=1).stderr
    assert snapshot(tiny / "e") == before
    wrong = write(tiny / "other.txt", "<ctc> 0\n<space> 1\nb 2\na 3\nc 4\nd 5\n")
    done = htr("decode", "--common.train_path", "e", wrong, "valid.lst", status=1)
    assert "symbol 2 is 'b', the model's 'a'" in done.stderr


def test_two_processes_match_one(tiny):
    """With plain SGD, equal weights after an epoch mean equal gradients at each step."""
    flags = ["--optimizer.name", "SGD", "--train.augment_training", "true"]
    write(tiny / "train.txt", (tiny / "train.txt").read_text() + "missing a\n")
    train("one", 2, *flags, "--data.batch_size", 6, status=1)
    done = train("two", 2, *flags, "--data.batch_size", 3, "--trainer.num_processes", 2, status=1)
    assert_same_weights(tiny / "one", tiny / "two", 1e-4)
    assert metrics(tiny / "two") == [pytest.approx(row, rel=1e-4) for row in metrics(tiny / "one")]
    assert done["valid_lines"] == 3 and not list((tiny / "two").glob(".*"))


def started(name, *flags):
    """A long run, once it has a model."""
    run = subprocess.Popen(
        command("train-ctc", *arguments(name, 10_000, *flags)), stderr=subprocess.PIPE, text=True
    )
    while not os.path.exists(f"{name}/metrics.csv"):
        assert run.poll() is None, run.stderr.read()
        time.sleep(0.01)
    return run


@pytest.mark.parametrize(
    ("number", "status", "optimizer"),
    [(signal.SIGINT, 130, "Adam"), (signal.SIGTERM, 143, "Muon"), (signal.SIGKILL, -9, "RMSProp")],
)
def test_a_stopped_run_resumes_as_if_it_had_not_stopped(number, status, optimizer, tiny):
    flags = ["--optimizer.name", optimizer, "--train.augment_training", "true"]
    flags += ["--scheduler.active", "true", "--scheduler.patience", 0, "--scheduler.factor", 0.9]
    run = started("cut", *flags)
    time.sleep(0.13)
    run.send_signal(number)
    assert "Traceback" not in run.communicate(timeout=60)[1] and run.returncode == status
    assert len(decoded("cut").splitlines()) == 3
    epochs = train("cut", 2, *flags, "--train.resume", "true")["epochs"]
    train("whole", epochs, *flags, "--jobs", 1)
    assert_same_weights(tiny / "cut", tiny / "whole")
    assert metrics(tiny / "cut") == metrics(tiny / "whole")


def test_a_full_disk_leaves_the_last_checkpoint(tiny):
    train("e", 1)
    before = {
        path: content for path, content in snapshot(tiny / "e").items() if "ckpt" in path.name
    }

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (min(map(len, before.values())) // 2,) * 2)

    resume = arguments("e", 1, "--train.resume", "true")
    assert "File too large" in htr("train-ctc", *resume, status=1, preexec_fn=small_disk).stderr
    assert before.items() <= snapshot(tiny / "e").items() and not list((tiny / "e").glob(".*"))
    assert len(decoded("e").splitlines()) == 3


def test_every_bad_line_is_named_before_training(tiny):
    Image.new("L", (20, 32), 255).save("Lines/narrow.png")
    (tiny / "Lines/cut.png").write_bytes((tiny / "Lines/l1.png").read_bytes()[:200])
    rows = f"narrow {'a b ' * 20}\ncut a\nmissing a\nl40 a Z\nl41 a <ctc>\nl42\nl0 d\n"
    write(tiny / "train.txt", (tiny / "train.txt").read_text() + rows)
    causes = ["narrow: too narrow", "42: cut: ", "43: missing: no image", "symbols: Z", "the blank"]
    done = htr("train-ctc", *arguments("e", 1), status=1).stderr
    checked = htr("dataset-validate", *TABLES, "valid.txt", status=1).stderr
    for cause in [*causes, "47: duplicate id 'l0'"]:
        assert done.index(cause) < done.index("epoch 0") and cause in checked
    assert np.isfinite(metrics(tiny / "e")[0]["tr_loss"])


@pytest.mark.skipif(torch.cuda.is_available(), reason="this machine has a GPU")
def test_asking_for_a_gpu_that_is_not_there(tiny):
    done = htr("train-ctc", *arguments("e", 1, "--trainer.gpus", 1), status=1)
    assert "a GPU was asked for" in done.stderr and not (tiny / "e").exists()


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_a_gpu_trains_and_reads_as_the_cpu_does(tiny):
    assert train("e", 25, "--trainer.gpus", 1)["cer"] < 15
    assert decoded("e", "--trainer.gpus", 1) == decoded("e", "--trainer.precision", 32)


def test_vertical_colour_lines_of_mixed_widths(tiny):
    for number, path in enumerate(sorted((tiny / "Lines").iterdir())):
        turned = Image.open(path).transpose(Image.Transpose.TRANSPOSE).convert("RGBA")
        turned.resize((32 + number % 3, turned.height)).save(path)
    flags = [
        "--crnn.vertical_text",
        "true",
        "--crnn.num_input_channels",
        4,
        "--crnn.rnn_type",
        "GRU",
    ]
    htr("create-model", *TINY, *flags, "--overwrite", "syms.txt")
    assert train("e", 20, "--data.color_mode", "RGBA")["cer"] < 25
    assert "', 1, 1, 3" in decoded("e", "--decode.segmentation", "word")


def test_right_to_left_text_stays_in_logical_order(tiny):
    hebrew = str.maketrans("abcd", "אבגד")

    def translated(token):
        return token if len(token) > 1 else token.translate(hebrew)

    for name in ("train.txt", "valid.txt"):
        rows = [row.split() for row in (tiny / name).read_text().splitlines()]
        write(
            tiny / name, "".join(" ".join([r[0], *map(translated, r[:0:-1])]) + "\n" for r in rows)
        )
    write(tiny / "syms.txt", "<ctc> 0\n<space> 1\nא 2\nב 3\nג 4\nד 5\n")
    htr("create-model", *TINY, "--overwrite", "syms.txt")
    train("e", 25, "--data.reading_order", "RTL")
    assert load_model(tiny / "e").spec.right_to_left
    assert figures("eval", "valid.txt", write(tiny / "h", decoded("e")))["cer"] < 15
    row = decoded("e", "--decode.segmentation", "word").splitlines()[0]
    first, *_, final = ast.literal_eval(row.split(" ", 1)[1])
    assert first[1] > final[3]
