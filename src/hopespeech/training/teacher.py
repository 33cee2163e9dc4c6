"""LaBSE (Feng et al. 2022), fine-tuned with every head."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from rich.progress import track
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from hopespeech.training.data import TEACHER_COLUMNS, TEACHER_WIDTH, Row, targets
from hopespeech.training.loop import CONSOLE, Rows, Schedule, fit, half_precision, like_length_batches, padded

ENCODER = "sentence-transformers/LaBSE"
TRAINING_TOKENS = 80
READING_TOKENS = 128


def clipped(tokens: list[Any], most: int) -> list[Any]:
    """Keep the start and the end of a text that is too long."""
    return tokens if len(tokens) <= most else tokens[: most // 2] + tokens[-most // 2 :]


def soft_cross_entropy(logits: Tensor, shares: Tensor, heads: Iterable[slice]) -> Tensor:
    """Sum the heads' cross-entropies. A head whose shares are zero adds nothing, and larger shares weigh more."""
    logits = logits.float()
    losses = [-(shares[:, head] * logits[:, head].log_softmax(1)).sum(1).mean() for head in heads]
    return torch.stack(losses).sum()


class Teacher(nn.Module):
    """An encoder whose embeddings and lowest quarter are frozen, under one linear layer for all heads."""

    def __init__(self, encoder: str = ENCODER) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(encoder)
        self.encoder = AutoModel.from_pretrained(encoder, add_pooling_layer=False, attention_probs_dropout_prob=0.0)
        layers = self.encoder.encoder.layer
        for frozen in (self.encoder.embeddings, *layers[: len(layers) // 4]):
            frozen.requires_grad_(False)
        self.heads = nn.Linear(self.encoder.config.hidden_size, TEACHER_WIDTH)

    def forward(self, ids: Tensor) -> Tensor:
        """Give each text's sentence vector."""
        with half_precision():
            vectors: Tensor = self.encoder(ids, attention_mask=ids > 0).last_hidden_state[:, 0]
        return vectors.float()

    def _ids(self, texts: Sequence[str], most: int) -> list[list[int]]:
        return [clipped(ids, most) for ids in self.tokenizer(list(texts), verbose=False)["input_ids"]]

    def learn(self, rows: Sequence[Row], schedule: Schedule, checkpoint: Path) -> None:
        """Fine-tune on whichever labels the rows have."""
        ids, shares = self._ids([row.text for row in rows], TRAINING_TOKENS), torch.from_numpy(targets(rows))

        def loss(batch: Rows) -> Tensor:
            logits = self.heads(self(padded(ids, batch)))
            return soft_cross_entropy(logits, shares[batch].to(logits.device), TEACHER_COLUMNS.values())

        fit(self, loss, list(map(len, ids)), schedule, checkpoint)

    def read(self, texts: Sequence[str]) -> NDArray[np.float16]:
        """Give the sentence vectors for normalised texts."""
        ids = self._ids(texts, READING_TOKENS)
        vectors = np.zeros((len(ids), self.heads.in_features), np.float16)
        batches = like_length_batches(list(map(len, ids)), 64, np.random.default_rng(0))
        with torch.no_grad(), half_precision():  # one autocast block casts the weights once
            for batch in track(batches, "teacher reads", console=CONSOLE, transient=True):
                vectors[batch] = self(padded(ids, batch)).cpu().numpy()
        return vectors
