"""Lines in the missing languages, joined from the letters of real hands.

A model that reads fairly well finds the letters. A new line takes them from one page, in runs of
a few where it can, so that most joins are the writer's own.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from htrkit.core.errors import HtrError
from htrkit.core.model import ModelSpec
from htrkit.core.text import spell
from htrkit.decoding.align import align
from htrkit.metrics import distance
from htrkit.parallel import parallel_map, spaced
from htrkit.runtime.models import load_model
from htrkit.runtime.onnx_network import OnnxNetwork
from scripts.ready_made.books import line_words, read_books
from scripts.ready_made.design import Design
from scripts.ready_made.mix import StoredLine, split
from scripts.ready_made.shards import STORED, CutLine, read_shards, write_shard

# The percentage of spliced lines in each language and script.
SHARES = {
    ("eng", "round"): 42,
    ("nld", "round"): 14,
    ("deu", "round"): 8,
    ("deu", "kurrent"): 12,
    ("fra", "round"): 6,
    ("ita", "round"): 7,
    ("lat", "round"): 6,
    ("spa", "round"): 5,
}
_KURRENT_SOURCES = ("early-modern-german", "FONDUE-DE-MSS")
_SHORTEST_DONOR, _FEWEST_ON_A_PAGE = 12, 200  # characters
_HIGHEST_CER = 0.3
_LONGEST_RUN, _LINES_FROM_A_PAGE = 5, 12


class Aligned(NamedTuple):
    """`middles` has the column at which the model reads each character."""

    line: StoredLine
    middles: np.ndarray


class Donor(NamedTuple):
    """`cuts` has the column before each character, and that after the last."""

    line: StoredLine
    cuts: np.ndarray


def letter_cuts(image: np.ndarray, middles: np.ndarray) -> np.ndarray:
    """Between each two letters, the column with least ink near half way."""
    ink = cv2.blur((255 - image).sum(0, np.float32)[None], (3, 1))[0]
    cuts = [0]
    for left, right in zip(middles[:-1], middles[1:], strict=True):
        columns = np.arange(int(left), int(right) + 1).clip(0, len(ink) - 1)
        off_centre = (columns - (left + right) / 2) / (right - left)
        costs = ink[columns] / (ink.mean() + 1) + 8 * off_centre**2
        cuts.append(int(columns[np.argmin(costs)]))
    return np.array([*cuts, len(ink)])


def _aligned(network: OnnxNetwork, spec: ModelSpec, line: StoredLine) -> Aligned | None:
    """None for a line that the model reads too badly to know where its letters are."""
    assert spec.lines
    image = line.shard.image(line.entry)
    size = round(image.shape[1] * Design.pitch / line.pitch), spec.lines.line_height
    (logits,) = network([255 - cv2.resize(image, size, interpolation=cv2.INTER_AREA)[:, :, None]])
    labels = [spec.labels[symbol] for symbol in spell(line.entry.text)]
    read = [label for label, _ in groupby(logits.argmax(1).tolist()) if label]
    found = align(logits, labels)
    if found is None or distance(labels, read) > _HIGHEST_CER * len(labels):
        return None
    frames = np.array([(span.start + span.end) / 2 for span in found.spans])
    return Aligned(line, frames * image.shape[1] / len(logits))


def lag_of(lines: Sequence[Aligned]) -> float:
    """How many letters' widths late the model reads: that which puts spaces on the least ink."""
    lags = np.linspace(-0.8, 0.8, 33)
    totals = np.zeros(len(lags))
    for line, middles in lines:
        ink = (255 - line.shard.image(line.entry)).sum(0)
        spaces = middles[[character == " " for character in line.entry.text]]
        columns = spaces[:, None] - lags * line.pitch
        totals += np.interp(columns, np.arange(len(ink)), ink).sum(0)
    return float(lags[np.argmin(totals)])


def find_donors(lines: Sequence[StoredLine], model: Path, jobs: int | None) -> list[Donor]:
    loaded = load_model(model)
    find = partial(_aligned, OnnxNetwork(loaded.spec.architecture, loaded.weights), loaded.spec)
    aligned = [found for found in parallel_map(find, lines, jobs) if found]
    lag = lag_of(spaced(aligned, 1000))
    return [
        Donor(line, letter_cuts(line.shard.image(line.entry), middles - lag * line.pitch))
        for line, middles in aligned
    ]


