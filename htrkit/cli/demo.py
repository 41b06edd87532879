"""htr-demo."""

import contextvars
from itertools import count
from pathlib import Path

from htrkit.api.evaluate import evaluate
from htrkit.api.train import train
from htrkit.api.transcribe import transcribe
from htrkit.cli.synth import synth
from htrkit.core.errors import HtrError, log
from htrkit.core.result import Result


def demo(
    *, out: Path | None = None, minutes: float = 1.0, seed: int = 0, jobs: int | None = None
) -> Result:
    """Draw some pages, train on them, read other pages, and score the result.

    Args:
        out: An empty or new folder to work in; htr-demo by default.
        minutes: Time for training.
    """
    if out is None:
        names = (Path("htr-demo" if n == 1 else f"htr-demo-{n}") for n in count(1))
        out = next(name for name in names if not name.exists())
    elif out.exists() and any(out.iterdir()):
        raise HtrError("is not empty", path=out, fix="choose another --out")
    pages, unseen, model, read = (out / name for name in ("train", "test", "model", "transcribed"))
    report = (out / "report.html").absolute()
    log.info("1/4 htr-synth --out %s --pages 36, and 6 other pages in %s", pages, unseen)
    synth(out=pages, pages=36, seed=2 * seed, jobs=jobs)
    synth(out=unseen, pages=6, seed=2 * seed + 1, roughness=1.3, jobs=jobs)
    log.info("2/4 htr-train %s --out %s --minutes %g", pages, model, minutes)
    # In an empty context its clock starts now, and not when this command did.
    contextvars.Context().run(train, [pages], out=model, minutes=minutes, seed=seed, jobs=jobs)
    log.info("3/4 htr-transcribe %s --model %s --out %s", unseen, model, read)
    transcribe([unseen], model=model, out=read, jobs=jobs)
    log.info("4/4 htr-eval %s %s --html %s", unseen, read, report)
    scores = evaluate(unseen, read, html=report, jobs=jobs)
    return Result(scores.figures | {"report": str(report)}, f"{scores.text}\nReport: {report}")
