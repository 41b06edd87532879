"""Run the thesis's experiments on a set of words. Let nothing else run.

python scripts/benchmark_hit_lists.py washington/words.csv WORK
"""

from pathlib import Path

from jsonargparse import auto_cli
from measure import enter, htr, show


def benchmark(words: Path, work: Path, mosaics: int = 3000, epochs: int = 8) -> None:
    """The samplers, and then the raters on the same lists, with random fillers, in two folds."""
    words = words.absolute()
    enter(work)
    htr("index", words, "--out", "index")
    done = htr("sampler", "experiment", "index", "--labels", words, "--out", "samplers")
    show("htr-sampler experiment", done)
    print(done.output, end="")
    sizes = ["--mosaics", mosaics, "--epochs", epochs, "--folds", 2, "--fillers", "random"]
    for network in ("features", "custom"):
        flags = ["--labels", words, "--out", network, "--network", network, "--json"]
        done = htr("rater", "train", "index", *flags, *sizes)
        show(f"{network}: MSE {done.figures['mse']:.1f}, SD {done.figures['mse_sd']:.1f}", done)


if __name__ == "__main__":
    auto_cli(benchmark)
