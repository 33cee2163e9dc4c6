"""A capsule network with dynamic routing (Sabour et al. 2017), as Ranganayaki et al. 2023 apply it to text."""

import torch
from torch import Tensor, nn

RECONSTRUCTION_WEIGHT = 0.0005
_EPSILON = 1e-7
_FILTERS, _PRIMARY_KINDS, _PRIMARY_SIZE, _CLASS_SIZE = 128, 8, 8, 16


def squash(vectors: Tensor) -> Tensor:
    """Equation 1: keep each vector's direction, and give it the length |s|² / (1 + |s|²)."""
    squared = vectors.square().sum(-1, keepdim=True)
    squashed: Tensor = squared / (1 + squared) * vectors / (squared + _EPSILON).sqrt()
    return squashed


def route(votes: Tensor, rounds: int = 3) -> Tensor:
    """Procedure 1: from votes shaped (batch, primary capsules, classes, size), give the class capsules."""
    agreement = torch.zeros_like(votes[..., :1])
    for _ in range(rounds):
        capsules = squash((agreement.softmax(2) * votes).sum(1))
        agreement = agreement + (votes * capsules[:, None]).sum(-1, keepdim=True)
    return capsules


class CapsuleNetwork(nn.Module):
    """Convolution, primary capsules, class capsules, and three dense layers that rebuild the input."""

    def __init__(self, *, words: int, width: int, classes: int) -> None:
        super().__init__()
        self.convolutions = nn.Sequential(
            nn.Conv1d(width, _FILTERS, 3, padding=1),
            nn.ReLU(),
            nn.Conv1d(_FILTERS, _PRIMARY_KINDS * _PRIMARY_SIZE, 3, stride=2, padding=1),
        )
        primaries = (words + 1) // 2 * _PRIMARY_KINDS
        self.poses = nn.Parameter(0.1 * torch.randn(primaries, classes, _CLASS_SIZE, _PRIMARY_SIZE))
        self.decoder = nn.Sequential(
            nn.Linear(classes * _CLASS_SIZE, 64),
            nn.ReLU(),
            nn.Linear(64, 128),
            nn.ReLU(),
            nn.Linear(128, words * width),
        )

    def capsules(self, embedded: Tensor) -> Tensor:
        """Give the class capsules for embeddings shaped (batch, words, width)."""
        scaled = nn.functional.layer_norm(embedded, embedded.shape[2:])  # two squashes would flatten small inputs
        maps = self.convolutions(scaled.transpose(1, 2)).transpose(1, 2)
        primary = squash(maps.reshape(len(embedded), -1, _PRIMARY_SIZE))
        return route(torch.einsum("pcoi,bpi->bpco", self.poses, primary))

    def reconstruction_error(self, embedded: Tensor, capsules: Tensor, labels: Tensor) -> Tensor:
        """Give the summed squared error of the input rebuilt from the true class's capsule."""
        masked = capsules * nn.functional.one_hot(labels, capsules.shape[1])[..., None]
        error: Tensor = (self.decoder(masked.flatten(1)) - embedded.flatten(1)).square().sum(1).mean()
        return error

    def forward(self, embedded: Tensor) -> Tensor:
        """Give the log of each class capsule's length, so that a softmax gives its share."""
        logits: Tensor = (self.capsules(embedded).norm(dim=2) + _EPSILON).log()
        return logits
