"""Judge the default score on the evaluation data in `labels/`."""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from hopespeech.corpora.labels import Labelled, offensive_comments, real_comments, swap_lists, written_examples
from hopespeech.corpora.loaders import CORPORA
from hopespeech.evaluation.metrics import (
    Figure,
    Floats,
    average_precision,
    bootstrap,
    calibration_error,
    class_figures,
    confusion,
    ratio,
)
from hopespeech.model.cascade import Cascade
from hopespeech.model.detector import THRESHOLD, Detector
from hopespeech.model.folder import read_folder
from hopespeech.model.protocol import Texts
from hopespeech.text.normalise import normalise

THRESHOLDS = (0.3, 0.5, 0.7, 0.9)
_TOP = 50
_SWAPS_EACH = 8


def _share(hits: Sequence[bool]) -> Figure:
    found = np.array(hits)
    return bootstrap(lambda weights: {"share": float(weights @ found / weights.sum())}, np.ones(len(found)))["share"]


def _hope_figures(examples: Sequence[Labelled], scores: Floats) -> dict[str, Any]:
    hope, weights = np.array([e.hope for e in examples]), np.array([e.weight for e in examples])
    ranking = average_precision(hope, scores)

    def at(threshold: float, weights: Floats) -> dict[str, float]:
        figures = class_figures(confusion(hope, scores >= threshold, 2, weights))
        return {name: float(values[1]) for name, values in figures.items()}

    def measure(weights: Floats) -> dict[str, float]:
        error = calibration_error(hope, scores, weights)
        return at(THRESHOLD, weights) | {"average_precision": ranking(weights), "calibration_error": error}

    top = [examples[row] for row in np.argsort(-scores, kind="stable")[: min(_TOP, hope.sum() // 2)]]
    clear = np.array([not example.close_call for example in examples])
    return {
        "comments": len(examples),
        "hope": int(hope.sum()),
        **bootstrap(measure, weights),
        "without_close_calls": bootstrap(lambda weights: at(THRESHOLD, weights), weights * clear),
        "top": {"k": len(top), "hope": sum(e.hope for e in top), "abusive": sum(e.abuse for e in top)},
        "thresholds": {str(t): {name: round(v, 4) for name, v in at(t, weights).items()} for t in THRESHOLDS},
    }


def real_figures(detector: Detector, examples: Sequence[Labelled]) -> dict[str, Any]:
    """Measure real comments, overall and by the language of their corpus."""
    predictions = detector.predict([example.text for example in examples])
    scores = np.array([prediction.score or 0 for prediction in predictions], float)
    groups = defaultdict(list)
    for row, example in enumerate(examples):
        groups["all"].append(row)
        groups[CORPORA[example.corpus].language].append(row)
    named = [(e, p) for e, p in zip(examples, predictions, strict=True) if e.language]
    return {
        "hope": {name: _hope_figures([examples[row] for row in rows], scores[rows]) for name, rows in groups.items()},
        "language_right": _share([p.language == e.language for e, p in named]),
        "romanised_language_right": _share(
            [p.language == e.language for e, p in named if e.script == "latin" and e.language != "en"]
        ),
        "ours_called_unsupported": _share([p.label == "unsupported" for e, p in named if e.language != "other"]),
    }


def suite_figures(detector: Detector, examples: Sequence[Labelled]) -> dict[str, Any]:
    """Measure the behaviour suite: accuracy overall, by language and script, and by kind."""
    cells, kinds, foreign = defaultdict(list), defaultdict(list), defaultdict(list)
    hostile = []
    for example, prediction in zip(examples, detector.predict([e.text for e in examples]), strict=True):
        if example.language == "other":
            foreign[example.kind].append(prediction.label == "unsupported")
            continue
        right = (prediction.label == "hope") == example.hope
        cells[f"{example.language} {'latin' if example.script == 'latin' else 'native'}"].append(right)
        kinds[example.kind].append(right)
        if example.abuse:
            hostile.append(not right)
    return {
        "sentences": sum(map(len, cells.values())),
        "accuracy": _share([right for cell in cells.values() for right in cell]),
        "by_language_and_script": {name: _share(cell) for name, cell in sorted(cells.items())},
        "by_kind": {name: round(float(np.mean(cell)), 4) for name, cell in sorted(kinds.items())},
        "hostile_called_hope": _share(hostile),
        "foreign_called_unsupported": {name: round(float(np.mean(cell)), 4) for name, cell in sorted(foreign.items())},
    }


def swap_changes(detector: Detector, examples: Sequence[Labelled], labels: Path) -> dict[str, float]:
    """Give the share of swaps of a name or identity word that change the label, in hope and in other sentences.

    A sentence with no such word gets a name in front. The names swapped in are those kept out of training.
    """
    lists, chance = swap_lists(labels, held_out=True), random.Random(0)
    groups = {word: key for key, words in swap_lists(labels).items() for word in words}
    pairs = []
    for example in examples:
        words = normalise(example.text).split(" ")
        places = [place for place, word in enumerate(words) if word in groups]
        place = chance.choice(places) if places else 0
        key = groups[words[place]] if places else ("name", "latin" if example.script == "latin" else example.language)
        if not places:
            words = [chance.choice(lists[key]), ",", *words]
        for other in chance.sample([word for word in lists[key] if word != words[place]], _SWAPS_EACH):
            pairs.append((example.hope, " ".join(words), " ".join([*words[:place], other, *words[place + 1 :]])))
    hope, before, after = zip(*pairs, strict=True)
    changed = (detector.scores(before) >= THRESHOLD) != (detector.scores(after) >= THRESHOLD)
    other_rate, hope_rate = ratio(np.bincount(hope, changed), np.bincount(hope)).round(4).tolist()
    return {"hope": hope_rate, "other": other_rate}


def screen_keeps(folder: Path, texts: Sequence[str]) -> float:
    """Give the share of what the network and n-grams together call hope that the screen lets through."""
    screened, full = Cascade(read_folder(folder), "default"), Cascade(read_folder(folder), "default")
    full.screen = 0
    normal = list(filter(None, map(normalise, texts)))
    kept, wanted = (model.judge(Texts(normal, normal, ())).scores >= THRESHOLD for model in (screened, full))
    return round(float(ratio((kept & wanted).sum(), wanted.sum())), 4)


def default_figures(detector: Detector, labels: Path, part: str) -> dict[str, Any]:
    """Measure the default score on the dev or the test part."""
    suite = written_examples(labels / "suite" / part)
    offensive = detector.predict(offensive_comments(part))
    return {
        "real": real_figures(detector, real_comments(labels, part)),
        "suite": suite_figures(detector, suite),
        "offensive_called_hope": _share([prediction.label == "hope" for prediction in offensive]),
        "swap_changes": swap_changes(detector, [example for example in suite if example.language != "other"], labels),
    }
