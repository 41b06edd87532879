"""htr-netout."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from htrkit.cli.pylaia.groups import CommonOptions, DataOptions, LoggingOptions
from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import atomic_write, refuse_foreign
from htrkit.core.result import Result
from htrkit.nn.options import HardwareOptions, at_least


@dataclass(frozen=True)
class NetoutOptions:
    """What is written.

    Args:
        output_transform: What to apply to the logits, if anything.
        matrix: A file for binary Kaldi matrices, in the experiment's folder.
        lattice: A file for Kaldi text lattices, in the experiment's folder.
        digits: Significant digits in a lattice.
    """

    output_transform: Literal["softmax", "log_softmax"] | None = None
    matrix: Path | None = None
    lattice: Path | None = None
    digits: int = 10

    def __post_init__(self) -> None:
        at_least(self, digits=1)


def netout(
    img_list: Path,
    *,
    img_dirs: list[Path] | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    common: CommonOptions = CommonOptions(),
    data: DataOptions = DataOptions(),
    netout: NetoutOptions = NetoutOptions(),
    trainer: HardwareOptions = HardwareOptions(),
    logging: LoggingOptions = LoggingOptions(),
) -> Result:
    """Write the network's output for each line image, for Kaldi."""
    import numpy as np

    from htrkit.cli.pylaia.experiment import open_experiment
    from htrkit.core.probabilities import log_softmax
    from htrkit.formats import kaldi
    from htrkit.recognize.loading import map_line_images, open_network

    logging.apply(common)
    writers: dict[Path, Callable[[str, np.ndarray], bytes]] = {}
    if netout.matrix:
        writers[common.experiment / netout.matrix] = kaldi.matrix
    if netout.lattice:
        writers[common.experiment / netout.lattice] = partial(kaldi.lattice, digits=netout.digits)
    if not writers:
        raise HtrError("nothing to write", fix="give --netout.matrix or --netout.lattice")
    for path in writers:
        refuse_foreign(path, kaldi.SIGNATURE, overwrite)
    model = open_experiment(common, data)

    def finish(key: str, crop: object, shape: object, values: np.ndarray) -> list[bytes]:
        if netout.output_transform:
            values = log_softmax(values)
        if netout.output_transform == "softmax":
            values = np.exp(values)
        return [write(key, values) for write in writers.values()]

    failures, count = Failures(), 0
    network = open_network(model, trainer)
    results = map_line_images(finish, img_list, img_dirs or [], model.spec, network, jobs)
    with ExitStack() as stack:
        files = [stack.enter_context(atomic_write(path)) for path in writers]
        for entries in failures.sift(results):
            count += 1
            for file, entry in zip(files, entries, strict=True):
                file.write(entry)
    return Result({"lines": count, "files": list(map(str, writers))}, failures=failures.messages)
