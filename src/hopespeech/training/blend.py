"""Choose, on dev data, how each head weighs the n-gram model and the network, and where the screen lies."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from hopespeech.corpora.labels import real_comments, written_examples
from hopespeech.corpora.loaders import load_split
from hopespeech.evaluation.metrics import confusion, mean_f1
from hopespeech.model.heads import ABUSE, COLUMNS, HOPE, NOT_HOPE, SCHEMES, softmax
from hopespeech.model.network import Network
from hopespeech.model.ngrams import NgramModel
from hopespeech.text.normalise import normalise

Logits = NDArray[np.float32]
_SCREEN_KEEPS = 0.995


def _both(ngrams: NgramModel, network: Network, texts: Sequence[str], head: str) -> tuple[Logits, Logits]:
    normal = [normalise(text) or "." for text in texts]
    return ngrams.logits(normal)[:, COLUMNS[head]], network.outputs(normal)[:, COLUMNS[head]]


def _blend(ngrams: float, network: float, bias: Sequence[float]) -> dict[str, Any]:
    return {"ngrams": round(ngrams, 3), "network": round(network, 3), "bias": [0.0, *(round(b, 3) for b in bias)]}


def _default_blend(first: Logits, second: Logits, truth: NDArray[np.intp]) -> tuple[dict[str, Any], float]:
    """Minimise the log loss, which calibrates the score, and set the screen below nearly all that it calls hope."""

    def logs(values: NDArray[np.float64]) -> Any:
        return special.log_softmax(values[0] * first + values[1] * second + [0, *values[2:]], axis=1)

    best = optimize.minimize(lambda values: -logs(values)[np.arange(len(truth)), truth].mean(), [0.5, 0.5, 0, 0]).x
    screened = softmax(first)[logs(best)[:, HOPE] >= np.log(0.5), HOPE]
    screen = min(float(np.quantile(screened, 1 - _SCREEN_KEEPS)) if len(screened) else 0, 0.05)
    return _blend(best[0], best[1], best[2:]), round(screen, 4)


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
    truth = np.array([HOPE if example.hope else ABUSE if example.abuse else NOT_HOPE for example in examples])
    blend, screen = _default_blend(*_both(ngrams, network, [example.text for example in examples], "default"), truth)
    blends = {"default": blend}
    for scheme, classes in SCHEMES.items():
        texts, names, _ = zip(*load_split(scheme, "dev"), strict=True)
        truth = np.array([classes.index(name) for name in names])
        blends[scheme] = _scheme_blend(*_both(ngrams, network, texts, scheme), truth)
    return {"screen": screen, "blends": blends}
