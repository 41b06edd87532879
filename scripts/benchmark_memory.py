"""Peak memory of training and decoding on a data set, and on ten times as many lines.

python scripts/benchmark_memory.py DATA WORK
"""

from pathlib import Path

from jsonargparse import auto_cli
from measure import cut_and_prepare, enter, htr, sample_rows, show

# Small, so that the network's own memory hides nothing.
NETWORK = [
    *("--crnn.cnn_num_features", "[4]", "--crnn.cnn_stride", "[[4,2]]", "--crnn.rnn_layers", 0),
    *("--adaptive_pooling", "avgpool-4"),
]


def benchmark(data: Path, work: Path) -> None:
    data = data.resolve()
    enter(work)
    cut_and_prepare(data, "--line_height", 32)
    rows = [
        r for n in ("train", "valid") for r in Path(f"{n}_gt.txt").read_text("utf-8").splitlines()
    ]
    for copy in range(10):
        Path(f"copy{copy}").symlink_to("Lines")
    for times in (1, 10):
        table = [f"copy{copy}/{row}" for copy in range(times) for row in rows]
        Path("table.txt").write_text("\n".join(table), "utf-8")
        Path("list.txt").write_text("\n".join(row.split()[0] for row in table), "utf-8")
        model = ["--common.train_path", f"model{times}", "symbols.txt"]
        htr("create-model", *NETWORK, *model)
        tables = ["[.,Lines]", "table.txt", sample_rows("valid_gt.txt", 16)]
        flags = ["--trainer.max_epochs", 1, "--data.batch_size", 32]
        show(
            f"htr-train-ctc, {len(table)} lines",
            htr("train-ctc", *flags, *model, *tables),
            len(table),
        )
        show(f"htr-decode, {len(table)} lines", htr("decode", *model, "list.txt"), len(table))


if __name__ == "__main__":
    auto_cli(benchmark)
