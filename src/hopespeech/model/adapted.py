"""A default score with a user's corrections on top."""

import io
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hopespeech.model.cascade import Cascade
from hopespeech.model.folder import ModelFolder
from hopespeech.model.heads import ABUSE, WIDTH, logit
from hopespeech.model.ngrams import NgramModel
from hopespeech.model.protocol import Judgement, Texts

ADAPTER = "adapter.npz"


def dense_features(base: Cascade, texts: Sequence[str], judged: Judgement) -> NDArray[np.float32]:
    """Give what a correction may weigh besides n-grams: the base score's logit and the network's sentence vector."""
    return np.column_stack([logit(judged.scores), base.network.outputs(texts)[:, WIDTH:]])


def corrected(judged: Judgement, corrections: NDArray[np.float32]) -> NDArray[np.float32]:
    """Add corrections to the scores' logits. What the base takes for abuse stays capped, whatever the labels."""
    scores = np.exp(-np.logaddexp(0, -logit(judged.scores) - corrections))
    capped: NDArray[np.float32] = np.minimum(scores, 1 - judged.classes[:, ABUSE])
    return capped


class Adapted:
    """The base model's logit plus a linear correction."""

    answer = "adapted score"
    labels: tuple[str, ...] = ("not_hope", "hope")
    skips_unsupported = True

    def __init__(self, folder: ModelFolder) -> None:
        arrays = dict(np.load(io.BytesIO(folder.files[ADAPTER])))
        self._base, self._dense, self._ngrams = Cascade(folder, "default"), arrays.pop("dense"), NgramModel(**arrays)

    def judge(self, texts: Texts, /) -> Judgement:
        """Judge comments."""
        judged = self._base.judge(texts)
        dense = dense_features(self._base, texts.normal, judged) @ self._dense
        return judged._replace(scores=corrected(judged, dense + self._ngrams.logits(texts.normal)[:, 0]))
