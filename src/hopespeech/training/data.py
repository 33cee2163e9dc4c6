"""Gather the text that may train the bundled model, with a target for each head that has a label."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hopespeech.corpora.labels import OFFENSIVE, Labelled, evaluation_texts, real_comments, written_examples
from hopespeech.corpora.loaders import CORPORA, load_split
from hopespeech.corpora.overlap import split_keys, without_held_out
from hopespeech.model.heads import HEADS, SCHEMES, columns
from hopespeech.text.normalise import matching_key, normalise

# The public offence and emotion labels teach the teacher's encoder, and are not distilled.
TEACHER_HEADS = HEADS | {"offence": ("no", "yes"), "caring": ("no", "yes")}
TEACHER_COLUMNS = columns(TEACHER_HEADS)
TEACHER_WIDTH = sum(map(len, TEACHER_HEADS.values()))
CLOSE_CALL = 0.3  # the share of a close call's target that goes to the other side


@dataclass
class Row:
    """A normalised text, where it is from, and label counts laid out like `TEACHER_COLUMNS`."""

    text: str
    source: str
    counts: NDArray[np.float32] = field(default_factory=lambda: np.zeros(TEACHER_WIDTH, np.float32))

    def add(self, head: str, label: str, count: float = 1) -> None:
        """Count a label."""
        self.counts[TEACHER_COLUMNS[head].start + TEACHER_HEADS[head].index(label)] += count

    def count(self, head: str, label: str | None = None) -> float:
        """Give the count of a label, or of all the head's labels."""
        counts = self.counts[TEACHER_COLUMNS[head]]
        return float(counts.sum() if label is None else counts[TEACHER_HEADS[head].index(label)])


def targets(rows: Iterable[Row]) -> NDArray[np.float32]:
    """Give each head's label shares, which are zero where the head has no label."""
    counts = np.stack([row.counts for row in rows])
    for head in TEACHER_COLUMNS.values():
        counts[:, head] /= counts[:, head].sum(1, keepdims=True).clip(1)
    return counts


def public_rows(labels: Path) -> dict[str, Row]:
    """Read the train splits that may be used, less all held-out text, keyed by normalised text."""
    splits = {name: load_split(name, "train") for name in CORPORA if name != "ltedi2023-hindi"}
    evaluation = evaluation_texts(labels)
    allowed = set(without_held_out((text for split in splits.values() for text, *_ in split), also=evaluation))
    evaluation_keys = set(map(matching_key, evaluation))
    rows: dict[str, Row] = {}
    for name, split in splits.items():
        # A scheme keeps the texts that its own official splits repeat, as the published systems did.
        own = split_keys("dev", "test", corpora=[name]) - evaluation_keys if name in SCHEMES else set()
        for text, label, _ in split:
            if not (text in allowed or matching_key(text) in own) or not (normal := normalise(text)):
                continue
            row = rows.setdefault(normal, Row(normal, name))
            if name in SCHEMES:
                row.add(name, label)
            elif name == "goemotions":
                row.add("caring", "yes" if {"5", "20"} & set(label.split(",")) else "no")
            elif label != "not_in_language":
                row.add("offence", "yes" if label in OFFENSIVE else "no")
    return rows


def _judge(row: Row, example: Labelled) -> None:
    if example.language:
        row.add("language", example.language)
    if example.language == "other" and example.kind:
        return
    if example.abuse:
        row.add("default", "abuse")
    else:
        hope = abs(example.hope - CLOSE_CALL * example.close_call)
        row.add("default", "hope", hope)
        row.add("default", "not_hope", 1 - hope)


def all_rows(labels: Path) -> list[Row]:
    """Add our labels and our written examples to the public rows."""
    rows = public_rows(labels)
    for example in real_comments(labels, "train"):
        if row := rows.get(normalise(example.text)):
            _judge(row, example)
    written = written_examples(labels / "written")
    evaluation = evaluation_texts(labels)
    allowed = set(without_held_out((example.text for example in written), also=evaluation))
    for example in written:
        if example.text in allowed and (normal := normalise(example.text)):
            _judge(rows.setdefault(normal, Row(normal, "written")), example)
    # Texts that differ only in a mention or a link have different keys, but the model reads them alike.
    alike = set(map(normalise, evaluation))
    for scheme in SCHEMES:
        train, dev, test = ({normalise(e.text) for e in load_split(scheme, split)} for split in CORPORA[scheme].splits)
        alike |= (dev | test) - train
    return [row for row in rows.values() if row.text not in alike]
