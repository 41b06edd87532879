"""htr-decode."""

import sys
from contextlib import nullcontext
from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.files import atomic_write, refuse_existing
from htrkit.core.result import INVOCATION, Result
from htrkit.nn.options import HardwareOptions
from htrkit.recognize.pylaia_options import (
    CommonOptions,
    DataOptions,
    DecodeOptions,
    LoggingOptions,
)


def decode(
    syms: Path,
    img_list: Path,
    *,
    img_dirs: list[Path] | None = None,
    out: Path | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    common: CommonOptions = CommonOptions(),
    data: DataOptions = DataOptions(),
    decode: DecodeOptions = DecodeOptions(),
    trainer: HardwareOptions = HardwareOptions(),
    logging: LoggingOptions = LoggingOptions(),
) -> Result:
    """Read line images, and print a row for each, in the order of the list.

    Args:
        out: A file for the rows, instead of stdout.
    """
    from htrkit.recognize.experiment import open_experiment
    from htrkit.recognize.pylaia_rows import decode_lines
    from htrkit.runtime.models import complete

    logging.apply(common)
    if out:
        refuse_existing(out, overwrite)
    model = complete(open_experiment(common, data), syms)
    results = decode_lines(model, img_list, img_dirs or [], decode, trainer, jobs)
    failures, invocation = Failures(), INVOCATION.get()
    if not out and (not invocation or invocation.json):
        lines = list(failures.sift(results))
        figures = {"lines": len(lines), "rows": [row for rows in lines for row in rows]}
        return Result(figures, failures=failures.messages)
    count = 0
    with atomic_write(out) if out else nullcontext(sys.stdout.buffer) as file:
        for rows in failures.sift(results):
            file.writelines(f"{row}\n".encode() for row in rows)
            count += 1
    return Result({"lines": count}, failures=failures.messages)
