"""Networks over a fixed number of word embeddings (Jha et al. 2022, and Sundar et al.'s BiLSTM)."""

from collections.abc import Callable
from itertools import pairwise

import torch
from torch import Tensor, nn

_UNITS = 64


class _Recurrent(nn.Module):
    """Gives every step's state, or each direction's last."""

    def __init__(self, layer: nn.RNNBase, *, every_step: bool = False) -> None:
        super().__init__()
        self.layer, self.every_step = layer, every_step

    def forward(self, steps: Tensor) -> Tensor:
        states: Tensor = self.layer(steps)[0]
        return states if self.every_step else torch.cat([states[:, -1, :_UNITS], states[:, 0, _UNITS:]], 1)


class _Convolution(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = nn.Conv1d(width, _UNITS, 3, padding=1)

    def forward(self, steps: Tensor) -> Tensor:
        features: Tensor = self.layer(steps.transpose(1, 2)).relu().amax(2)
        return features


def _lstm(width: int, *, every_step: bool = False, bidirectional: bool = False) -> _Recurrent:
    return _Recurrent(nn.LSTM(width, _UNITS, batch_first=True, bidirectional=bidirectional), every_step=every_step)


def _dense(*sizes: int) -> list[nn.Module]:
    return [layer for pair in pairwise(sizes) for layer in (nn.Linear(*pair), nn.ReLU())]


# From the embedding's width and the number of words, the layers that end in `_UNITS` features.
BODIES: dict[str, Callable[[int, int], list[nn.Module]]] = {
    "dnn": lambda width, words: [nn.Flatten(), *_dense(width * words, 4 * _UNITS, 2 * _UNITS, _UNITS)],
    "cnn": lambda width, words: [_Convolution(width)],
    "bilstm": lambda width, words: [_lstm(width, bidirectional=True), *_dense(2 * _UNITS, _UNITS)],
    "gru": lambda width, words: [_Recurrent(nn.GRU(width, _UNITS, batch_first=True))],
    "lstm-cnn": lambda width, words: [_lstm(width, every_step=True), _Convolution(_UNITS)],
    "lstm-lstm": lambda width, words: [_lstm(width, every_step=True), _lstm(_UNITS)],
}


def word_network(body: str, embeddings: Tensor, *, words: int, classes: int, dropout: float) -> nn.Sequential:
    """Stack trainable embeddings, a body and the output layer."""
    layers = BODIES[body](embeddings.shape[1], words)
    table = nn.Embedding(len(embeddings), embeddings.shape[1], _weight=embeddings)
    return nn.Sequential(table, *layers, nn.Dropout(dropout), nn.Linear(_UNITS, classes))