def _places(donors: Sequence[Donor], longest: int) -> dict[str, list[tuple[Donor, int]]]:
    """Where each run of characters is. A line's first and last bring margins, so are left out."""
    places = defaultdict(list)
    for donor in donors:
        text = donor.line.entry.text[:-1]
        for start in range(1, len(text)):
            for end in range(start + 1, min(start + longest, len(text)) + 1):
                places[text[start:end]].append((donor, start))
    return dict(places)


class Writer:
    """Writes in the hand of a page, and borrows from `others` the letters that it lacks."""

    def __init__(self, page: Sequence[Donor], others: dict[str, list[tuple[Donor, int]]]) -> None:
        self._places, self._others = _places(page, _LONGEST_RUN), others
        self._pitch = page[0].line.pitch

    def can_write(self, word: str) -> bool:
        return all(character in self._others for character in word)

    def write(self, text: str, rng: np.random.Generator) -> np.ndarray:
        margin = np.full((STORED.line_height, STORED.padding), 255, np.uint8)
        parts: list[np.ndarray] = [margin]
        while text:
            length = min(_LONGEST_RUN, len(text))
            while length > 1 and text[:length] not in self._places:
                length -= 1
            places = self._places.get(text[:length]) or self._others[text[0]]
            (line, cuts), start = places[rng.integers(len(places))]
            left = cuts[start]
            part = line.shard.image(line.entry)[:, left : max(cuts[start + length], left + 1)]
            width = max(round(part.shape[1] * self._pitch / line.pitch), 1)
            parts.append(cv2.resize(part, (width, len(part))))
            text = text[length:]
        return np.hstack([*parts, margin])


def spliced_lines(
    donors: Sequence[Donor], words: list[str], count: int, seed: int
) -> Iterator[CutLine]:
    by_page = groupby(donors, lambda donor: (donor.line.shard.name, donor.line.entry.page))
    pages = [list(page) for _, page in by_page]
    pages = [page for page in pages if sum(len(d.cuts) for d in page) >= _FEWEST_ON_A_PAGE]
    if not pages:
        raise HtrError("the model reads no page well enough to splice from", fix="train it longer")
    others, rng = _places(donors, 1), np.random.default_rng(seed)
    for number in range(-(-count // _LINES_FROM_A_PAGE)):
        writer = Writer(pages[rng.integers(len(pages))], others)
        for _ in range(_LINES_FROM_A_PAGE):
            if text := " ".join(filter(writer.can_write, line_words(words, rng))):
                yield CutLine(text, str(number), str(number), writer.write(text, rng))


def _script(line: StoredLine) -> str | None:
    if any(name in line.shard.name for name in _KURRENT_SOURCES):
        return "kurrent"
    return "round" if line.shard.group == "French cursive" else None


def splice(
    clones: Path, model: Path, store: Path, lines: int = 50_000, jobs: int | None = None
) -> None:
    """Splice lines in the languages that are not yet in the store.

    Args:
        clones: Holds a clone of each book in books.tsv.
        model: The model folder of an earlier run. A few minutes of training are enough.
        store: The folder of cut lines.
        lines: How many in all.
    """
    indices = {key: store / "train" / "spliced-{}-{}.json".format(*key) for key in SHARES}
    wanted = [key for key, index in indices.items() if not index.exists()]
    if not wanted:
        return
    real, _ = split(read_shards(store / "train"))
    real = [line for line in real if _script(line) and len(line.entry.text) >= _SHORTEST_DONOR]
    donors = find_donors(real, model, jobs)
    print(f"letters found in {len(donors)} of {len(real)} lines", flush=True)
    books = read_books(clones)

    def make(key: tuple[str, str]) -> str:
        language, script = key
        in_script = [donor for donor in donors if _script(donor.line) == script]
        seed, count = zlib.crc32(indices[key].name.encode()), lines * SHARES[key] // 100
        made = spliced_lines(in_script, books[language], count, seed)
        return f"{language}, {script}: {write_shard(indices[key], 'spliced', STORED, made)} lines"

    for report in parallel_map(make, wanted, jobs):
        print(report, flush=True)
