"""The work of one thread: the gradient of a piece, or the figures of some validation lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from htrkit.core.model import ModelSpec
from htrkit.metrics import characters_of, distance
from htrkit.nn.crnn import Crnn, Pass
from htrkit.nn.devices import Splitter, autocast
from htrkit.nn.network import read_lines
from htrkit.training.batches import Piece
from htrkit.training.splicing import find_cuts
from htrkit.training.store import Sample

# Totals are arrays of these, so that they add up across threads and processes.
LOSS, LINES, CHARACTER_EDITS, CHARACTERS, WORD_EDITS, WORDS = range(TOTALS := 6)


def figures(totals: Sequence[float], prefix: str) -> dict[str, float]:
    return {
        f"{prefix}_cer": totals[CHARACTER_EDITS] / max(totals[CHARACTERS], 1),
        f"{prefix}_loss": totals[LOSS] / max(totals[LINES], 1),
        f"{prefix}_wer": totals[WORD_EDITS] / max(totals[WORDS], 1),
    }


def ctc_loss(logits: Tensor, lengths: Sequence[int], labels: Sequence[Sequence[int]]) -> Tensor:
    """The loss of `[B, T, C]`, summed over lines. One that cannot be aligned adds nothing."""
    log_probs = logits.transpose(0, 1).float().log_softmax(2)  # contiguous, for cuDNN
    # As int32 on the CPU, targets let torch choose cuDNN's kernel when no line is padded.
    targets = torch.tensor([label for line in labels for label in line], dtype=torch.int32)
    counts = [len(line) for line in labels]
    return F.ctc_loss(log_probs, targets, lengths, counts, reduction="sum", zero_infinity=True)  # type: ignore[arg-type]


@dataclass
class Worker:
    """Changes nothing in the network, so any number of threads may share it."""

    crnn: Crnn
    spec: ModelSpec
    delimiters: Sequence[str]
    split: Splitter = field(default_factory=Splitter)

    def _errors(self, path: np.ndarray, truth: Sequence[str]) -> np.ndarray:
        read = [self.spec.symbols[label] for label, _ in groupby(path.tolist()) if label]
        characters = [characters_of(symbols) for symbols in (truth, read)]
        words = [
            [
                "".join(word)
                for gap, word in groupby(symbols, self.delimiters.__contains__)
                if not gap
            ]
            for symbols in (truth, read)
        ]
        counts = distance(*characters), len(characters[0]), distance(*words), len(words[0])
        return np.array([0, 0, *counts], float)

    def gradient(
        self, piece: Piece, dtype: torch.dtype, scale: float
    ) -> tuple[list[Tensor], np.ndarray]:
        """Sums over the piece's lines: gradients then batch statistics; and its totals."""
        weights = [p for p in self.crnn.parameters() if p.requires_grad]
        device = weights[0].device
        generator = torch.Generator(device).manual_seed(piece.seed)

        def run(part: slice) -> tuple[list[Tensor], np.ndarray]:
            training, labels = Pass(generator), piece.labels[part]
            ink = piece.ink[part].to(device, non_blocking=True)
            with autocast(device, dtype):
                logits, lengths = self.crnn(ink, piece.sizes[part], training)
            loss = ctc_loss(logits, lengths, labels)
            sums = [*torch.autograd.grad(loss * scale, weights)]
            sums += [values * len(labels) for values in training.statistics]
            totals = np.zeros(TOTALS)
            totals[[LOSS, LINES]] = loss.item(), len(labels)
            for path, length, line in zip(
                logits.argmax(2).cpu().numpy(), lengths, labels, strict=True
            ):
                totals += self._errors(path[:length], [self.spec.symbols[i] for i in line])
            return sums, totals

        (sums, totals), *others = self.split(run, len(piece.ink), piece.ink[0].numel())
        for more_sums, more_totals in others:
            torch._foreach_add_(sums, more_sums)
            totals += more_totals
        return sums, totals

    def cuts(self, samples: Sequence[Sample]) -> dict[str, list[float]]:
        lines = [sample.ink(self.spec) for sample in samples]
        outputs = read_lines(self.crnn, lines, torch.float32, self.split)
        return {
            sample.key: cuts
            for sample, ink, logits in zip(samples, lines, outputs, strict=True)
            if (cuts := find_cuts(ink, logits, sample.symbols, self.spec))
        }

    def validate(self, samples: Sequence[Sample]) -> np.ndarray:
        """Always in 32 bits, so that the saved model scores the same."""
        totals = np.zeros(TOTALS)
        lines = [sample.ink(self.spec) for sample in samples]
        outputs = read_lines(self.crnn, lines, torch.float32, self.split)
        for sample, logits in zip(samples, outputs, strict=True):
            totals += self._errors(logits.argmax(1), sample.symbols)
            labels = [self.spec.labels.get(symbol, 0) for symbol in sample.symbols]
            if all(labels):
                totals[LOSS] += ctc_loss(
                    torch.from_numpy(logits)[None], [len(logits)], [labels]
                ).item()
                totals[LINES] += 1
        return totals
