"""The bundled kind of model: n-grams read every comment, and a network joins them where there may be hope."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopespeech.model.folder import ModelFolder
from hopespeech.model.heads import ABUSE, COLUMNS, HOPE, WIDTH, softmax
from hopespeech.model.language import identify
from hopespeech.model.network import Network
from hopespeech.model.ngrams import NgramModel
from hopespeech.text.passages import passages
from hopespeech.text.scripts import LANGUAGES

NGRAMS, NETWORK, TOKENIZER = "ngrams.npz", "network.onnx", "tokenizer.json"


class Judgement(NamedTuple):
    """A model's answers. `classes` has a probability for each class of its head."""

    scores: NDArray[np.float32]
    classes: NDArray[np.float32]
    languages: NDArray[np.intp]
    unsupported: NDArray[np.bool_]


class Cascade:
    """One head of a model folder. Its logits are a weighted sum of the n-gram model's and the network's."""

    def __init__(self, folder: ModelFolder, head: str) -> None:
        outputs = range(WIDTH)
        ngrams = NgramModel(**np.load(io.BytesIO(folder.files[NGRAMS])))
        self._ngrams = ngrams.only([*outputs[COLUMNS["language"]], *outputs[COLUMNS[head]]])
        self._network = Network(folder.files[NETWORK], folder.files[TOKENIZER])
        self._head = head
        self._blend = folder.settings["blends"][head]
        self.screen = float(folder.settings["screen"]) if head == "default" else 0.0

    def _blended(self, texts: Sequence[str], ngram_logits: NDArray[np.float32]) -> NDArray[np.float32]:
        network_logits = self._network.logits(texts)[:, COLUMNS[self._head]]
        logits = self._blend["ngrams"] * ngram_logits + self._blend["network"] * network_logits
        return softmax(logits + np.array(self._blend["bias"], np.float32))

    def judge(self, texts: Sequence[str]) -> Judgement:
        """Judge one or more normalised, non-empty texts."""
        guesses, logits = np.hsplit(self._ngrams.logits(texts), [len(LANGUAGES)])
        languages, unsupported = identify(texts, softmax(guesses))
        if self._head != "default":
            classes = self._blended(texts, logits)
            return Judgement(classes[:, HOPE], classes, languages, unsupported)

        cut = list(map(passages, texts))
        counts = np.fromiter(map(len, cut), np.intp, len(cut))
        starts = np.cumsum(counts) - counts
        pieces = [piece for text in cut for piece in text]
        logits = np.repeat(logits, counts, 0)
        if len(parts := np.flatnonzero(np.repeat(counts > 1, counts))):
            logits[parts] = self._ngrams.logits([pieces[row] for row in parts])[:, len(LANGUAGES) :]
        classes = softmax(logits)
        promising = (np.maximum.reduceat(classes[:, HOPE], starts) >= self.screen) & ~unsupported
        rows = np.flatnonzero(np.repeat(promising, counts))
        classes[rows] = self._blended([pieces[row] for row in rows], logits[rows])
        # The most hopeful passage speaks for a comment, and the most abusive one caps it.
        classes = np.maximum.reduceat(classes, starts)
        return Judgement(np.minimum(classes[:, HOPE], 1 - classes[:, ABUSE]), classes, languages, unsupported)
