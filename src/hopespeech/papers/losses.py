"""The papers' losses. Each takes a batch's outputs and true classes."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn


def balanced_weights(labels: Tensor, classes: int) -> Tensor:
    """Weigh each class by rows / (classes × its rows), as scikit-learn's `balanced` does."""
    return len(labels) / (classes * torch.bincount(labels, minlength=classes).clamp(min=1))


def self_adjusting_dice(logits: Tensor, labels: Tensor, *, gamma: float = 1.0) -> Tensor:
    """Li et al. 2020: 1 − (2(1 − p)p + γ) / ((1 − p)p + 1 + γ), for the true class's probability p.

    The factor 1 − p is a weight and gets no gradient. With one, the loss is least at p = 0.5 and nothing is learnt.
    """
    chance = logits.softmax(1).gather(1, labels[:, None])
    adjusted = (1 - chance.detach()) * chance
    return (1 - (2 * adjusted + gamma) / (adjusted + 1 + gamma)).mean()


def margin(lengths: Tensor, labels: Tensor) -> Tensor:
    """Sabour et al. 2017, equation 4, with m⁺ 0.9, m⁻ 0.1 and λ 0.5, on the class capsules' lengths."""
    present = nn.functional.one_hot(labels, lengths.shape[1])
    terms: Tensor = present * (0.9 - lengths).relu() ** 2 + 0.5 * (1 - present) * (lengths - 0.1).relu() ** 2
    return terms.sum(1).mean()


def named_loss(name: str, labels: Tensor, classes: int) -> Callable[[Tensor, Tensor], Tensor]:
    """Give a recipe's loss. `labels` are all the training rows', for the class weights."""
    if name == "dice":
        return self_adjusting_dice
    if name == "margin":
        return margin
    weights = balanced_weights(labels, classes) if name == "weighted-nll" else None
    return partial(nn.functional.cross_entropy, weight=weights)
