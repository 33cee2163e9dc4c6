"""Train the n-gram model and the student on the transfer set."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from hopespeech.model.heads import COLUMNS, HOPE, SCHEMES, WIDTH
from hopespeech.model.linear import feature_matrix, fit_head, quantised
from hopespeech.model.ngrams import NgramModel
from hopespeech.text.scripts import FOREIGN
from hopespeech.training.data import Row, targets
from hopespeech.training.loop import DEVICE, Rows, Schedule, fit
from hopespeech.training.readings import Readings
from hopespeech.training.student import Student
from hopespeech.training.teacher import clipped, soft_cross_entropy
from hopespeech.training.transfer import Sample

_MOST_WORDS = 64
_VECTOR_WEIGHT, _LOGIT_WEIGHT = 0.7, 0.05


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
    student: Student,
    rows: Sequence[Row],
    readings: Readings,
    samples: Sequence[Sample],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    """Teach the student the samples' targets, and the teacher's readings of the row behind each.

    Nearly every real comment has a target close to zero, so for those the teacher's logits supply the ranking.
    """
    texts = [" ".join(clipped(sample.text.split(" "), _MOST_WORDS)) for sample in samples]
    shares = torch.from_numpy(np.stack([sample.shares for sample in samples]))
    origins = torch.tensor([sample.row for sample in samples])
    is_real = torch.tensor([row.source != "written" for row in rows])[origins] & (origins >= 0)
    teacher_logits, teacher_vectors = map(torch.from_numpy, readings)
    heads = [COLUMNS[head] for head in ("default", *SCHEMES)]

    def loss(batch: Rows) -> Tensor:
        outputs = student([texts[row] for row in batch])
        gaps = nn.functional.mse_loss(outputs[:, WIDTH:], teacher_vectors[origins[batch]].to(DEVICE), reduction="none")
        imitation: Tensor = (gaps.mean(1) * (origins[batch] >= 0).to(DEVICE)).mean()
        apart = outputs[:, heads[0]] - teacher_logits[origins[batch], heads[0]].to(DEVICE)
        ranking: Tensor = (apart.var(1) * is_real[batch].to(DEVICE)).mean()
        labels = soft_cross_entropy(outputs, shares[batch].to(DEVICE), heads)
        return labels + _VECTOR_WEIGHT * imitation + _LOGIT_WEIGHT * ranking

    fit(student, loss, [text.count(" ") for text in texts], schedule, checkpoint)
