"""Which of the store's lines are held out, and which a leg of the run is shown."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from htrkit.core.errors import HtrError
from htrkit.core.model import ModelSpec
from htrkit.core.text import spell
from htrkit.training.store import LineStore, Sample, frames_needed
from scripts.ready_made import distort
from scripts.ready_made.convention import fold
from scripts.ready_made.design import Design
from scripts.ready_made.shards import STORED, Entry, Shard

_FEWEST_MANUSCRIPTS, _HELD_SHARE = 10, 0.04
_LARGE_MANUSCRIPT = 500  # lines
_SHORTEST_TWIN = 20  # characters; shorter lines are alike by chance
_FRAME, _SPARE_FRAMES = 4, 1.2
_MADE_UP = ("drawn", "spliced")
_SLANTS = (-0.2, 1.2)


class StoredLine(NamedTuple):
    """`pitch` is the width of a character on its page, in stored pixels."""

    shard: Shard
    entry: Entry
    pitch: float


def stored_lines(shard: Shard) -> list[StoredLine]:
    widths, characters = Counter[str](), Counter[str]()
    for entry in shard.entries:
        widths[entry.page] += entry.width
        characters[entry.page] += len(entry.text)
    return [StoredLine(shard, e, widths[e.page] / characters[e.page]) for e in shard.entries]


def _held_manuscripts(shard: Shard) -> set[str]:
    """A few small ones, from a source that has many."""
    sizes = Counter(entry.manuscript for entry in shard.entries)
    if shard.group in _MADE_UP or len(sizes) < _FEWEST_MANUSCRIPTS:
        return set()
    held, room = set(), _HELD_SHARE * sizes.total()
    for name in sorted(sizes, key=lambda name: zlib.crc32(name.encode())):
        if sizes[name] <= room:
            held.add(name)
            room -= sizes[name]
    return held


def split(shards: Sequence[Shard]) -> tuple[list[StoredLine], list[StoredLine]]:
    """Lines to train on, and those of whole manuscripts to validate on."""
    train, valid = list[StoredLine](), list[StoredLine]()
    for shard in shards:
        held = _held_manuscripts(shard)
        for line in stored_lines(shard):
            (valid if line.entry.manuscript in held else train).append(line)
    # Some manuscripts are in two sources.
    seen = {
        fold(line.entry.text)
        for line in train
        if line.shard.group not in _MADE_UP and len(line.entry.text) >= _SHORTEST_TWIN
    }
    return train, [line for line in valid if fold(line.entry.text) not in seen]


def line_weights(lines: Sequence[StoredLine], mix: dict[str, float]) -> np.ndarray:
    """Each line's probability. Within a group, only the lines of large manuscripts count less."""
    counts = Counter((line.shard.name, line.entry.manuscript) for line in lines)
    sizes = np.array([counts[line.shard.name, line.entry.manuscript] for line in lines])
    weights = np.minimum(np.sqrt(_LARGE_MANUSCRIPT / sizes), 1)
    members = defaultdict(list)
    for index, line in enumerate(lines):
        members[line.shard.group].append(index)
    for group, share in mix.items():
        if share and group not in members:
            raise HtrError(f"the store has no lines of {group!r}, to which the mix gives {share}")
    for group, indices in members.items():
        weights[indices] *= mix.get(group, 0) / weights[indices].sum()
    return weights / weights.sum()


def usual_pitch(lines: Sequence[StoredLine]) -> float:
    """Of real cursive, which is what users bring."""
    cursive = [line for line in lines if "cursive" in line.shard.group]
    return float(np.median([line.pitch for line in cursive or lines]))


class ShownLines(LineStore):
    """Stored lines as `training.fit` takes them. With a `seed`, each is distorted in its own way.

    `usual` is the stored pitch that becomes the design's.
    """

    def __init__(
        self, lines: Sequence[StoredLine], design: Design, usual: float, seed: int | None = None
    ) -> None:
        super().__init__(Path())
        self._lines, self._design, self._seed = lines, design, seed
        pitches = np.array([line.pitch if design.even_widths else usual for line in lines])
        widths = np.array([line.entry.width for line in lines]) * design.pitch / pitches
        if seed is not None:
            powers = np.random.default_rng(seed).uniform(-0.5, 0.5, len(lines))
            widths *= design.width_range**powers
        frames = np.array([frames_needed(line.entry.text) + 1 for line in lines])
        self._widths = np.maximum(widths, frames * _FRAME * _SPARE_FRAMES).astype(np.int32)

    def __len__(self) -> int:
        return len(self._lines)

    def widths(self, spec: ModelSpec) -> np.ndarray:
        return self._widths

    def __getitem__(self, index: int) -> Sample:
        shard, entry, _ = self._lines[index]
        ink = 255 - shard.image(entry)
        if self._seed is not None:
            rng = np.random.default_rng([self._seed, index])
            if not self._design.deslant:
                ink = distort.slanted(ink, rng.uniform(*_SLANTS))
            if rng.random() < self._design.wear:
                ink = distort.worn(ink, rng)
        size = int(self._widths[index]), self._design.height
        shrinks = size[0] < entry.width and size[1] <= STORED.line_height
        ink = cv2.resize(ink, size, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR)
        return Sample(f"{shard.name}.{entry.start}", spell(entry.text), 255 - ink)
