"""Training a very small CTC recogniser on the typed cells of a table."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import torch

from htrkit.census.evidence import Reader
from htrkit.core.architecture import Architecture, Block
from htrkit.core.transcript import BLANK
from htrkit.imaging import augment
from htrkit.nn import devices
from htrkit.nn.crnn import Crnn, Norm, Pass, stack
from htrkit.nn.loop import Step, take_steps
from htrkit.nn.optimizers import make_optimizers
from htrkit.nn.options import OptimizerOptions
from htrkit.runtime.onnx_network import OnnxNetwork
from htrkit.training.steps import ctc_loss
from htrkit.training.store import frames_needed

Examples = Sequence[tuple[np.ndarray, list[str]]]
_BLOCKS = Block(16, (5, 5), (2, 2)), Block(32, (3, 3), (2, 2)), Block(48, (3, 3), (2, 1))
_NETWORK = Architecture(
    _BLOCKS, pooling="none", rows=4, width=96, mixers=2, rnn_layers=0, rnn_units=0
)
_BATCH, _EPOCHS, _FEWEST_STEPS, _MOST_STEPS, _WARM_UP = 16, 50, 450, 1500, 20


def _train(
    network: Crnn, symbols: list[str], examples: Examples, rng: np.random.Generator
) -> Reader:
    labels = {symbol: label for label, symbol in enumerate(symbols)}
    optimizers = make_optimizers(network, OptimizerOptions("Muon", 0.02, 0, 0.1), map)
    norms = [module for module in network.modules() if isinstance(module, Norm)]
    running = [values for norm in norms for values in (norm.running_mean, norm.running_var)]
    widths = np.array([max(ink.shape[1], 4 * frames_needed(text)) for ink, text in examples])
    count = min(max(_EPOCHS * len(examples) // _BATCH, _FEWEST_STEPS), _MOST_STEPS)

    def loss(chosen: np.ndarray) -> torch.Tensor:
        width, batch = int(widths[chosen].mean()) // 8 * 8 + 16, [examples[n] for n in chosen]
        inks = [augment.warp(ink, width, 1.5, rng) for ink, _ in batch]
        training = Pass(torch.Generator())
        logits, lengths = network(*stack(inks, 1), training)
        torch._foreach_lerp_(running, training.statistics, 0.1)
        return ctc_loss(logits, lengths, [[labels[s] for s in text] for _, text in batch]) / _BATCH

    def steps() -> Iterator[Step]:
        for step in range(count):
            # Cells of like width, so that all can be stretched to one.
            apart = np.log(widths / rng.choice(widths)) + rng.normal(0, 0.2, len(widths))
            chosen = np.argsort(np.abs(apart))[:_BATCH]
            yield Step([partial(loss, chosen)], min((step + 1) / _WARM_UP, 1 - step / count))

    for _ in take_steps(network, optimizers, steps()):
        pass
    return Reader(symbols, OnnxNetwork(_NETWORK, network.weights()))


def train_readers(sets: Sequence[Examples], seed: int, threads: int) -> list[Reader]:
    """One for each set, side by side."""
    symbols = [BLANK, *sorted({symbol for cells in sets for _, text in cells for symbol in text})]
    with devices.seeded(abs(seed)):
        networks = [Crnn(_NETWORK, len(symbols)) for _ in sets]
    rngs = np.random.default_rng(abs(seed)).spawn(len(sets))
    with devices.thread_pool(len(sets) if threads > 1 else 1) as pool:
        return list(pool.map(_train, networks, [symbols] * len(sets), sets, rngs))
