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


def softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    """Turn each row of logits into probabilities."""
    raised: NDArray[np.float32] = np.exp(logits - logits.max(1, keepdims=True))
    raised /= raised.sum(1, keepdims=True)
    return raised
