"""A recipe's trained model: cleaning and a system, behind the protocol that the detector uses."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopespeech.comments.cells import valid_unicode
from hopespeech.errors import HopeSpeechError
from hopespeech.model.cascade import language_model
from hopespeech.model.folder import ModelFolder, write_folder
from hopespeech.model.heads import HOPE, softmax
from hopespeech.model.language import identify
from hopespeech.model.protocol import Judgement, Texts
from hopespeech.papers.cleaning import cleaner
from hopespeech.papers.data import Inputs
from hopespeech.papers.networks.words import BODIES
from hopespeech.papers.recipe import Recipe
from hopespeech.papers.systems import System
from hopespeech.papers.systems.by_script import ByScript
from hopespeech.papers.systems.embedded import OnEmbeddings
from hopespeech.papers.systems.fine_tuned import FineTuned, TextToText
from hopespeech.papers.systems.tfidf import ESTIMATORS, Tfidf
from hopespeech.papers.systems.ulmfit import Ulmfit
from hopespeech.papers.systems.words import Words
from hopespeech.papers.translation import english

_LEXICONS = "lexicons.json"
# Each kind of system, and the networks that it can be given.
_SYSTEMS: dict[str, tuple[Callable[[Recipe, int], System], Sequence[str]]] = {
    "tfidf": (Tfidf, list(ESTIMATORS)),
    "words": (Words, list(BODIES)),
    "embedded": (OnEmbeddings, ["dense", "capsule"]),
    "fine-tuned": (FineTuned, [""]),
    "text-to-text": (TextToText, [""]),
    "ulmfit": (Ulmfit, [""]),
}


def _system(recipe: Recipe, classes: int) -> System:
    make, networks = _SYSTEMS[recipe.system]
    if recipe.network not in networks:
        raise HopeSpeechError(f"the network of {recipe.name} must be one of {', '.join(map(repr, networks))}")
    if recipe.balancing and make not in (Tfidf, OnEmbeddings):
        raise HopeSpeechError(f"{recipe.name} has no fixed features to oversample; try --set loss=weighted-nll")
    return ByScript(lambda: make(recipe, classes), classes) if recipe.by_script else make(recipe, classes)


def hope_scores(shares: NDArray[np.float32]) -> NDArray[np.float32]:
    """Set hope against the likeliest other class, so that 0.5 gives the papers' rule of taking the likeliest.

    A tie goes to the other class, as it does in scikit-learn.
    """
    hope, other = shares[:, HOPE], np.delete(shares, HOPE, 1).max(1)
    return np.where(hope == other, np.float32(0.4999), hope / (hope + other))


class PaperModel:
    """A paper's system scores every comment that has text, whatever its language."""

    skips_unsupported = False

    def __init__(self, recipe: Recipe, labels: Sequence[str], lexicons: dict[str, Any]) -> None:
        self.recipe, self.labels, self._lexicons = recipe, tuple(labels), lexicons
        self.answer = f"recipe {recipe.name}"
        self.clean = cleaner(recipe.cleaning, lexicons)
        self.system = _system(recipe, len(labels))
        self._languages = language_model()

    def inputs(self, texts: Sequence[str], translations: Sequence[str]) -> Inputs:
        """Clean raw texts, with their translations if the recipe reads any."""
        texts, given = list(map(valid_unicode, texts)), list(map(valid_unicode, translations))
        found = english(texts, given, self.recipe.translator) if self.recipe.english_encoder else []
        return Inputs(list(map(self.clean, texts)), list(map(self.clean, found)))

    def judge(self, texts: Texts) -> Judgement:
        """Judge one or more comments."""
        shares = self.system.probabilities(self.inputs(texts.raw, texts.translations))
        languages = identify(texts.normal, softmax(self._languages.logits(texts.normal)))
        return Judgement(hope_scores(shares), shares, *languages)

    def save(self, folder: Path) -> None:
        """Write a model folder."""
        settings = {"kind": "paper", "recipe": asdict(self.recipe), "labels": self.labels}
        files = self.system.files() | {_LEXICONS: json.dumps(self._lexicons).encode()}
        write_folder(folder, name=self.recipe.name.replace("/", "-"), settings=settings, files=files)


def restore(folder: ModelFolder) -> PaperModel:
    """Open a folder that `PaperModel.save` wrote."""
    recipe = Recipe(**folder.settings["recipe"])
    model = PaperModel(recipe, folder.settings["labels"], json.loads(folder.files[_LEXICONS]))
    model.system.restore(folder.files)
    return model
