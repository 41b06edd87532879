"""Writing a network's output for line images, as Kaldi's matrices and lattices."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import atomic_write, refuse_foreign
from htrkit.core.probabilities import log_softmax
from htrkit.formats import kaldi
from htrkit.nn.options import HardwareOptions
from htrkit.recognize.line_images import LineImage, map_line_images
from htrkit.recognize.loading import open_network
from htrkit.recognize.pylaia_options import NetoutOptions
from htrkit.runtime.models import Model


@dataclass(frozen=True)
class KaldiArchives:
    """The files that the options name, in `folder`."""

    folder: Path
    options: NetoutOptions

    @property
    def paths(self) -> list[Path]:
        return [self.folder / name for name in (self.options.matrix, self.options.lattice) if name]

    def check(self, overwrite: bool) -> None:
        if not self.paths:
            raise HtrError("nothing to write", fix="give --netout.matrix or --netout.lattice")
        if len(set(self.paths)) < len(self.paths):
            raise HtrError("--netout.matrix and --netout.lattice are one file", path=self.paths[0])
        for path in self.paths:
            refuse_foreign(path, kaldi.SIGNATURE, overwrite)

    def entries(self, line: LineImage, logits: np.ndarray) -> list[bytes]:
        """What a line adds to each of `paths`."""
        values, entries = logits, []
        if self.options.output_transform == "log_softmax":
            values = log_softmax(logits)
        elif self.options.output_transform == "softmax":
            values = np.exp(log_softmax(logits))
        if self.options.matrix:
            entries.append(kaldi.matrix(line.key, values))
        if self.options.lattice:
            entries.append(kaldi.lattice(line.key, values, self.options.digits))
        return entries

    def write(
        self,
        model: Model,
        img_list: Path,
        folders: Sequence[Path],
        hardware: HardwareOptions,
        failures: Failures,
        jobs: int | None,
    ) -> int:
        """Gives the number of lines that were written."""
        network, count = open_network(model, hardware), 0
        results = map_line_images(self.entries, img_list, folders, model.spec, network, jobs)
        with ExitStack() as stack:
            files = [stack.enter_context(atomic_write(path)) for path in self.paths]
            for entries in failures.sift(results):
                count += 1
                for file, entry in zip(files, entries, strict=True):
                    file.write(entry)
        return count
