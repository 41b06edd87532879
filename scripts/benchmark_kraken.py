"""Time kraken's training and recognition beside htrkit's, as whole commands. Let nothing else run.

python -m venv kraken && kraken/bin/pip install kraken==7.1.1
python scripts/benchmark_kraken.py DATA kraken/bin WORK

Each job is done twice by htrkit: with a network of the shape of kraken's default, and with its own
defaults. benchmark_segment.py compares the finding of lines.
"""

from pathlib import Path

from jsonargparse import auto_cli
from lxml import etree
from measure import Run, enter, htr, run, show

from htrkit.core.errors import Failures
from htrkit.formats.documents import find_sources, read_document, select
from htrkit.imaging.files import ImageFinder
from htrkit.parallel import cores, spaced

KRAKENS_NETWORK = [
    *("--fixed_input_height", 120, "--crnn.cnn_num_features", "[32,32,64,64]"),
    *("--crnn.cnn_kernel_size", "[[3,13],[3,13],[3,9],[3,9]]"),
    *("--crnn.cnn_activation", "[ReLU,ReLU,ReLU,ReLU]", "--crnn.cnn_dropout", "[0,0.1,0.1,0.1]"),
    *("--crnn.rnn_units", 200, "--crnn.rnn_dropout", 0.1),
]


def gathered(data: Path, split: str, count: int) -> list[Path]:
    """Evenly spaced pages, each beside its image as kraken wants it, and a list of them."""
    sources = spaced(select(find_sources([data], Failures()), data / f"splits/{split}.lst"), count)
    Path(split).mkdir()
    for number, source in enumerate(sources):
        image = ImageFinder().page(read_document(source).pages[0], source.path)
        (link := Path(split, f"{split}{number}{image.suffix}")).symlink_to(image)
        tree = etree.parse(source.path)
        tree.find(".//{*}Page").set("imageFilename", link.name)
        tree.write(link.with_suffix(".xml"))
    paths = sorted(Path(split).glob("*.xml"))
    Path(f"{split}.lst").write_text("\n".join(path.stem for path in paths))
    return paths


def together(*runs: Run) -> Run:
    return Run(sum(each.seconds for each in runs), max(each.megabytes for each in runs), "")


def benchmark(data: Path, kraken: Path, work: Path, pages: int = 6, minutes: float = 1) -> None:
    """One epoch on some training pages, and then the test pages with their lines given.

    Args:
        minutes: For htr-train on the same pages.
    """
    data, kraken = data.resolve(), kraken.absolute()
    enter(work)
    train, valid, test = map(gathered, [data] * 3, ("train", "valid", "test"), (pages, 1, 99))
    Path("valid.txt").write_text(f"{valid[0]}\n")
    cpu = ["--device", "cpu", "--threads", cores()]
    flags = ["--quit", "fixed", "--epochs", 1, "-e", "valid.txt", "-o", "theirs"]
    theirs = run(kraken / "ketos", *cpu, "train", *flags, *train)
    cutting = ["--line_height", 120, "--momentnorm", "false", "--mask", "true", "--padding", 16]
    steps = [
        htr(
            "extract-lines", "train", "valid", "--out", "Lines", "--transcripts", "t.txt", *cutting
        ),
        htr("prepare", "t.txt", "--train", "train.lst", "--valid", "valid.lst", "--out", "."),
        htr("create-model", *KRAKENS_NETWORK, "symbols.txt"),
    ]
    flags = ["--optimizer.name", "Adam", "--trainer.max_epochs", 1]
    tables = ["symbols.txt", "[Lines]", "train_gt.txt", "valid_gt.txt"]
    steps.append(htr("train-ctc", *flags, *tables, "--json"))
    lines = steps[-1].figures["train_lines"]
    show("ketos train", theirs, lines)
    show("the steps to htr-train-ctc, its network", together(*steps), lines, theirs)
    flags = ["--valid", "valid.lst", "--minutes", minutes, "--json"]
    own = htr("train", "train", "valid", "--out", "ours", *flags)
    show(f"htr-train, {own.figures['epochs']} epochs", own, lines * own.figures["epochs"])

    Path("kraken").mkdir()
    pairs = [part for path in test for part in ("-i", path, f"kraken/{path.name}")]
    model = next(Path("theirs").glob("*.safetensors"))
    theirs = run(kraken / "kraken", *cpu, "-f", "page", "--pagexml", *pairs, "ocr", "-m", model)
    show("kraken ocr", theirs)
    for name, folder in (("its network", "experiment"), ("our own", "ours")):
        done = htr("transcribe", "test", "--model", folder, "--out", f"{folder}-read", "--json")
        show(f"htr-transcribe, {name}", done, done.figures["lines"], theirs)
    for folder in ("kraken", "ours-read"):
        print(f"{folder}: CER {htr('eval', 'test', folder, '--json').figures['cer']:.1f}%")


if __name__ == "__main__":
    auto_cli(benchmark)
