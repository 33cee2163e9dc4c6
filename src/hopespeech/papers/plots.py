"""Draw a comparison."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from hopespeech.files import replacing
from hopespeech.papers.compare import FOLDS, METRICS


def _folds(comparison: dict[str, Any]) -> Figure:
    figure = Figure((3.2 * len(METRICS), 3.4), layout="constrained")
    for axes, metric in zip(figure.subplots(1, len(METRICS), sharey=True), METRICS, strict=True):
        for name, result in comparison["recipes"].items():
            axes.plot(range(1, FOLDS + 1), result["folds"][metric], marker="o", label=name)
        axes.set(
            title=metric.replace("_", " ").capitalize().replace("f1", "F1"), xlabel="Fold", xticks=range(1, FOLDS + 1)
        )
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    return figure


def _confusions(comparison: dict[str, Any]) -> Figure:
    results, labels = comparison["recipes"], [label.replace("_", " ") for label in comparison["labels"]]
    figure = Figure((4.8 * len(results), 4), layout="constrained")
    for axes, (name, result) in zip(figure.subplots(1, len(results), squeeze=False)[0], results.items(), strict=True):
        counts = np.array(result["confusion"])
        shares = counts / counts.sum(1, keepdims=True).clip(1)
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        for (row, column), count in np.ndenumerate(counts):
            colour = "white" if shares[row, column] > 0.55 else "black"
            axes.text(column, row, f"{count:,}", ha="center", va="center", color=colour)
        places = range(len(labels))
        axes.set(title=name, xlabel="Predicted", ylabel="Truth")
        axes.set(xticks=places, xticklabels=labels, yticks=places, yticklabels=labels)
    return figure


def save_plots(comparison: dict[str, Any], folder: Path) -> None:
    """Write `folds.png`, and `confusion.png` with the folds' matrices summed and shaded by share of the row."""
    for name, draw in {"folds.png": _folds, "confusion.png": _confusions}.items():
        with replacing(folder / name) as draft:
            draw(comparison).savefig(draft, format="png", dpi=110)
