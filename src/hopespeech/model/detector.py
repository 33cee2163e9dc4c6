"""From raw texts to scores, labels and languages."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, compress, islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopespeech.errors import HopeSpeechError, needs_extra
from hopespeech.model.adapted import ADAPTER, Adapted
from hopespeech.model.cascade import Cascade
from hopespeech.model.folder import BUNDLED, MANIFEST, ModelFolder, read_folder
from hopespeech.model.heads import SCHEMES
from hopespeech.model.language import NO_LANGUAGE
from hopespeech.model.protocol import Model, Texts
from hopespeech.text.normalise import normalise
from hopespeech.text.scripts import LANGUAGES

THRESHOLD = 0.5
MOST_CHARACTERS = 100_000
UNSCORED = ("no_text", "unsupported", "too_long")
_CHARACTERS_AT_ONCE = 200_000
_LANGUAGE_NAMES = np.array([*LANGUAGES, None], object)


class Prediction(NamedTuple):
    """What the detector says of one comment. The score is `None` for `no_text`, `unsupported` and `too_long`."""

    score: float | None
    label: str
    language: str | None


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    text = str(value)
    return "" if text in ("None", "nan", "NaN", "<NA>", "NaT") else text  # how Python and pandas spell "missing"


def _chunks(texts: Iterable[object]) -> Iterator[list[str]]:
    if isinstance(texts, str | bytes):
        raise TypeError("give a list of texts, such as [text], not one text")
    chunk, size = [], 0
    for text in map(_as_text, texts):
        chunk.append(text)
        size += len(text) + 10
        if size >= _CHARACTERS_AT_ONCE:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _open(stored: ModelFolder, scheme: str | None) -> Model:
    if ADAPTER in stored.files and scheme is None:
        return Adapted(stored)
    if "kind" not in stored.settings:
        return Cascade(stored, scheme or "default")
    if scheme is not None:
        raise HopeSpeechError(f"{stored.version} has no schemes: it gives the labels that it was trained on")
    from importlib.metadata import entry_points

    with needs_extra("research"):
        model: Model = entry_points(group="hopespeech.models")[stored.settings["kind"]].load()(stored)
    return model


class Detector:
    """Scores comments. Threads can share one, and it can be sent to processes that see the same model folder."""

    def __init__(self, folder: Path, scheme: str | None = None) -> None:
        if scheme is not None and scheme not in SCHEMES:
            raise HopeSpeechError(f"no scheme is called {scheme!r}; choose from {', '.join(SCHEMES)}")
        stored = read_folder(folder)
        self.folder, self.scheme, self.version = folder.resolve(), scheme, stored.version
        try:
            self.model = _open(stored, scheme)
        except KeyError as error:
            raise HopeSpeechError(f"{folder / MANIFEST} is damaged: it lacks {error}") from None

    def __reduce__(self) -> tuple[Callable[..., "Detector"], tuple[Any, ...]]:
        return _reload, (None if self.folder == BUNDLED.resolve() else self.folder, self.scheme)

    def __repr__(self) -> str:
        return f"Detector(version={self.version!r}, scheme={self.scheme!r})"

    def _predict(self, texts: list[str], translations: list[str], threshold: float) -> Iterator[Prediction]:
        too_long = [len(text) > MOST_CHARACTERS for text in texts]
        normal = ["" if long else normalise(text) for text, long in zip(texts, too_long, strict=True)]
        scores = np.full(len(texts), None, object)
        labels = np.where(too_long, "too_long", "no_text").astype(object)
        languages = np.full(len(texts), NO_LANGUAGE)
        if len(rows := np.flatnonzero(list(map(bool, normal)))):
            judged = self.model.judge(Texts(*(list(compress(each, normal)) for each in (texts, normal, translations))))
            scores[rows] = rounded = judged.scores.astype(float).round(6)
            languages[rows] = judged.languages
            labels[rows] = "not_hope"
            if "not_in_language" in self.model.labels:
                labels[rows[judged.classes[:, 2] > judged.classes[:, 0]]] = "not_in_language"
            labels[rows[rounded >= threshold]] = "hope"
            if self.model.skips_unsupported:
                scores[rows[judged.unsupported]], labels[rows[judged.unsupported]] = None, "unsupported"
        return map(Prediction, scores.tolist(), labels.tolist(), _LANGUAGE_NAMES[languages].tolist())

    def predict(
        self, texts: Iterable[object], *, threshold: float = THRESHOLD, translations: Iterable[object] = ()
    ) -> list[Prediction]:
        """Give a prediction for each text, in order. A score at or above the threshold is labelled `hope`.

        Only a paper's dual-channel model reads `translations`, the texts in English.
        """
        if not 0 <= threshold <= 1:
            raise ValueError(f"the threshold must be between 0 and 1, not {threshold}")
        english = chain(map(_as_text, translations), repeat(""))
        return [
            prediction
            for chunk in _chunks(texts)
            for prediction in self._predict(chunk, list(islice(english, len(chunk))), threshold)
        ]

    def scores(self, texts: Iterable[object]) -> NDArray[np.float64]:
        """Give each text's score, and NaN where there is none."""
        return np.array([prediction.score for prediction in self.predict(texts)], float)


def load(folder: str | os.PathLike[str] | None = None, *, scheme: str | None = None) -> Detector:
    """Load the bundled model or a model folder, to give the default score or one corpus's scheme."""
    return Detector(BUNDLED if folder is None else Path(folder), scheme)


def _reload(folder: Path | None, scheme: str | None) -> Detector:
    return load(folder, scheme=scheme)
