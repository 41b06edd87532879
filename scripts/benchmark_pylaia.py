"""Time PyLaia 1.1.2 and htrkit side by side, as whole commands. Let nothing else run.

python3.10 -m venv pylaia && pylaia/bin/pip install pylaia==1.1.2
python scripts/benchmark_pylaia.py speed DATA pylaia/bin WORK
python scripts/benchmark_pylaia.py agreement DATA pylaia/bin WORK
"""

from pathlib import Path

from jsonargparse import auto_cli
from measure import CONFIGS, Run, cut_and_prepare, enter, htr, run, sample_rows, show

CPU = ["--trainer.gpus", 0]
TEST = ["--img_dirs", "[Lines]", "symbols.txt", "TestLines.lst"]
SMALL_NETWORK = [
    *("--adaptive_pooling", "avgpool-6", "--crnn.cnn_num_features", "[12,24,48,48]"),
    *("--crnn.cnn_batchnorm", "[true,true,true,true]", "--crnn.rnn_layers", 1),
    *("--crnn.rnn_units", 128, "--crnn.rnn_dropout", 0.1, "--crnn.lin_dropout", 0.1),
]


def decode_both(pylaia: Path, model: str, batch_sizes: list[int]) -> tuple[dict[int, Run], Run]:
    """Both read PyLaia's own model folder. Ratios are to PyLaia's best batch size."""
    lines = len(Path("TestLines.lst").read_text().splitlines())
    flags = ["--common.train_path", model, *CPU, *TEST]
    theirs = {}
    for size in batch_sizes:
        theirs[size] = run(pylaia / "pylaia-htr-decode-ctc", "--data.batch_size", size, *flags)
        show(f"PyLaia decode, batch {size}", theirs[size], lines)
    best = min(theirs.values())
    show("htr-decode, int8", htr("decode", "--trainer.precision", "int8", *flags), lines, best)
    show("htr-decode, 32 bits", exact := htr("decode", *flags), lines, best)
    return theirs, exact


def speed(data: Path, pylaia: Path, work: Path, batch_sizes: tuple[int, ...] = (1, 4, 16)) -> None:
    """The tutorial's Fig. 4 on lines 128 pixels high: an epoch of 512 lines, then the test set."""
    data, pylaia = data.resolve(), pylaia.absolute()
    enter(work)
    cut_and_prepare(data)
    tables = ["[Lines]", sample_rows("train_gt.txt", 512), sample_rows("valid_gt.txt", 16)]
    create = ["--config", CONFIGS / "fig4.yaml", "symbols.txt", "--common.train_path"]
    train = ["--config", CONFIGS / "tutorial-train.yaml", *CPU, "--trainer.max_epochs", 1]
    train += ["symbols.txt", *tables, "--common.train_path"]
    Path("theirs").mkdir()
    run(pylaia / "pylaia-htr-create-model", *create, "theirs")
    htr("create-model", *create, "ours")
    show("PyLaia train-ctc", theirs := run(pylaia / "pylaia-htr-train-ctc", *train, "theirs"), 512)
    show("htr-train-ctc", htr("train-ctc", *train, "ours"), 512, theirs)
    decode_both(pylaia, "theirs", list(batch_sizes))
    show("htr-eval", htr("eval", "test_gt.txt", "test_gt.txt"))
    show("htr-train-ctc --help", htr("train-ctc", "--help"))


def agreement(data: Path, pylaia: Path, work: Path, trained: Path | None = None) -> None:
    """Train a small network with PyLaia, and compare how both read the test lines with it.

    Args:
        trained: The model folder of an earlier run of this, to skip the training.
    """
    data, pylaia = data.resolve(), pylaia.absolute()
    model = str(trained.resolve()) if trained else "."
    enter(work)
    cut_and_prepare(data, "--line_height", 48, "--deslant", "true", "--mask", "true")
    if not trained:
        run(pylaia / "pylaia-htr-create-model", *SMALL_NETWORK, "symbols.txt")
        flags = ["--optimizer.name", "Adam", "--optimizer.learning_rate", 0.002, *CPU]
        flags += ["--data.batch_size", 4, "--trainer.max_epochs", 2, "symbols.txt", "[Lines]"]
        run(pylaia / "pylaia-htr-train-ctc", *flags, "train_gt.txt", "valid_gt.txt")
    theirs, ours = decode_both(pylaia, model, [1, 8])
    for size, done in theirs.items():
        same = set(done.output.splitlines()) & set(ours.output.splitlines())
        print(f"{len(same)} of {ours.output.count(chr(10))} rows equal PyLaia's at batch {size}")
    Path("read.txt").write_text(ours.output, "utf-8")
    print(htr("eval", "test_gt.txt", "read.txt").output, end="")


if __name__ == "__main__":
    auto_cli([speed, agreement])
