"""Charts and reports on hit lists, their raters and their samplers. Charts are PNG files."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from htrkit.core.errors import Failures
from htrkit.core.files import write_bytes
from htrkit.hitlists.classes import TOP
from htrkit.hitlists.ranking import Classified
from htrkit.imaging.files import png_bytes
from htrkit.report.curves import as_png, chart
from htrkit.report.html import data_url, render
from htrkit.report.sheets import Group, Tile, write_sheet

if TYPE_CHECKING:  # it would load SciPy
    from htrkit.hitlists.sampler_file import FittedSampler

Curves = tuple[np.ndarray, np.ndarray]


def error_charts(reaches: np.ndarray, curves: Iterable[Curves | None]) -> Iterator[bytes]:
    """For each list's false accepts and false rejects. The axes are drawn once, for speed."""
    figure, axes = chart((4.5, 2), xlabel="distance to the centroid", ylabel="share")
    (accepts,) = axes.plot(reaches[[0, -1]], [0, 1], label="false accepts", animated=True)
    (rejects,) = axes.plot([], [], "--", label="false rejects", animated=True)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    (canvas := FigureCanvasAgg(figure)).draw()
    empty = canvas.copy_from_bbox(figure.bbox)
    for pair in curves:
        if pair is None:
            yield b""
            continue
        canvas.restore_region(empty)
        for line, shares in zip((accepts, rejects), pair, strict=True):
            line.set_data(reaches, shares)
            axes.draw_artist(line)
        yield png_bytes(np.asarray(canvas.buffer_rgba())[:, :, :3])


def write_lists_sheet(
    path: Path,
    classified: Classified,
    shown: int,
    failures: Failures,
    overwrite: bool,
    jobs: int | None,
) -> None:
    """The top of each of the `shown` lists with the most labels, and its chart of errors."""
    lists, groups = classified.lists, []
    counts = np.bincount(lists.labels[lists.labels >= 0])
    reaches = np.linspace(0, 1.6 * np.percentile(lists.nearest.squared, 99) ** 0.5, 80)
    numbers = np.argsort(-counts, kind="stable")[: max(shown, 0)].tolist()
    charts = error_charts(reaches, (lists.error_curves(number, reaches) for number in numbers))
    for number, picture in zip(numbers, charts, strict=True):
        rows = classified.rows[number]
        title = f"{lists.texts[number]}: {len(rows)} words, {counts[number]} labelled"
        tiles = [
            Tile(row, row.others["distance"], marked=row.others["labelled"] == "1")
            for row in rows[:TOP]
        ]
        groups.append(Group(title, tiles, picture))
    title = "Hit lists, with labels outlined"
    write_sheet(path, title, groups, len(classified.rows), failures, overwrite, jobs)


def loss_chart(losses: np.ndarray, title: str) -> bytes:
    """`losses` is `[folds, epochs, 2]`."""
    figure, axes = chart(title=title, xlabel="epoch", ylabel="MSE: mean of the folds, with its SD")
    epochs = np.arange(1, losses.shape[1] + 1)
    for mse, name in zip(losses.transpose(2, 0, 1), ("training", "validation"), strict=True):
        axes.errorbar(epochs, mse.mean(axis=0), mse.std(axis=0), marker=".", capsize=3, label=name)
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


def posterior_chart(fitted: "FittedSampler") -> bytes:
    figure = Figure(figsize=(10, 5.5), layout="constrained")
    places = np.arange(1, TOP + 1)
    names = "below 5", "5 to 9", "9 to 13", "13 to 17", "17 to 21", "from 21"
    for number, axes in enumerate(figure.subplots(2, 3, sharex=True).ravel()):
        axes.bar(places, fitted.posteriors[number], color="#9ecae1", label="posterior")
        axes.plot(places, fitted.priors[number], color="#d55e00", label="prior")
        axes.plot(places, fitted.likelihood, ":", color="black", label="likelihood")
        axes.set_title(f"{number + 1}: ratings {names[number]}")
    figure.axes[0].legend()
    figure.supxlabel("place in the hit list")
    return as_png(figure)


def gain_chart(gains: Mapping[str, Sequence[float]], title: str) -> bytes:
    figure, axes = chart((10, 4.5), title=title, ylabel="gain in mean F1")
    axes.boxplot(list(gains.values()), notch=True, tick_labels=list(gains))
    return as_png(figure)


def write_comparison(out: Path, report: dict[str, Any], fitted: "FittedSampler") -> None:
    """report.html and report.json, for a comparison of samplers."""
    scopes = {"all_words": "F1 on all words", "never_labelled": "F1 on words never labelled"}
    pictures = {"posteriors": data_url(posterior_chart(fitted))}
    for scope, title in scopes.items():
        samplers = report["thesis"][scope]["samplers"]
        gains = {name: sampler["gains"] for name, sampler in samplers.items()}
        pictures[scope] = data_url(gain_chart(gains, title))
    page = render("samplers.html", **report, scopes=scopes, pictures=pictures)
    write_bytes(out / "report.html", page)
    write_bytes(out / "report.json", json.dumps(report, allow_nan=False).encode())
