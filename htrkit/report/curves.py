"""Charts of training runs and of search, as PNG files."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator


def as_png(figure: Figure) -> bytes:
    figure.savefig(buffer := io.BytesIO(), format="png")
    return buffer.getvalue()


def chart(size: tuple[float, float] = (5.5, 4.2), **settings: Any) -> tuple[Figure, Axes]:
    figure = Figure(figsize=size, layout="constrained")
    axes = figure.add_subplot(axisbelow=True, **settings)
    axes.grid(alpha=0.3)
    return figure, axes


def learning_curve(history: Sequence[dict[str, float]]) -> bytes:
    """A PNG of the loss and the CER in each row of `metrics.csv`."""
    figure = Figure(figsize=(9, 3.6))
    figure.subplots_adjust(left=0.08, right=0.98, bottom=0.14, top=0.9, wspace=0.22)
    epochs = [row["epoch"] for row in history]
    panels = ("loss", "CTC loss of a line", 1), ("cer", "CER in %, without a language model", 100)
    curves = {"tr": "training", "va": "validation"}
    if history and "va_cer" not in history[0]:
        del curves["va"]
    for axes, (column, title, factor) in zip(figure.subplots(1, 2), panels, strict=True):
        for prefix, label in curves.items():
            values = [factor * row.get(f"{prefix}_{column}", np.nan) for row in history]
            axes.plot(epochs, values, marker=".", label=label)
        # The first epochs would flatten the rest.
        late = [
            factor * r.get(f"{p}_{column}", 0) for r in history[len(history) // 4 :] for p in curves
        ]
        top = min(axes.get_ylim()[1], 3 * max(late, default=1)) or 1
        axes.set(title=title, xlabel="epoch", ylim=(0, top))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.grid(alpha=0.3)
        axes.legend(loc="upper right")
    return as_png(figure)


def precision_curve(recalls: np.ndarray, precisions: np.ndarray, title: str) -> bytes:
    figure, axes = chart(title=title, xlabel="recall", xlim=(0, 1), ylim=(0, 1.02))
    axes.set_ylabel("interpolated precision, mean over the queries")
    axes.plot(recalls, precisions)
    return as_png(figure)
