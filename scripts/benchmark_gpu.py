"""htrkit beside a plain torch loop, on the tutorial's Fig. 4 with lines 128 pixels high.

python scripts/benchmark_gpu.py DATA WORK

PyLaia's torch predates current cards, so the baseline is written here: 32 bits, shuffled batches
of 32 from a DataLoader, and packed sequences. Start-up is left out on both sides.
"""

import os
import time
from pathlib import Path

import numpy as np
import torch
from jsonargparse import auto_cli
from measure import CONFIGS, cut_and_prepare, enter, htr, sample_rows
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from htrkit.formats.tables import read_symbols, read_table
from htrkit.imaging.augment import affine
from htrkit.imaging.files import read_line_image
from htrkit.nn.crnn import stack


class Plain(nn.Module):
    def __init__(self, symbols: int) -> None:
        super().__init__()
        self.conv = nn.Sequential()
        for inputs, maps, pool in ((1, 12, 2), (12, 24, 2), (24, 48, 0), (48, 48, 2)):
            self.conv.extend(
                [nn.Conv2d(inputs, maps, 3, padding=1, bias=False), nn.BatchNorm2d(maps)]
            )
            self.conv.extend([nn.LeakyReLU(), nn.MaxPool2d(2) if pool else nn.Identity()])
        self.rnn = nn.LSTM(768, 256, 3, dropout=0.5, bidirectional=True)
        self.dropout, self.linear = nn.Dropout(0.5), nn.Linear(512, symbols)

    def forward(self, ink: torch.Tensor, lengths: list[int]) -> torch.Tensor:
        x = self.dropout(self.conv(ink).flatten(1, 2).permute(2, 0, 1))
        x = pad_packed_sequence(
            self.rnn(pack_padded_sequence(x, lengths, enforce_sorted=False))[0]
        )[0]
        return self.linear(self.dropout(x)).log_softmax(2)


def plain_speed(table: str, device: str, learn: bool) -> float:
    """Lines a second in the second of two passes."""
    labels = {symbol: index for index, symbol in enumerate(read_symbols(Path("symbols.txt")))}
    rows = list(read_table(Path(table)).items())

    def load(batch: list[tuple[str, list[str]]]) -> tuple[torch.Tensor, list[int], list[list[int]]]:
        lines = [255 - read_line_image(Path(f"Lines/{key}.png"))[0][..., None] for key, _ in batch]
        ink, sizes = stack([affine(x, np.random.default_rng()) for x in lines] if learn else lines)
        texts = [[labels[symbol] for symbol in text] for _, text in batch]
        return ink.permute(0, 3, 1, 2).contiguous() / 255, [w // 8 for _, w in sizes], texts

    loader = torch.utils.data.DataLoader(
        rows, 32, learn, num_workers=os.cpu_count(), collate_fn=load
    )
    network = Plain(len(labels)).to(device).train(learn)
    optimizer = torch.optim.Adam(network.parameters(), 3e-4)
    for _ in range(2):
        began = time.perf_counter()
        for ink, lengths, texts in loader:
            with torch.set_grad_enabled(learn):
                output = network(ink.to(device), lengths)
            if learn:
                targets, counts = torch.tensor(sum(texts, [])), list(map(len, texts))
                optimizer.zero_grad()
                nn.functional.ctc_loss(
                    output, targets, lengths, counts, zero_infinity=True
                ).backward()
                optimizer.step()
            output.argmax(2).cpu()
    return len(rows) / (time.perf_counter() - began)


def benchmark(data: Path, work: Path, gpus: int = 1, lines: int = 3200, passes: int = 6) -> None:
    """Our speed is that of the extra passes in a long run over a run of one pass.

    Args:
        gpus: 0 tries the script on the CPU.
    """
    data, device = data.resolve(), "cuda" if gpus else "cpu"
    enter(work)
    cut_and_prepare(data)
    torch.backends.cudnn.allow_tf32 = False
    table, common = sample_rows("train_gt.txt", lines), ["--trainer.gpus", gpus, "symbols.txt"]
    htr("create-model", "--config", CONFIGS / "fig4.yaml", "symbols.txt")

    def train(count: int) -> float:
        flags = ["--config", CONFIGS / "tutorial-train.yaml", "--trainer.max_epochs", count]
        tables = ["[Lines]", table, sample_rows("valid_gt.txt", 8)]
        return htr("train-ctc", "--overwrite", *flags, *common, *tables).seconds

    def decode(count: int, precision: int) -> float:
        Path("list.txt").write_text("\n".join([*read_table(Path(table))] * count), "utf-8")
        flags = ["--img_dirs", "[Lines]", "--trainer.precision", precision]
        return htr("decode", *flags, *common, "list.txt").seconds

    def report(what: str, short: float, long: float, plain: float) -> None:
        ours = lines * (passes - 1) / (long - short)
        print(f"{what}: {ours:.0f} lines/s, {ours / plain:.1f}x the plain loop's {plain:.0f}")

    report("training", train(1), train(passes), plain_speed(table, device, learn=True))
    plain = plain_speed(table, device, learn=False)
    for precision in (32, 16):
        report(
            f"decoding in {precision} bits", decode(1, precision), decode(passes, precision), plain
        )


if __name__ == "__main__":
    auto_cli(benchmark)
