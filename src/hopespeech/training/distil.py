"""Train the n-gram model and the student on the transfer set."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from hopespeech.model.heads import COLUMNS, HOPE, SCHEMES, WIDTH
from hopespeech.model.linear import feature_matrix, fit_head, quantised
from hopespeech.model.ngrams import NgramModel
from hopespeech.text.scripts import FOREIGN
from hopespeech.training.data import Row, targets
from hopespeech.training.loop import DEVICE, Rows, Schedule, fit
from hopespeech.training.student import Student
from hopespeech.training.teacher import clipped, soft_cross_entropy
from hopespeech.training.transfer import Sample

_MOST_WORDS = 64
_VECTOR_WEIGHT = 0.5


def train_ngrams(rows: Sequence[Row], samples: Sequence[Sample]) -> NgramModel:
    """Fit each head. The schemes learn from their corpus's labels alone, so that they err unlike the student."""
    features = feature_matrix([sample.text for sample in samples])
    shares = np.stack([sample.shares for sample in samples])
    # Most texts are plainly not hope, and a third of those tell a linear model as much as all.
    drawn = np.random.default_rng(0).random(len(samples))
    default = shares[:, COLUMNS["default"]]
    default *= np.where(default[:, HOPE] > 0.01, 1, (drawn < 1 / 3) * 3)[:, None]
    language = shares[:, COLUMNS["language"]]
    language *= ((language[:, FOREIGN] > 0.5) | (drawn < 1 / 3))[:, None]
    heads = [fit_head(features, default, penalty=0.2), fit_head(features, language, penalty=0.03)]
    features, labels = feature_matrix([row.text for row in rows]), targets(rows)
    return quantised(heads + [fit_head(features, labels[:, COLUMNS[scheme]], penalty=0.2) for scheme in SCHEMES])


def train_student(
    student: Student, samples: Sequence[Sample], vectors: NDArray[np.float32], schedule: Schedule, checkpoint: Path
) -> None:
    """Teach the student the samples' targets, and the teacher's sentence vector for the row behind each."""
    texts = [" ".join(clipped(sample.text.split(" "), _MOST_WORDS)) for sample in samples]
    shares = torch.from_numpy(np.stack([sample.shares for sample in samples]))
    origins, teacher_vectors = torch.tensor([sample.row for sample in samples]), torch.from_numpy(vectors)
    heads = [COLUMNS[head] for head in ("default", *SCHEMES)]

    def loss(batch: Rows) -> Tensor:
        outputs = student([texts[row] for row in batch])
        gaps = nn.functional.mse_loss(outputs[:, WIDTH:], teacher_vectors[origins[batch]].to(DEVICE), reduction="none")
        imitation = (gaps.mean(1) * (origins[batch] >= 0).to(DEVICE)).mean()
        return soft_cross_entropy(outputs, shares[batch].to(DEVICE), heads) + _VECTOR_WEIGHT * imitation

    fit(student, loss, [text.count(" ") for text in texts], schedule, checkpoint)
