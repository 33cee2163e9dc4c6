"""Measure what adapting gains on labels that it has not seen."""

import numpy as np
from numpy.typing import NDArray

from hopespeech.corpora.overlap import hash_share
from hopespeech.evaluation.metrics import average_precision, class_figures, confusion
from hopespeech.model.adapting import Adaptation
from hopespeech.model.detector import THRESHOLD

FOLDS = 5
FEWEST_EACH = 10


def hope_figures(hope: NDArray[np.bool_], scores: NDArray[np.floating]) -> dict[str, float]:
    """Give accuracy, and the hope class's precision, recall, F1 and average precision."""
    matrix = confusion(hope, scores >= THRESHOLD, 2)
    return {name: float(values[1]) for name, values in class_figures(matrix).items()} | {
        "accuracy": matrix.trace() / len(hope),
        "average_precision": average_precision(hope, scores.astype(float))(np.ones(len(hope))),
    }


def before_and_after(adaptation: Adaptation) -> tuple[dict[str, float], dict[str, float]]:
    """Give the bundled model's figures, and those of scores each made without the comment's own fold."""
    folds = np.array([int(hash_share(text) * FOLDS) for text in adaptation.texts])
    scores = np.choose(folds, [adaptation.scores_after(folds != fold) for fold in range(FOLDS)])
    return hope_figures(adaptation.hope, adaptation.base_scores), hope_figures(adaptation.hope, scores)
