"""Charts of how often a register's proposals are right, as PNG files."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.files import write_bytes
from htrkit.report.curves import as_png, chart


def accuracy_bars(groups: Mapping[str, dict[str, Any]], title: str) -> bytes:
    size = min(max(1.3 * len(groups) + 2, 4.5), 20), 4.2
    figure, axes = chart(size, title=title, ylabel="cells right, in %", ylim=(0, 118))
    places = np.arange(len(groups))
    for shift, key, name in (
        (-0.2, "accuracy_without_hmm", "without the HMM"),
        (0.2, "accuracy", "with it"),
    ):
        heights = [group[key] or 0 for group in groups.values()]
        axes.bar_label(axes.bar(places + shift, heights, 0.4, label=name), fmt="%.1f")
    axes.set_xticks(places, list(groups), parse_math=False)
    axes.set_yticks(range(0, 101, 20))
    axes.legend(loc="upper center", ncols=2)
    return as_png(figure)


def learning_chart(points: Mapping[int, dict[str, Any]], title: str) -> bytes:
    figure, axes = chart(xlabel="typed rows", ylabel="cells right, in %", ylim=(0, 100))
    axes.set_title(title, parse_math=False)
    for key, name, style in (
        ("accuracy", "with the HMM", "-o"),
        ("accuracy_without_hmm", "without it", "--."),
    ):
        axes.plot(list(points), [point[key] for point in points.values()], style, label=name)
    axes.legend(loc="lower right")
    return as_png(figure)


def write_report(out: Path, report: dict[str, Any]) -> None:
    """Four charts and report.json, for a cross-validation."""
    note = ", with no recogniser" if report["features"] == "auto" else ""
    files = {
        "accuracy.png": accuracy_bars({"all cells": report}, f"{report['folds']} folds by row"),
        "columns.png": accuracy_bars(report["columns"], "By column"),
        "learning.png": learning_chart(report["learning_curve"], f"All columns{note}"),
        "learning-column.png": learning_chart(
            report["column_learning_curve"], f"Column {report['column']}{note}"
        ),
        "report.json": json.dumps(report, allow_nan=False).encode(),
    }
    for name, content in files.items():
        write_bytes(out / name, content)
