"""htr-netout."""

from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.result import Result
from htrkit.nn.options import HardwareOptions
from htrkit.recognize.pylaia_options import (
    CommonOptions,
    DataOptions,
    LoggingOptions,
    NetoutOptions,
)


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
    from htrkit.recognize.experiment import open_experiment
    from htrkit.recognize.netout import KaldiArchives

    logging.apply(common)
    archives, failures = KaldiArchives(common.experiment, netout), Failures()
    archives.check(overwrite)
    model = open_experiment(common, data)
    count = archives.write(model, img_list, img_dirs or [], trainer, failures, jobs)
    files = [str(path) for path in archives.paths]
    return Result({"lines": count, "files": files}, failures=failures.messages)
