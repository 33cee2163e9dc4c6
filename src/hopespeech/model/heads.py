"""The questions that the bundled model answers, and where each sits among its outputs."""

import numpy as np
from numpy.typing import NDArray

from hopespeech.text.scripts import LANGUAGES

NOT_HOPE, HOPE, ABUSE = range(3)
_HOPEEDI = ("not_hope", "hope", "not_in_language")
SCHEMES = {"hopeedi-en": _HOPEEDI, "hopeedi-ta": _HOPEEDI, "hopeedi-ml": _HOPEEDI, "kanhope": ("not_hope", "hope")}
HEADS: dict[str, tuple[str, ...]] = {"default": ("not_hope", "hope", "abuse"), "language": LANGUAGES, **SCHEMES}


def columns(heads: dict[str, tuple[str, ...]]) -> dict[str, slice]:
    """Lay heads out side by side."""
    ends = np.cumsum([len(classes) for classes in heads.values()]).tolist()
    return {name: slice(end - len(heads[name]), end) for name, end in zip(heads, ends, strict=True)}


COLUMNS = columns(HEADS)
WIDTH = sum(map(len, HEADS.values()))
VECTOR = 96  # after the heads, the network imitates this many principal components of the teacher's sentence vector


def softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    """Turn each row of logits into probabilities."""
    raised: NDArray[np.float32] = np.exp(logits - logits.max(1, keepdims=True))
    raised /= raised.sum(1, keepdims=True)
    return raised


def logit(scores: NDArray[np.floating]) -> NDArray[np.float32]:
    """Turn scores into log-odds, within ±12."""
    bounded = scores.astype(float).clip(6e-6, 1 - 6e-6)
    odds: NDArray[np.float32] = np.log(bounded / (1 - bounded)).astype(np.float32)
    return odds
