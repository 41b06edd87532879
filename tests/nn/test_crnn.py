from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
import torch

from htrkit.core.architecture import Activation, Architecture, Block
from htrkit.core.model import ModelSpec
from htrkit.nn.crnn import Crnn, stack
from htrkit.nn.network import TorchNetwork
from htrkit.nn.options import OptimizerOptions, Recipe, TrainerOptions
from htrkit.runtime.models import Model
from htrkit.runtime.onnx_network import OnnxNetwork
from htrkit.training.batches import Loader, Piece, Plan
from htrkit.training.presets import PRESETS
from htrkit.training.steps import LINES, Worker
from htrkit.training.store import Sample, scratch_stores

BLOCKS = Block(4, (4, 3), (1, 2), (2, 1), (2, 1)), Block(6, (3, 4), pool=(2, 2), batchnorm=False)
BASE = Architecture(BLOCKS, "avgpool", 3, rnn_layers=2, rnn_units=8)
NETWORKS = {
    "lstm": BASE,
    "gru, colour": replace(BASE, rnn_type="GRU", channels=3),
    "rnn, maxpool": replace(BASE, rnn_type="RNN", pooling="maxpool", rows=7),
    **{
        name: replace(BASE, blocks=(replace(BLOCKS[0], activation=name),))
        for name in get_args(Activation)
    },
    **{name: preset.architecture for name, preset in PRESETS.items()},
}
SYMBOLS = ("<ctc>", "a", "b", "c", "d")


def random_network(architecture):
    torch.manual_seed(0)
    crnn = Crnn(architecture, len(SYMBOLS))
    for name, value in crnn.state_dict().items():
        if "norm" in name:
            value.uniform_(0.5, 1.5) if "var" in name else value.normal_()
    return crnn


def random_lines(architecture):
    fixed = architecture.pooling == "none" and architecture.smallest(architecture.rows + 1, 0) - 1
    rng = np.random.default_rng(0)
    sizes = (40, 90), (23, 31), (57, 64), (40, architecture.smallest(1))
    return [
        rng.integers(256, size=(fixed or h, w, architecture.channels), dtype="u1") for h, w in sizes
    ]


@pytest.mark.parametrize("name", NETWORKS)
def test_a_padded_batch_in_torch_equals_single_lines_in_onnx(name):
    architecture = NETWORKS[name]
    weights, lines = random_network(architecture).weights(), random_lines(architecture)
    assert {key: value.shape for key, value in weights.items()} == architecture.shapes(5)
    model = Model(ModelSpec(architecture, SYMBOLS), weights, Path())
    batched = TorchNetwork(model, ["cpu"], torch.float32)(lines)
    exact, rough = (OnnxNetwork(architecture, weights, int8)(lines) for int8 in (False, True))
    alone = OnnxNetwork(architecture, weights)
    for line, a, b, c in zip(lines, batched, exact, rough, strict=True):
        assert np.array_equal(alone([line])[0], b)
        assert a.shape == b.shape == (architecture.output(line.shape[1]), 5)
        assert np.abs(a - b).max() < 1e-4
        assert np.abs(a - c).max() < 0.15


@pytest.mark.parametrize("on_gpu", [True, False])
def test_a_batch_that_runs_out_of_memory_is_split(on_gpu, monkeypatch):
    architecture = replace(BASE, blocks=BLOCKS[1:])
    crnn = random_network(architecture)
    worker = Worker(crnn, ModelSpec(architecture, SYMBOLS), [])
    piece = Piece(*stack(random_lines(architecture)), [[1, 2], [3], [4, 4], [1]], seed=0)
    whole, _ = worker.gradient(piece, torch.float32, 1)
    forward, tried = crnn.forward, []

    def small_card(ink, *rest):
        tried.append(len(ink))
        if len(ink) > 2 and on_gpu:
            raise torch.OutOfMemoryError
        torch.empty(2**55 * (len(ink) > 2))
        return forward(ink, *rest)

    monkeypatch.setattr(crnn, "forward", small_card)
    for _ in range(2):
        split, totals = worker.gradient(piece, torch.float32, 1)
        torch.testing.assert_close(split, whole, atol=1e-4, rtol=1e-4)
    assert tried == [4, 2, 2, 2, 2] and totals[LINES] == 4


@pytest.mark.parametrize("name", ["lstm", "standard"])
def test_bf16_gives_nearly_the_same_gradient(name):
    architecture = NETWORKS[name]
    if not torch.ops.mkldnn._is_mkldnn_bf16_supported():  # oneDNN then has no bf16 LSTM
        architecture = replace(architecture, rnn_type="GRU")
    worker = Worker(random_network(architecture), ModelSpec(architecture, SYMBOLS), [])
    piece = Piece(*stack(random_lines(architecture)[:3]), [[1, 2], [3], [4, 4]], seed=0)
    a, b = (
        torch.cat([g.reshape(-1) for g in worker.gradient(piece, dtype, 1)[0]])
        for dtype in (torch.float32, torch.bfloat16)
    )
    assert b.dtype == torch.float32 and torch.cosine_similarity(a, b, dim=0) > 0.98


def test_ranks_share_each_epoch_evenly_and_in_a_new_order():
    widths = np.random.default_rng(0).integers(100, 2000, 203)
    plan = Plan(np.arange(203), widths, lines_per_step=8, lines_per_piece=2, pool=26, seed=1)

    def lines(epoch, rank, start=0):
        return [
            [int(i) for p in s.pieces for i in p.lines] for s in plan.epoch(epoch, start, rank, 2)
        ]

    first, second = lines(0, 0), lines(0, 1)
    assert sorted(sum(first + second, [])) == list(range(203))
    assert all(abs(len(a) - len(b)) <= 1 for a, b in zip(first, second, strict=True))
    assert (
        np.median(
            [widths[a + b].max() / widths[a + b].min() for a, b in zip(first, second, strict=True)]
        )
        < 1.35
    )
    assert lines(1, 0) != first and lines(0, 0, start=5) == first[5:]


def test_worker_processes_load_what_threads_would(tmp_path):
    spec = ModelSpec(BASE, SYMBOLS)
    recipe = Recipe(OptimizerOptions(), TrainerOptions(), 2, seed=0, patience=1, augment=1.0)
    with scratch_stores(tmp_path, 1) as (store,):
        store.extend([(Sample("k", ["a"], x[..., 0]), x.shape[:2]) for x in random_lines(BASE)])
        plan, loader = (
            Plan(np.arange(4), store.widths(spec), 2, 2, 2, 0),
            Loader(store, spec, recipe, False),
        )
        steps = list(plan.epoch(0, 0, 0, 1))
        for step, loaded in zip(steps, loader.ahead(steps, workers=1), strict=True):
            assert torch.equal(loader.piece(step.pieces[0]).ink, loaded.pieces[0].ink)
