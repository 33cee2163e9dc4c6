"""Learn a correction to the bundled model from a user's labels."""

import io
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from hopespeech.errors import HopeSpeechError
from hopespeech.model.adapted import ADAPTER, corrected, dense_features
from hopespeech.model.cascade import Cascade
from hopespeech.model.detector import MOST_CHARACTERS
from hopespeech.model.folder import BUNDLED, read_folder, write_folder
from hopespeech.model.heads import logit
from hopespeech.model.linear import feature_matrix, fit_head, quantised
from hopespeech.model.ngrams import BITS
from hopespeech.model.protocol import Judgement, Texts
from hopespeech.text.normalise import normalise

# Model-written sentences whose scores a correction is asked to keep, so that a few labels change only their like.
_ANCHORS = Path(__file__).parent / "anchors.txt"
_ANCHOR_WEIGHT = 1.0
_PENALTY, _STEPS = 0.5, 25
_DENSE_SCALE = 1.0


class Adaptation:
    """A user's distinct, scorable comments with their labels (`texts` and `hope`), ready to be fitted."""

    def __init__(self, texts: Sequence[str], hope: Sequence[bool]) -> None:
        self._folder = read_folder(BUNDLED)
        base = Cascade(self._folder, "default")
        latest = {
            normalise(text): label for text, label in zip(texts, hope, strict=True) if len(text) <= MOST_CHARACTERS
        }
        latest.pop("", None)
        anchors = [normalise(line) for line in _ANCHORS.read_text("utf-8").splitlines()]
        every = [*latest, *anchors]
        judged = base.judge(Texts(every, every, ()))
        kept = np.flatnonzero(~judged.unsupported)
        self.texts = [every[row] for row in kept if row < len(latest)]
        if not self.texts:
            raise HopeSpeechError("none of the labelled comments has text in a language that hopespeech reads")
        self.hope = np.array([latest[text] for text in self.texts])

        every, self._judged = [every[row] for row in kept], Judgement._make(column[kept] for column in judged)
        dense = dense_features(base, every, self._judged) * _DENSE_SCALE
        self._features = sparse.hstack([feature_matrix(every), sparse.csr_array(dense)], format="csr")

    @property
    def base_scores(self) -> NDArray[np.float32]:
        """The bundled model's scores for `texts`."""
        return self._judged.scores[: len(self.texts)]

    def _fit(self, taught: NDArray[np.bool_]) -> NDArray[np.float32]:
        anchored = self._judged.scores[len(self.texts) :]
        targets = np.concatenate([self.hope, anchored])
        weights = np.concatenate([taught, np.full(len(anchored), _ANCHOR_WEIGHT)])
        shares = (np.column_stack([1 - targets, targets]) * weights[:, None]).astype(np.float32)
        offsets = np.column_stack([np.zeros_like(targets), logit(self._judged.scores)])
        return np.diff(fit_head(self._features, shares, penalty=_PENALTY, steps=_STEPS, offsets=offsets))

    def scores_after(self, taught: NDArray[np.bool_]) -> NDArray[np.float32]:
        """Fit the labels that `taught` marks, and score all of `texts`."""
        weights = self._fit(taught)[:, 0]
        return corrected(self._judged, self._features @ weights[:-1] + weights[-1])[: len(self.texts)]

    def save(self, folder: Path) -> None:
        """Fit every label and write a model folder, which holds the base model too and none of the comments."""
        weights, stored = self._fit(np.ones(len(self.texts), bool)), io.BytesIO()
        ngrams = quantised([np.vstack([weights[: 1 << BITS], weights[-1:]])])
        np.savez_compressed(stored, dense=weights[1 << BITS : -1, 0] * _DENSE_SCALE, **asdict(ngrams))
        files = {**self._folder.files, ADAPTER: stored.getvalue()}
        write_folder(folder, name=f"{self._folder.version}-adapted", settings=self._folder.settings, files=files)
