"""A small bidirectional language model over words' letters, after ELMo (Peters et al. 2018)."""

import torch
from torch import Tensor, nn

LETTERS, WORD_LETTERS = 512, 16
_FILTERS = 48


class BidirectionalModel(nn.Module):
    """A character CNN with a highway layer, under two LSTM layers in each direction."""

    def __init__(self, *, vocabulary: int, width: int) -> None:
        super().__init__()
        self.letters = nn.Embedding(LETTERS, 16, padding_idx=0)
        self.convolutions = nn.ModuleList(nn.Conv1d(16, _FILTERS, size) for size in (2, 3, 4))
        self.highway = nn.Linear(3 * _FILTERS, 6 * _FILTERS)
        self.project = nn.Sequential(nn.Linear(3 * _FILTERS, width), nn.LayerNorm(width))
        self.lstms = nn.ModuleList(nn.LSTM(width, width, batch_first=True) for _ in range(4))
        self.next_word = nn.Linear(width, vocabulary)

    def _words(self, letters: Tensor) -> Tensor:
        embedded = self.letters(letters.flatten(0, 1)).transpose(1, 2)
        features = torch.cat([convolution(embedded).amax(2).relu() for convolution in self.convolutions], 1)
        change, gate = self.highway(features).chunk(2, 1)
        words: Tensor = self.project(features.lerp(change.relu(), gate.sigmoid()))
        return words.reshape(*letters.shape[:2], -1)

    def _layers(self, letters: Tensor) -> list[Tensor]:
        """Give the three layers, each with the forward and then the backward half of every word's features."""
        words = self._words(letters)
        places, lengths = torch.arange(words.shape[1], device=words.device), (letters[..., 0] > 0).sum(1, keepdim=True)
        mirror = torch.where(places < lengths, lengths - 1 - places, places)[..., None].expand_as(words)
        ahead, behind = words, words.gather(1, mirror)
        layers = [torch.cat([words, words], 2)]
        for depth in range(2):
            ahead = self.lstms[depth](ahead)[0] + depth * ahead  # a residual connection over the second layer
            behind = self.lstms[2 + depth](behind)[0] + depth * behind
            layers.append(torch.cat([ahead, behind.gather(1, mirror)], 2))
        return layers

    def loss(self, letters: Tensor, ids: Tensor) -> Tensor:
        """Predict each word from the left and from the right."""
        ahead, behind = self._layers(letters)[-1].chunk(2, 2)
        pairs = ids[:, 1:] > 0
        states = torch.cat([ahead[:, :-1][pairs], behind[:, 1:][pairs]])
        targets = torch.cat([ids[:, 1:][pairs], ids[:, :-1][pairs]])
        return nn.functional.cross_entropy(self.next_word(states), targets, reduction="sum") / max(len(targets), 1)

    def forward(self, letters: Tensor) -> Tensor:
        """Give each word's mean over the layers, and zeros for padding."""
        return torch.stack(self._layers(letters)).mean(0) * (letters[..., :1] > 0)
