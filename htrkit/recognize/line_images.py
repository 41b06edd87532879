"""Running a network over a list of ready-cut line images."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from htrkit.core.crop import Crop
from htrkit.core.errors import HtrError
from htrkit.core.model import ModelSpec, Network
from htrkit.core.progress import track
from htrkit.formats.tables import read_list
from htrkit.imaging.files import ImageFinder, read_line_image
from htrkit.imaging.network_input import ready_cut, to_ink
from htrkit.parallel import catching, chunked, parallel_map

T = TypeVar("T")


class LineImage(NamedTuple):
    """`shape` is that of the file's pixels; `ink` is what the network is given."""

    key: str
    shape: tuple[int, ...]
    crop: Crop
    ink: np.ndarray


@dataclass(frozen=True)
class _BatchJob(Generic[T]):
    finish: Callable[[LineImage, np.ndarray], T]
    folders: Sequence[Path]
    spec: ModelSpec
    network: Network
    finder: ImageFinder = field(default_factory=ImageFinder)

    def _load(self, key: str) -> LineImage:
        path = self.finder.line(key, self.folders)
        pixels, settings = read_line_image(path, self.spec.color_mode)
        try:
            crop = ready_cut(pixels, settings, self.spec)
            return LineImage(key, pixels.shape, crop, to_ink(crop.image, self.spec))
        except HtrError as error:
            raise HtrError(str(error), path=path) from error

    def __call__(self, keys: list[str]) -> list[T | HtrError]:
        lines = list(map(catching(self._load), keys))
        logits = iter(self.network([line.ink for line in lines if isinstance(line, LineImage)]))
        return [
            self.finish(line, next(logits)) if isinstance(line, LineImage) else line
            for line in lines
        ]


def map_line_images(
    finish: Callable[[LineImage, np.ndarray], T],
    img_list: Path,
    folders: Sequence[Path],
    spec: ModelSpec,
    network: Network,
    jobs: int | None,
) -> Iterator[T | HtrError]:
    """Stream `finish(line, logits)` for a list's lines, in its order."""
    job = _BatchJob(finish, folders, spec, network)
    chunks = chunked(read_list(img_list), network.batch_size)
    batches = parallel_map(job, chunks, jobs, forked=not network.on_gpu)
    # A pipe can be read only once.
    total = sum(1 for _ in read_list(img_list)) if img_list.is_file() else None
    return track((result for batch in batches for result in batch), "Reading", total)
