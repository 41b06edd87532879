"""htr-train."""

from pathlib import Path

from htrkit.core.calls import AnyPath, AnyPaths, library_call, optional_path, path_list
from htrkit.core.errors import Failures
from htrkit.core.result import Result, time_of_start
from htrkit.nn.options import Gpus, Layers, Precision
from htrkit.training.events import Cancel, OnEvent, Watcher
from htrkit.training.presets import PresetName


@library_call
def train(
    pages: AnyPaths,
    *,
    out: AnyPath,
    train: AnyPath | None = None,
    valid: AnyPath | None = None,
    minutes: float | None = None,
    from_: AnyPath | None = None,
    preset: PresetName | None = None,
    freeze: list[Layers] | None = None,
    text: AnyPaths | None = None,
    language_model: bool = True,
    resume: bool = False,
    overwrite: bool = False,
    images: AnyPath | None = None,
    symbols: AnyPath | None = None,
    line_height: int | None = None,
    gpus: Gpus = None,
    precision: Precision = "auto",
    tensorboard: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    on_event: OnEvent | None = None,
    cancel: Cancel | None = None,
) -> Result:
    """Train a recogniser on the lines that people have transcribed or corrected.

    Args:
        pages: PAGE or ALTO files, or folders of them.
        out: The model folder to make.
        train: A list of the pages to train on; by default all that are not for validation.
        valid: A list of the pages to validate on; by default some are set aside.
        minutes: Time for the whole command. Without it, training stops when it stops improving.
        from_: A model to fine-tune. It is not changed.
        preset: The network; by default the one that suits the time and the hardware.
        freeze: Parts of that model that do not learn.
        text: More text for the language model, as in [letters.txt,edition/].
        language_model: Whether to build one. It is kept only if it helps.
        resume: Carry on with the interrupted run in --out, with the flags that it began with.
        overwrite: Replace the model in --out, once the new one is whole.
        gpus: How many GPUs, -1 for all, or a list of their ids. By default one, if there is one.
        precision: auto is 16 bits where the hardware has them.
        tensorboard: Also write the metrics for TensorBoard.
        on_event: Called with each event of `htrkit.training.events`.
        cancel: Once it is set, the run is saved, and `Cancelled` is raised.
    """
    began = time_of_start()
    from htrkit.training.settings import Hardware, Settings

    settings = Settings(
        train=optional_path(train),
        valid=optional_path(valid),
        minutes=minutes,
        parent=optional_path(from_),
        preset=preset,
        freeze=tuple(freeze or ()),
        text=tuple(path_list(text)),
        language_model=language_model,
        images=optional_path(images),
        symbols=optional_path(symbols),
        line_height=line_height,
        precision=precision,
        tensorboard=tensorboard,
        seed=seed,
    )
    from htrkit.training.run import train_on_pages
    from htrkit.training.verdict import summary

    failures, watcher = Failures(), Watcher(on_event, cancel)
    figures = train_on_pages(
        path_list(pages), Path(out), settings, Hardware(gpus, jobs), failures,
        resume=resume, overwrite=overwrite, watcher=watcher, began=began,
    )  # fmt: skip
    return Result(figures, summary(figures), failures.messages) if figures else Result({})
