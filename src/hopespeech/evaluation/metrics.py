"""Classification metrics on weighted rows, defined as scikit-learn defines them, and bootstrap intervals."""

from collections.abc import Callable, Mapping
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
RESAMPLES = 1000
_MOST_DRAWS = 50_000_000  # a large file gets fewer resamples, down to 100


class Figure(TypedDict):
    """A measurement with its 95% interval."""

    value: float
    interval: list[float]


def ratio(part: Any, whole: Any) -> Floats:
    """Divide, giving 0 where there is nothing to divide by."""
    quotient: Floats = np.divide(part, whole, out=np.zeros(np.shape(part)), where=np.asarray(whole) > 0)
    return quotient


def confusion(truth: NDArray[Any], predicted: NDArray[Any], classes: int, weights: Floats | None = None) -> Floats:
    """Sum the weights by true class (rows) and predicted class (columns)."""
    cells = truth.astype(int) * classes + predicted
    return np.bincount(cells, weights, classes**2).reshape(classes, classes).astype(float)


def class_figures(matrix: Floats) -> dict[str, Floats]:
    """Give each class's precision, recall and F1."""
    right, actual, called = matrix.diagonal(), matrix.sum(1), matrix.sum(0)
    return {"precision": ratio(right, called), "recall": ratio(right, actual), "f1": ratio(2 * right, actual + called)}


def mean_f1(matrix: Floats) -> dict[str, float]:
    """Give F1 weighted by support, and its plain mean over the classes that occur or are predicted."""
    f1, support = class_figures(matrix)["f1"], matrix.sum(1)
    present = support + matrix.sum(0) > 0
    return {
        "weighted_f1": float(ratio(f1 @ support, support.sum())),
        "macro_f1": float(ratio(f1.sum(), present.sum())),
    }


def average_precision(positive: NDArray[np.bool_], scores: Floats) -> Callable[[Floats], float]:
    """Rank once, and give a function from the rows' weights to their average precision. Ties share a threshold."""
    ranks = np.unique(-scores, return_inverse=True)[1]

    def weighted(weights: Floats) -> float:
        found = np.bincount(ranks, weights * positive)
        precision = ratio(found.cumsum(), np.bincount(ranks, weights).cumsum())
        return float(ratio((found * precision).sum(), found.sum()))

    return weighted


def calibration_error(positive: NDArray[np.bool_], scores: Floats, weights: Floats) -> float:
    """Give the mean gap between score and share of hope, over bins of 0.1, for scores above 0.1."""
    weights = weights * (scores > 0.1)
    gaps = np.bincount((scores * 10).astype(int).clip(max=9), weights * (scores - positive))
    return float(ratio(np.abs(gaps).sum(), weights.sum()))


def bootstrap(measure: Callable[[Floats], Mapping[str, float]], weights: Floats) -> dict[str, Figure]:
    """Measure the rows, and seeded resamples of them for percentile intervals. `measure` takes the rows' weights."""
    random, size = np.random.default_rng(0), len(weights)
    resamples = [
        measure(weights * np.bincount(random.integers(size, size=size), minlength=size))
        for _ in range(max(100, min(RESAMPLES, _MOST_DRAWS // size)))
    ]
    return {
        name: Figure(
            value=round(value, 4),
            interval=np.percentile([resample[name] for resample in resamples], [2.5, 97.5]).round(4).tolist(),
        )
        for name, value in measure(weights).items()
    }


def spelled(figure: Figure, digits: int = 3) -> str:
    """Spell a figure as `0.925 (0.915–0.934)`."""
    low, high = figure["interval"]
    return f"{figure['value']:.{digits}f} ({low:.{digits}f}–{high:.{digits}f})"


def agreement(pairs: NDArray[Any]) -> dict[str, float]:
    """Give the share of label pairs that agree, and Cohen's kappa."""
    names, codes = np.unique(pairs, return_inverse=True)
    first, second = codes.reshape(-1, 2).T
    shares = confusion(first, second, len(names)) / len(pairs)
    observed, chance = shares.trace(), shares.sum(0) @ shares.sum(1)
    return {"share": round(observed, 4), "kappa": round((observed - chance) / (1 - chance), 4)}
