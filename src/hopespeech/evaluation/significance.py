"""Tests of whether one system beats another over the same folds. Needs SciPy, from the `research` extra."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import stats


def paired_t_test(first: Sequence[float], second: Sequence[float], *, corrected: bool = False) -> dict[str, float]:
    """Give t and the one-tailed p that the first system's mean is no higher than the second's.

    Folds share training rows, so the plain test is too ready to find a difference. The `corrected` resampled test
    (Nadeau and Bengio 2003) adds the ratio of test to training rows, 1 / (k − 1), to the variance's factor 1 / k.
    """
    gaps = np.subtract(first, second)
    folds, mean = len(gaps), float(gaps.mean())
    error = math.sqrt(gaps.var(ddof=1) * (1 / folds + corrected / (folds - 1)))
    t = mean / max(error, 1e-12)
    return {"t": t, "p": float(stats.t.sf(t, folds - 1))}
