"""Choose, on dev data, how each head weighs the n-gram model and the network, and where the screen lies."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopespeech.corpora.labels import Labelled, real_comments, written_examples
from hopespeech.corpora.loaders import load_split
from hopespeech.evaluation.metrics import Floats, calibration_error, class_figures, confusion, mean_f1
from hopespeech.model.detector import THRESHOLD
from hopespeech.model.heads import COLUMNS, HOPE, SCHEMES, softmax
from hopespeech.model.network import Network
from hopespeech.model.ngrams import NgramModel
from hopespeech.text.normalise import normalise

Logits = NDArray[np.float32]
Mask = NDArray[np.bool_]
_SCREEN_KEEPS, _HIGHEST_SCREEN = 0.997, 0.02
_MOST_HOSTILE, _MOST_MISCALIBRATION = 0.02, 0.075


def _both(ngrams: NgramModel, network: Network, texts: Sequence[str], head: str) -> tuple[Logits, Logits]:
    normal = [normalise(text) or "." for text in texts]
    return ngrams.logits(normal)[:, COLUMNS[head]], network.outputs(normal)[:, COLUMNS[head]]


def _blend(ngrams: float, network: float, bias: Sequence[float]) -> dict[str, Any]:
    return {"ngrams": round(ngrams, 3), "network": round(network, 3), "bias": [0.0, *(round(b, 3) for b in bias)]}


def _default_merit(scores: Floats, hope: Mask, abuse: Mask, real: Mask) -> float:
    """Add F1 on real comments to accuracy on the suite, less any excess of hostile sentences or of miscalibration."""
    called = scores >= THRESHOLD
    f1 = class_figures(confusion(hope[real], called[real], 2))["f1"][HOPE]
    hostile = called[abuse & ~real].mean() - _MOST_HOSTILE
    miscalibration = calibration_error(hope[real], scores[real], np.ones(real.sum())) - _MOST_MISCALIBRATION
    return float(f1 + 2 * (called == hope)[~real].mean() - 3 * max(hostile, 0) - 3 * max(miscalibration, 0))


def _default_blend(first: Logits, second: Logits, examples: Sequence[Labelled]) -> tuple[dict[str, Any], float]:
    """Search a coarse grid, and set the screen below nearly all that the best blend calls hope."""
    hope, abuse, real = np.array([(e.hope, e.abuse, bool(e.corpus)) for e in examples]).T

    def scores(choice: tuple[float, ...]) -> Floats:
        logits = choice[0] * first + choice[1] * second + np.array([0, *choice[2:]], np.float32)
        return softmax(logits)[:, HOPE].astype(float)

    grid = product((0.0, 0.1, 0.2, 0.3), (0.7, 0.85, 1.0), (-0.5, -0.25, 0.0, 0.25, 0.5), (0.0, 0.5, 1.0, 1.5, 2.0))
    best = max(grid, key=lambda choice: _default_merit(scores(choice), hope, abuse, real))
    screened = softmax(first)[scores(best) >= THRESHOLD, HOPE]
    screen = float(np.quantile(screened, 1 - _SCREEN_KEEPS)) if len(screened) else 0
    return _blend(best[0], best[1], best[2:]), round(min(screen, _HIGHEST_SCREEN), 4)


def _scheme_blend(first: Logits, second: Logits, truth: NDArray[np.intp]) -> dict[str, Any]:
    """Search a coarse grid for the best weighted F1."""
    classes = first.shape[1]

    def weighted_f1(choice: tuple[float, ...]) -> float:
        shares = softmax(choice[0] * first + (1 - choice[0]) * second + np.array([0, *choice[1:]], np.float32))
        called = np.where(shares[:, HOPE] >= 0.5, HOPE, np.delete(shares, HOPE, 1).argmax(1) * 2)
        return mean_f1(confusion(truth, called, classes))["weighted_f1"]

    biases = [(-0.5, -0.25, 0.0, 0.25, 0.5, 0.75, 1.0)] * (classes - 1)
    mix, *bias = max(product((0.25, 0.5, 0.75), *biases), key=weighted_f1)
    return _blend(mix, 1 - mix, bias)


def choose_settings(ngrams: NgramModel, network: Network, labels: Path) -> dict[str, Any]:
    """Give a model folder's settings."""
    examples = real_comments(labels, "dev") + written_examples(labels / "suite" / "dev")
    examples = [example for example in examples if example.language != "other"]
    blend, screen = _default_blend(*_both(ngrams, network, [example.text for example in examples], "default"), examples)
    blends = {"default": blend}
    for scheme, classes in SCHEMES.items():
        texts, names, _ = zip(*load_split(scheme, "dev"), strict=True)
        truth = np.array([classes.index(name) for name in names])
        blends[scheme] = _scheme_blend(*_both(ngrams, network, texts, scheme), truth)
    return {"screen": screen, "blends": blends}
