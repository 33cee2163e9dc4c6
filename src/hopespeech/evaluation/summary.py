"""Score a detector against labelled examples."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from hopespeech.corpora.loaders import Example
from hopespeech.evaluation.metrics import Floats, average_precision, bootstrap, class_figures, confusion, mean_f1
from hopespeech.model.detector import THRESHOLD, UNSCORED, Detector
from hopespeech.text.normalise import matching_key


def summarise(
    detector: Detector, examples: Sequence[Example], *, train_keys: set[str] | None, threshold: float = THRESHOLD
) -> dict[str, Any]:
    """Give the figures of `hopespeech evaluate`.

    A comment with no score counts as not hope. So does `not_in_language`, unless both the detector and the labels
    have that class.
    """
    texts, names, translations = zip(*examples, strict=True)
    predictions = detector.predict(texts, threshold=threshold, translations=translations)
    has_third = "not_in_language" in detector.model.labels and "not_in_language" in names
    classes = list(detector.model.labels if has_third else detector.model.labels[:2])
    place = {name: index for index, name in enumerate(classes)}
    truth = np.array([place.get(name, 0) for name in names])
    called = np.array([place.get(prediction.label, 0) for prediction in predictions])
    ranking = average_precision(truth == 1, np.array([prediction.score or 0 for prediction in predictions], float))

    def overall(weights: Floats) -> dict[str, float]:
        return mean_f1(confusion(truth, called, len(classes), weights)) | {"average_precision": ranking(weights)}

    def by_class(weights: Floats) -> dict[str, float]:
        figures = class_figures(confusion(truth, called, len(classes), weights))
        return {f"{name} {metric}": values[place[name]] for name in classes for metric, values in figures.items()}

    everything = np.ones(len(examples))
    matrix = confusion(truth, called, len(classes)).astype(int)
    per_class = bootstrap(by_class, everything)
    unseen = None
    if train_keys is not None:
        fresh = np.array([matching_key(example.text) not in train_keys for example in examples], float)
        unseen = {"rows": int(fresh.sum()), **bootstrap(overall, fresh)} if fresh.any() else None
    baseline = mean_f1(confusion(truth, np.zeros_like(truth), len(classes)))
    return {
        "model": detector.version,
        "answer": detector.model.answer,
        "threshold": threshold,
        "rows": len(examples),
        "unscored": dict(Counter(prediction.label for prediction in predictions if prediction.label in UNSCORED)),
        **bootstrap(overall, everything),
        "classes": {
            name: {metric: per_class[f"{name} {metric}"] for metric in ("precision", "recall", "f1")}
            | {"support": int(matrix[index].sum())}
            for name, index in place.items()
        },
        "always_not_hope": {name: round(value, 4) for name, value in baseline.items()},
        "without_repeats": unseen,
        "confusion": {"labels": classes, "rows_are_truth": matrix.tolist()},
    }
