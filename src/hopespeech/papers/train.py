"""Train a recipe, and score it on labelled comments."""

import hashlib
import json
import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from importlib.metadata import version

import numpy as np
import pooch
import torch
from numpy.typing import NDArray

from hopespeech.corpora.loaders import CORPORA, Example, load_split
from hopespeech.evaluation.metrics import confusion, mean_f1
from hopespeech.model.detector import load
from hopespeech.papers.cleaning import gather_lexicons
from hopespeech.papers.data import CLASSES, Lesson, class_names, for_recipe, other_languages, unlabelled_text
from hopespeech.papers.recipe import Recipe
from hopespeech.papers.trained import PaperModel

_TEXTS_AT_ONCE = 2048


def _pretrains(recipe: Recipe) -> bool:
    return (
        recipe.system == "ulmfit"
        or recipe.embedding == "elmo"
        or (recipe.embedding == "fasttext" and not recipe.vectors)
    )


def _language(texts: Sequence[str]) -> str:
    return Counter(prediction.language or "en" for prediction in load().predict(texts[:2000])).most_common(1)[0][0]


def run_key(recipe: Recipe, examples: Sequence[Example], corpus: str | None, seed: int) -> str:
    """Name a run by all that decides its result."""
    run = [version("hopespeech"), asdict(recipe), examples, corpus, seed]
    return hashlib.sha256(json.dumps(run).encode()).hexdigest()[:24]


def train(
    recipe: Recipe, examples: Sequence[Example], *, corpus: str | None, seed: int, held_out: Sequence[Example] = ()
) -> PaperModel:
    """Train on examples from `corpus`, or from a user's file. No text in `held_out` is used, even unlabelled.

    Checkpoints lie in the user's cache under a hash of the recipe, data and seed, so the same call resumes.
    """
    examples = for_recipe(recipe, examples) + other_languages(recipe, corpus)
    classes, texts = class_names(examples), [example.text for example in examples]
    language = CORPORA[corpus].language if corpus else _language(texts)
    if language in recipe.unbalanced_languages:
        recipe = replace(recipe, balancing="")
    torch.manual_seed(seed)
    model = PaperModel(recipe, classes, gather_lexicons(recipe.cleaning, texts, language))

    lesson = Lesson(
        inputs=model.inputs(texts, [example.translation for example in examples]),
        labels=np.array([classes.index(example.label) for example in examples]),
        more_text=list(map(model.clean, unlabelled_text(corpus, held_out))) if corpus and _pretrains(recipe) else [],
        seed=seed,
        work=pooch.os_cache("hopespeech") / "runs" / run_key(recipe, examples, corpus, seed),
    )
    lesson.work.mkdir(parents=True, exist_ok=True)
    model.system.fit(lesson)
    shutil.rmtree(lesson.work)
    return model


def truth_and_calls(model: PaperModel, examples: Sequence[Example]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Give each example's true class and the model's likeliest, as places in `CLASSES`."""
    calls = []
    for start in range(0, len(examples), _TEXTS_AT_ONCE):
        part = examples[start : start + _TEXTS_AT_ONCE]
        inputs = model.inputs([example.text for example in part], [example.translation for example in part])
        calls.append(model.system.probabilities(inputs).argmax(1))
    return np.array([CLASSES.index(example.label) for example in examples]), np.concatenate(calls)


def dev_figures(model: PaperModel, corpus: str | None) -> dict[str, float]:
    """Score a model on its corpus's dev split, if there is one."""
    if corpus is None or "dev" not in CORPORA[corpus].splits:
        return {}
    return mean_f1(
        confusion(*truth_and_calls(model, for_recipe(model.recipe, load_split(corpus, "dev"))), len(CLASSES))
    )
