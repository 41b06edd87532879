"""What the hit-list commands share: an index's labels, its words' crops, and raters."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import write_bytes
from htrkit.formats.arrays import arrays_bytes, read_arrays
from htrkit.formats.boxes import read_labelled
from htrkit.hitlists.mosaics import as_grey, mosaics, similarities, tile
from htrkit.hitlists.options import FeatureSource
from htrkit.imaging.boxes import cut_box
from htrkit.imaging.scans import PageImage
from htrkit.parallel import cores, parallel_map
from htrkit.search.index import Index, open_index
from htrkit.search.matching import BoxMatcher

if TYPE_CHECKING:
    from htrkit.nn.inception import Inception
    from htrkit.nn.raters import Inputs, Kind, Rater

RATER_VERSION, RATER_FILE = 1, "rater.safetensors"


def read_labels(
    index: Index, path: Path, failures: Failures, needed: bool = True
) -> dict[int, str]:
    """By word. A label goes to the word that its box overlaps most, by an IoU of 0.5 or more."""
    rows = read_labelled(path, failures)
    labels: dict[int, str] = {}
    words = BoxMatcher(index, rows).words_of_rows.tolist()
    for word, row in zip(words, rows, strict=True):
        if word >= 0 and labels.setdefault(word, row.text) != row.text:
            cause = f"this word is also labelled {labels[word]!r}, which is taken"
            failures.add(HtrError(cause, path=path, line=row.line))
    if lost := [row for word, row in zip(words, rows, strict=True) if word < 0]:
        log.warning(
            "%s: %d labels are on no indexed word, as in line %d", path, len(lost), lost[0].line
        )
    if needed and not labels:
        raise HtrError("labels no word of this index", path=path)
    return dict(sorted(labels.items()))


@dataclass
class Words:
    """An index's words, as classifiers and raters see them."""

    index: Index
    features: FeatureSource
    jobs: int | None

    def crops(self, words: np.ndarray) -> Iterator[np.ndarray]:
        """`words` must be sorted."""

        def cut(on_page: list[int]) -> list[np.ndarray]:
            page = self.index.row(on_page[0])
            grey = PageImage(page.image, page.frame).scan().image
            return [cut_box(grey, box).copy() for box in self.index.words["box"][on_page].tolist()]

        pages = (
            list(on_page) for _, on_page in groupby(words.tolist(), self.index.words["page"].item)
        )
        return (crop for crops in parallel_map(cut, pages, self.jobs) for crop in crops)

    @cached_property
    def _inception(self) -> "Inception":
        from htrkit.nn.inception import Inception

        return Inception(cores(self.jobs))

    @cached_property
    def vectors(self) -> np.ndarray:
        if self.features == "index":
            return np.asarray(self.index.vectors)
        # They take a tenth of a second each, so they are kept until the index changes.
        path, state = self.index.folder / "inception.safetensors", repr(self.index.entries)
        fields = {"index": hashlib.sha256(state.encode()).hexdigest()}
        if path.exists() and (kept := read_arrays(path, "inception", 1))[0] == fields:
            return kept[1]["vectors"]
        vectors = self._inception(self.crops(np.arange(len(self.index))), len(self.index))
        write_bytes(path, arrays_bytes("inception", 1, fields, {"vectors": vectors}))
        return vectors

    @property
    def identity(self) -> str:
        return self.index.features.fingerprint if self.features == "index" else self.features

    def tiles(self, lists: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        """Gives the mosaics of those of these lists whose numbers it is given."""
        words, places = np.unique(lists, return_inverse=True)
        tiles = np.array(list(map(tile, self.crops(words))))
        return lambda chosen: mosaics(tiles[places.reshape(lists.shape)[chosen]])

    def rater_inputs(self, kind: "Kind", lists: np.ndarray) -> "Inputs":
        if kind == "features":
            parts = np.array_split(lists, len(lists) // 500 + 1)
            return np.vstack([similarities(self.vectors[part]) for part in parts]).__getitem__
        tiles = self.tiles(lists)
        if kind == "custom":
            return tiles
        images = (as_grey(tiles(one)[0]) for one in np.arange(len(lists))[:, None])
        return self._inception(images, len(lists)).__getitem__

    def ratings(self, rater: "Rater", lists: np.ndarray) -> np.ndarray:
        if not len(lists):
            return np.zeros(0)
        return rater.rate(self.rater_inputs(rater.kind, lists), len(lists), cores(self.jobs))

    def load_rater(self, path: Path) -> "Rater":
        from htrkit.nn.raters import Rater

        path = path / RATER_FILE if path.is_dir() else path
        fields, weights = read_arrays(path, "rater", RATER_VERSION)
        if fields.get("network") == "features" and fields.get("features") != self.identity:
            raise HtrError("was trained on other features than these", path=path)
        try:
            return Rater(fields["network"], weights or {"": np.zeros(0)})
        except (KeyError, RuntimeError, TypeError) as error:
            raise HtrError("damaged: its weights are not those of a rater", path=path) from error


def open_words(folder: Path, features: FeatureSource = "index", jobs: int | None = None) -> Words:
    """Those of the index in `folder`."""
    return Words(open_index(folder), features, jobs)


def as_classes(labels: dict[int, str], fewest: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """The labelled words whose text has `fewest` of them, and their classes' numbers."""
    _, classes, counts = np.unique(list(labels.values()), return_inverse=True, return_counts=True)
    kept = counts[classes] >= fewest
    if not kept.any():
        raise HtrError(f"no text is the label of {fewest} words", fix="label more words")
    return np.array(list(labels))[kept], np.unique(classes[kept], return_inverse=True)[1]
