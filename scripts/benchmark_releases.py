"""Run the headline jobs with another install of htrkit and with this one, by turns.

Let nothing else run. DATA is a folder of pages with splits, and MODEL one that both can read.

python scripts/benchmark_releases.py speed OTHER/bin DATA MODEL WORDS.csv WORK
python scripts/benchmark_releases.py accuracy OTHER/bin DATA WORK --minutes 5
python scripts/benchmark_releases.py notebook DATA MODEL WORK
"""

import json
import sys
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from jsonargparse import auto_cli
from measure import CONFIGS, Run, cut_and_prepare, enter, htr, run, sample_rows

_HERE = Path(sys.executable).parent
_NUMBERS = count()
# As in a notebook: the program has another thread, and has imported NumPy itself.
_NOTEBOOK = """import json, sys, threading, time
import numpy, htrkit
threading.Thread(target=time.sleep, args=[9999], daemon=True).start()
name, given, flags = sys.argv[1], sys.argv[2], json.loads(sys.argv[3])
for out in sys.argv[4:]:
    began = time.perf_counter()
    getattr(htrkit, name)(given, out=out, **flags)
    print(time.perf_counter() - began)"""


def new_folder() -> str:
    return f"out{next(_NUMBERS)}"


def compare(what: str, job: Callable[[Path], Run], other: Path, repeats: int) -> None:
    """The quickest of each's runs."""
    runs = [[job(folder) for folder in (other, _HERE)] for _ in range(repeats)]
    theirs, ours = (min(side) for side in zip(*runs, strict=True))
    both = "".join(f"{done.seconds:8.2f} s{done.megabytes:6.0f} MB" for done in (theirs, ours))
    print(f"{what:34}{both}{ours.seconds / theirs.seconds - 1:+8.1%}", flush=True)


def speed(other: Path, data: Path, model: Path, words: Path, work: Path, repeats: int = 3) -> None:
    """Each row has the other install's time and memory, ours, and the change in time."""
    other, data, model, words = (path.absolute() for path in (other, data, model, words))
    enter(work)
    test = [data, "--only", data / "splits/test.lst"]

    def page_job(name: str, *flags: object) -> Callable[[Path], Run]:
        return lambda folder: run(folder / f"htr-{name}", *flags, "--out", new_folder())

    for what, job in {
        "segment": page_job("segment", *test, "--ignore_layout"),
        "transcribe, layouts": page_job("transcribe", *test, "--model", model),
        "transcribe, scans": page_job("transcribe", *test, "--model", model, "--ignore_layout"),
        "transcribe, all scans": page_job("transcribe", data, "--model", model, "--ignore_layout"),
        "align": page_job("align", *test, "--model", model),
    }.items():
        compare(what, job, other, repeats)
    for what, given in (("boxes", words), ("scans", words.parent)):
        for folder in (other, _HERE):
            run(folder / "htr-index", given, "--out", index := new_folder())
            print(
                f"spotting, {what}:", run(folder / "htr-eval-spotting", index, words).output, end=""
            )

    cut_and_prepare(data)
    tables = [
        "symbols.txt",
        "[Lines]",
        sample_rows("train_gt.txt", 512),
        sample_rows("valid_gt.txt", 16),
    ]
    trained = {}

    def train(folder: Path) -> Run:
        where = trained[folder] = ["--common.train_path", new_folder()]
        run(folder / "htr-create-model", "--config", CONFIGS / "fig4.yaml", "symbols.txt", *where)
        flags = ["--config", CONFIGS / "tutorial-train.yaml", "--trainer.max_epochs", 1]
        return run(folder / "htr-train-ctc", *flags, "--trainer.gpus", 0, *tables, *where)

    compare("train-ctc, Fig. 4", train, other, max(repeats - 1, 1))
    for precision in ("int8", 32):
        flags = ["--img_dirs", "[Lines]", "symbols.txt", "TestLines.lst", *trained[other]]
        flags += ["--trainer.precision", precision]
        compare(
            f"decode, {precision}",
            lambda f, flags=flags: run(f / "htr-decode", *flags),
            other,
            repeats,
        )


def accuracy(
    other: Path, data: Path, work: Path, minutes: float = 5, seeds: Sequence[int] = (0,)
) -> None:
    """Train from scratch with each install, and score the test pages."""
    other, data = other.absolute(), data.absolute()
    enter(work)
    lists = [f"--{name}={data}/splits/{name}.lst" for name in ("train", "valid")]
    test = ["--only", data / "splits/test.lst"]
    for seed in seeds:
        for name, folder in (("other", other), ("ours", _HERE)):
            model, read = f"{name}{seed}", new_folder()
            flags = ["--minutes", minutes, "--seed", seed, "--json", "--out", model]
            trained = run(folder / "htr-train", data, *lists, *flags)
            run(folder / "htr-transcribe", data, *test, "--model", model, "--out", read)
            cer = htr("eval", data, read, *test, "--json").figures["cer"]
            steps, valid = trained.figures["steps"], trained.figures["cer"]
            cost = f"{trained.seconds:.0f} s, {trained.megabytes:.0f} MB, {steps} steps"
            print(f"{model}: {cost}; validation CER {valid:.2f}%, test CER {cer:.2f}%", flush=True)


def notebook(data: Path, model: Path, work: Path) -> None:
    """Scans to PAGE from a shell, and twice from one program that cannot fork."""
    data, model = data.absolute(), model.absolute()
    enter(work)
    for what, only in (("test pages", {"only": str(data / "splits/test.lst")}), ("all pages", {})):
        flags = {"model": str(model), **only}
        shell = [f"--{key}={value}" for key, value in flags.items()]
        command = htr("transcribe", data, "--ignore_layout", *shell, "--out", new_folder())
        keywords = json.dumps(flags | {"ignore_layout": True})
        calls = run(
            sys.executable,
            "-c",
            _NOTEBOOK,
            "transcribe",
            data,
            keywords,
            new_folder(),
            new_folder(),
        )
        first, second = map(float, calls.output.split())
        print(f"{what}: shell {command.seconds:.2f} s; calls {first:.2f} s and {second:.2f} s")


if __name__ == "__main__":
    auto_cli([speed, accuracy, notebook])
