"""The transfer set: what the small models learn from, made of the rows, the teacher's readings and augmentation."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopespeech.corpora.loaders import CORPORA
from hopespeech.model.heads import ABUSE, COLUMNS, HOPE, NOT_HOPE, SCHEMES, WIDTH, softmax
from hopespeech.training.augment import Augmenter, native_script
from hopespeech.training.data import Row, targets

_LABEL_SHARE = {"default": 0.9, "language": 1.0} | dict.fromkeys(SCHEMES, 0.25)  # the rest is the teacher's
# The teacher studied far more hope than the corpora hold, and the likely hope in them has been labelled already.
_UNLABELLED_HOPE_SHIFT = -2.0
_OTHER_LANGUAGE_WEIGHT = 0.1  # of a scheme's target on text from outside its language
_MOST_JOINED_WORDS = 26
# What two texts make when joined, and how many such texts there are for each text of hope.
_JOINS = {
    (HOPE, ABUSE): (ABUSE, 1.5),
    (HOPE, NOT_HOPE): (HOPE, 0.6),
    (HOPE, HOPE): (HOPE, 0.2),
    (NOT_HOPE, ABUSE): (ABUSE, 0.4),
    (NOT_HOPE, NOT_HOPE): (NOT_HOPE, 0.5),
}


class Sample(NamedTuple):
    """A text, its targets, and the row that it comes from (-1 for two joined)."""

    text: str
    shares: NDArray[np.float32]
    row: int


def blended_targets(rows: Sequence[Row], logits: NDArray[np.float32]) -> NDArray[np.float32]:
    """Mix the labels with the teacher's probabilities, which stand alone where there is no label."""
    shares, logits = targets(rows)[:, :WIDTH], logits.copy()
    logits[[not row.count("default") for row in rows], HOPE] += _UNLABELLED_HOPE_SHIFT
    for head, columns in COLUMNS.items():
        labels = shares[:, columns] * _LABEL_SHARE[head]
        shares[:, columns] = labels + softmax(logits[:, columns]) * (1 - labels.sum(1, keepdims=True))
    languages = np.array([CORPORA[row.source].language if row.source in CORPORA else "" for row in rows])
    for scheme in SCHEMES:
        shares[languages != CORPORA[scheme].language, COLUMNS[scheme]] *= _OTHER_LANGUAGE_WEIGHT
    return shares


def _variants(row: Row, hope: float, augmenter: Augmenter) -> float:
    """Say how many variants of a row one pass should hold, on average."""
    if row.source == "written":
        return 2.5
    if row.count("default"):
        return 6 if hope > 0.2 else 1.5
    return 0.3 if native_script(row.text) or augmenter.has_swap(row.text) else 0.05


def _joined(
    rows: Sequence[Row], shares: NDArray[np.float32], augmenter: Augmenter, chance: random.Random
) -> Iterator[Sample]:
    """Join texts of one language. Written not-hope lines are left out, since despair or spam would undo the hope."""
    pools: dict[tuple[int, int], list[str]] = defaultdict(list)
    for row, target in zip(rows, shares, strict=True):
        kind = int(target[COLUMNS["default"]].argmax())
        plain = kind == NOT_HOPE
        trusted = row.source != "written" if plain else row.count("default")
        if trusted and target[kind] > (0.97 if plain else 0.85) and row.text.count(" ") < _MOST_JOINED_WORDS:
            pools[int(target[COLUMNS["language"]].argmax()), kind].append(row.text)
    for language in sorted({language for language, _ in pools}):
        for kinds, (outcome, rate) in _JOINS.items():
            first, second = (pools[language, kind] for kind in kinds)
            target = np.zeros(WIDTH, np.float32)
            target[COLUMNS["default"].start + outcome] = 1
            for _ in range(int(rate * len(pools[language, HOPE])) if first and second else 0):
                text = augmenter.join(chance.choice(first), chance.choice(second))
                yield Sample(augmenter.vary(text, romanised=chance.random() < 0.25), target, -1)


def one_pass(
    rows: Sequence[Row], shares: NDArray[np.float32], augmenter: Augmenter, chance: random.Random
) -> list[Sample]:
    """Give every row, fresh variants of those that matter most, and fresh joins."""
    samples = []
    for index, (row, target) in enumerate(zip(rows, shares, strict=True)):
        samples.append(Sample(row.text, target, index))
        hope = float(target[COLUMNS["default"]][HOPE])
        for _ in range(int(_variants(row, hope, augmenter) + chance.random())):
            romanised = chance.random() < 0.5 and not row.count("language", "other")
            samples.append(Sample(augmenter.vary(row.text, romanised=romanised), target, index))
    return samples + list(_joined(rows, shares, augmenter, chance))
