"""Cross-validate recipes on the same folds, and test the first against each of the others."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pooch
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedGroupKFold

from hopespeech.corpora.loaders import Example
from hopespeech.errors import HopeSpeechError
from hopespeech.evaluation.metrics import Floats, class_figures, confusion, mean_f1
from hopespeech.evaluation.significance import paired_t_test
from hopespeech.files import replacing
from hopespeech.papers.data import class_names, for_recipe
from hopespeech.papers.recipe import Recipe
from hopespeech.papers.train import run_key, train, truth_and_calls
from hopespeech.text.normalise import matching_key
from hopespeech.training.loop import CONSOLE

FOLDS = 5
METRICS = ("weighted_precision", "weighted_recall", "weighted_f1", "macro_f1")


def folds(examples: Sequence[Example], seed: int) -> Iterator[tuple[list[Example], list[Example]]]:
    """Give each fold's training and test rows. Folds are stratified, and repeats of a text stay in one."""
    keys = [matching_key(example.text) for example in examples]
    if len(set(keys)) < 4 * FOLDS:
        raise HopeSpeechError(f"{FOLDS} folds need at least {4 * FOLDS} different texts")
    splitter = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=seed)
    for inside, outside in splitter.split(keys, [example.label for example in examples], keys):
        yield [examples[row] for row in inside], [examples[row] for row in outside]


def cross_validate(recipe: Recipe, examples: Sequence[Example], *, corpus: str | None, seed: int) -> list[NDArray[Any]]:
    """Give each fold's true and predicted classes, as two rows. An interrupted run keeps its finished folds."""
    folder = pooch.os_cache("hopespeech") / "runs"
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for number, (inside, outside) in enumerate(folds(examples, seed), 1):
        paths.append(folder / f"{run_key(recipe, examples, corpus, seed)}-fold-{number}.json")
        if not paths[-1].exists():
            CONSOLE.log(f"{recipe.name}: fold {number} of {FOLDS}")
            model = train(recipe, inside, corpus=corpus, seed=seed, held_out=outside)
            with replacing(paths[-1]) as draft:
                draft.write_text(json.dumps(np.array(truth_and_calls(model, outside)).tolist()))
    return [np.array(json.loads(path.read_text())) for path in paths]


def _figures(matrix: Floats) -> dict[str, float]:
    shares = matrix.sum(1) / matrix.sum()
    return {f"weighted_{name}": float(values @ shares) for name, values in class_figures(matrix).items()} | mean_f1(
        matrix
    )


def compare(recipes: Sequence[Recipe], examples: Sequence[Example], *, corpus: str | None, seed: int) -> dict[str, Any]:
    """Give each recipe's figures by fold and its confusion matrix, and the tests.

    If any recipe leaves out the not-in-language rows, all do, so that they are scored on the same rows.
    """
    for recipe in recipes:
        examples = for_recipe(recipe, examples)
    classes, results = class_names(examples), {}
    for recipe in recipes:
        matrices = [
            confusion(truth, calls, len(classes))
            for truth, calls in cross_validate(recipe, examples, corpus=corpus, seed=seed)
        ]
        results[recipe.name] = {
            "folds": {metric: [_figures(matrix)[metric] for matrix in matrices] for metric in METRICS},
            "confusion": np.sum(matrices, 0).astype(int).tolist(),
            "departures": recipe.departures,
        }
    by_fold: dict[str, Any] = {name: result["folds"] for name, result in results.items()}
    first, *others = by_fold
    tests = [
        {"first": first, "second": other, "metric": metric}
        | {
            name: paired_t_test(by_fold[first][metric], by_fold[other][metric], corrected=name == "corrected")
            for name in ("paired", "corrected")
        }
        for other in others
        for metric in METRICS
    ]
    return {"rows": len(examples), "seed": seed, "labels": classes, "recipes": results, "tests": tests}
