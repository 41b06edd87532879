"""Folded CER on the development sets, by the best path, with no language model."""

from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from htrkit.core.errors import HtrError
from htrkit.core.model import ModelSpec
from htrkit.core.text import unspell
from htrkit.imaging.network_input import to_ink
from htrkit.metrics import distance
from htrkit.parallel import spaced
from htrkit.runtime.models import load_model
from htrkit.runtime.onnx_network import OnnxNetwork
from scripts.ready_made.convention import fold
from scripts.ready_made.cut import development_folder
from scripts.ready_made.shards import Shard, read_shards

_LINES_TO_MEASURE = 8
# Narrow writing that is read too narrow yields few characters, and would seem wide.
_FIRST_STRETCH = 1.5
_MISSED = 1.1  # a reading has fewer characters than its line


def _read(images: list[np.ndarray], network: OnnxNetwork, spec: ModelSpec) -> list[str]:
    paths = (logits.argmax(1) for logits in network([to_ink(image, spec) for image in images]))
    return [unspell(spec.symbols[label] for label, _ in groupby(path) if label) for path in paths]


def fitted_to_page(
    images: list[np.ndarray], network: OnnxNetwork, spec: ModelSpec, pitch: float
) -> ModelSpec:
    """`spec` with the stretch that gives a character of this page `pitch` pixels."""
    sample = spaced(images, _LINES_TO_MEASURE)
    texts = _read(sample, network, replace(spec, stretch=_FIRST_STRETCH * spec.stretch))
    characters = sum(map(len, texts)) * _MISSED
    stretch = pitch * characters / sum(image.shape[1] for image in sample)
    return replace(spec, stretch=min(max(stretch, spec.stretch / 2.5), spec.stretch * 3.5))


def _cer(shard: Shard, network: OnnxNetwork, spec: ModelSpec, pitch: float | None) -> float:
    edits = characters = 0
    for _, group in groupby(shard.entries, lambda entry: entry.page):
        entries = list(group)
        images = [shard.image(entry) for entry in entries]
        page_spec = fitted_to_page(images, network, spec, pitch) if pitch else spec
        texts = _read(images, network, page_spec)
        for entry, text in zip(entries, texts, strict=True):
            edits += distance(fold(entry.text), fold(text))
            characters += len(fold(entry.text))
    return round(100 * edits / characters, 1)


def score(model: Path, store: Path, pitch: float | None = None) -> dict[str, float]:
    """Score a model on each development set.

    Args:
        model: A model folder.
        store: The folder of cut lines.
        pitch: Scale each page to this many pixels a character, by a first reading of a few lines.
    """
    loaded = load_model(model)
    spec = loaded.spec
    assert spec.lines
    folder = development_folder(store, spec.lines)
    shards = read_shards(folder)
    if not shards:
        raise HtrError("holds no lines", path=folder, fix="run cut-development for this height")
    network = OnnxNetwork(spec.architecture, loaded.weights)
    figures = {shard.name: _cer(shard, network, spec, pitch) for shard in shards}
    return figures | {"mean": round(float(np.mean(list(figures.values()))), 1)}
