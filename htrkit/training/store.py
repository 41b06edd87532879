"""Training lines, kept on disk so that memory does not grow with their number."""

import marshal
import os
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from htrkit.core.files import naming, write_bytes
from htrkit.core.model import ModelSpec
from htrkit.imaging.files import read_line_image
from htrkit.imaging.network_input import scaled_size, to_ink
from htrkit.parallel import RANK_VARIABLES


class Sample(NamedTuple):
    """A line with its symbols in the order of the image. `image` is pixels, or a file of them."""

    key: str
    symbols: Sequence[str]
    image: np.ndarray | Path

    def ink(self, spec: ModelSpec) -> np.ndarray:
        image = self.image
        if isinstance(image, Path):
            image, _ = read_line_image(image, spec.color_mode)
        return to_ink(image, spec)


def frames_needed(symbols: Sequence[object]) -> int:
    """CTC takes a frame for each symbol, and a blank between two that are the same."""
    return len(symbols) + sum(a == b for a, b in pairwise(symbols))


class LineStore:
    """Samples in a scratch file. In memory each takes 24 bytes. Any process may read it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.alphabet: set[str] = set()
        self._offsets = array("q")
        self._sizes = array("i")

    def __len__(self) -> int:
        return len(self._offsets)

    def extend(self, samples: Sequence[tuple[Sample, tuple[int, ...]]]) -> None:
        """Add samples, each with the shape of its image."""
        with naming(self.path), open(self.path, "ab") as file:
            for (key, symbols, image), shape in samples:
                self._offsets.append(file.tell())
                self._sizes.extend((*shape[:2], len(symbols), frames_needed(symbols)))
                self.alphabet.update(symbols)
                content = str(image) if isinstance(image, Path) else image.tobytes()
                file.write(marshal.dumps((key, " ".join(symbols), shape, content)))

    def __getitem__(self, index: int) -> Sample:
        with naming(self.path), open(self.path, "rb") as file:
            file.seek(self._offsets[index])
            key, text, shape, content = marshal.load(file)
        symbols = text.split(" ") if text else []
        if isinstance(content, str):
            return Sample(key, symbols, Path(content))
        return Sample(key, symbols, np.frombuffer(content, np.uint8).reshape(shape))

    def __iter__(self) -> Iterator[Sample]:
        return map(self.__getitem__, range(len(self)))

    def subset(self, indices: Sequence[int]) -> "LineStore":
        """A store of some of the samples, which reads the same file. It keeps the alphabet."""
        other = LineStore(self.path)
        other.alphabet = self.alphabet
        for index in indices:
            other._offsets.append(self._offsets[index])
            other._sizes.extend(self._sizes[4 * index : 4 * index + 4])
        return other

    def sizes(self) -> np.ndarray:
        """`[N, 4]`: each image's height and width, its symbols, and the frames that they need."""
        return np.array(self._sizes).reshape(-1, 4)

    def widths(self, spec: ModelSpec) -> np.ndarray:
        """Each line's width as the network will see it."""
        shapes = self.sizes()[:, :2]
        return np.fromiter((scaled_size(tuple(s.tolist()), spec)[1] for s in shapes), np.int32)


@contextmanager
def scratch_stores(folder: Path, count: int) -> Iterator[list[LineStore]]:
    """Empty stores in `folder`, whose files go afterwards. A killed run's go at the next."""
    process = "-".join(os.environ.get(name) or "0" for name in RANK_VARIABLES)
    paths = [folder / f".lines-{process}-{number}" for number in range(count)]
    for path in paths:
        write_bytes(path, b"")
    try:
        yield [LineStore(path) for path in paths]
    finally:
        for path in paths:
            path.unlink(missing_ok=True)
