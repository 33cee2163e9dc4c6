"""The bundled kind of model: n-grams read every comment, and a network joins them where there may be hope."""

import io
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from hopespeech.model.folder import BUNDLED, ModelFolder, read_folder
from hopespeech.model.heads import ABUSE, COLUMNS, HOPE, SCHEMES, WIDTH, softmax
from hopespeech.model.language import identify
from hopespeech.model.network import Network
from hopespeech.model.ngrams import NgramModel
from hopespeech.model.protocol import Judgement, Texts
from hopespeech.text.passages import passages
from hopespeech.text.scripts import LANGUAGES

NGRAMS = "ngrams.npz"


def _ngram_heads(folder: ModelFolder, *heads: str) -> NgramModel:
    ngrams = NgramModel(**np.load(io.BytesIO(folder.files[NGRAMS])))
    return ngrams.only([output for head in heads for output in range(WIDTH)[COLUMNS[head]]])


@cache
def language_model() -> NgramModel:
    """Give the bundled model's language head, for models that have none."""
    return _ngram_heads(read_folder(BUNDLED), "language")


class Cascade:
    """One head of a model folder. Its logits are a weighted sum of the n-gram model's and the network's."""

    def __init__(self, folder: ModelFolder, head: str) -> None:
        self.answer = f"scheme {head}" if head in SCHEMES else "default score"
        self.labels = SCHEMES.get(head, ("not_hope", "hope"))
        self.skips_unsupported = "not_in_language" not in self.labels
        self._ngrams = _ngram_heads(folder, "language", head)
        self.network = Network(folder.files)
        self._head = head
        self._blend = folder.settings["blends"][head]
        self.screen = float(folder.settings["screen"]) if head == "default" else 0.0

    def _blended(self, texts: Sequence[str], ngram_logits: NDArray[np.float32]) -> NDArray[np.float32]:
        network_logits = self.network.outputs(texts)[:, COLUMNS[self._head]]
        logits = self._blend["ngrams"] * ngram_logits + self._blend["network"] * network_logits
        return softmax(logits + np.array(self._blend["bias"], np.float32))

    def judge(self, comments: Texts, /) -> Judgement:
        """Judge comments by their normalised text."""
        texts = comments.normal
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
