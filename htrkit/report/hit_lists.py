"""The charts of the hit-list thesis, as PNG files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from htrkit.imaging.files import png_bytes
from htrkit.report.curves import as_png, chart

Curves = tuple[np.ndarray, np.ndarray]


def error_charts(reaches: np.ndarray, curves: Iterable[Curves | None]) -> Iterator[bytes]:
    """For each list's false accepts and false rejects. The axes are drawn once, for speed."""
    figure, axes = chart((4.5, 2), xlabel="distance to the centroid", ylabel="share")
    (accepts,) = axes.plot(reaches[[0, -1]], [0, 1], label="false accepts", animated=True)
    (rejects,) = axes.plot([], [], "--", label="false rejects", animated=True)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    (canvas := FigureCanvasAgg(figure)).draw()
    empty = canvas.copy_from_bbox(figure.bbox)
    for own in curves:
        canvas.restore_region(empty)
        for line, shares in zip((accepts, rejects), own or (), strict=False):
            line.set_data(reaches, shares)
            axes.draw_artist(line)
        yield png_bytes(np.asarray(canvas.buffer_rgba())[:, :, :3]) if own else b""


def loss_chart(losses: np.ndarray, title: str) -> bytes:
    """`losses` is `[folds, epochs, 2]`."""
    figure, axes = chart(title=title, xlabel="epoch", ylabel="MSE: mean of the folds, with its SD")
    epochs = np.arange(1, losses.shape[1] + 1)
    for own, name in zip(losses.transpose(2, 0, 1), ("training", "validation"), strict=True):
        axes.errorbar(epochs, own.mean(axis=0), own.std(axis=0), marker=".", capsize=3, label=name)
    axes.set(ylim=0, xticks=epochs[:: len(epochs) // 12 + 1])
    axes.legend()
    return as_png(figure)


def prediction_chart(right: np.ndarray, ratings: np.ndarray, title: str) -> bytes:
    figure, axes = chart(title=title, xlabel="right words", ylabel="rating: mean, with its SD")
    counts = np.unique(right)
    groups = [ratings[right == count] for count in counts]
    axes.plot([1, 25], [1, 25], ":", color="grey")
    axes.errorbar(counts, list(map(np.mean, groups)), list(map(np.std, groups)), fmt="o", capsize=3)
    return as_png(figure)


def posterior_chart(likelihood: np.ndarray, priors: np.ndarray, posteriors: np.ndarray) -> bytes:
    figure = Figure(figsize=(10, 5.5), layout="constrained")
    places, names = (
        np.arange(1, 26),
        ("below 5", "5 to 9", "9 to 13", "13 to 17", "17 to 21", "from 21"),
    )
    for number, axes in enumerate(figure.subplots(2, 3, sharex=True).ravel()):
        axes.bar(places, posteriors[number], color="#9ecae1", label="posterior")
        axes.plot(places, priors[number], color="#d55e00", label="prior")
        axes.plot(places, likelihood, ":", color="black", label="likelihood")
        axes.set_title(f"{number + 1}: ratings {names[number]}")
    figure.axes[0].legend()
    figure.supxlabel("place in the hit list")
    return as_png(figure)


def gain_chart(gains: Mapping[str, Sequence[float]], title: str) -> bytes:
    figure, axes = chart((10, 4.5), title=title, ylabel="gain in mean F1")
    axes.boxplot(list(gains.values()), notch=True, tick_labels=list(gains))
    return as_png(figure)
