"""What the neural systems share: training on the one loop, predicting in batches, and storing weights."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import safetensors.torch
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from torch import Tensor, nn

from hopespeech.papers.data import Inputs, Lesson
from hopespeech.papers.losses import named_loss
from hopespeech.papers.recipe import Recipe
from hopespeech.papers.systems import Files
from hopespeech.training.loop import DEVICE, Rows, Schedule, fit, like_length_batches, padded

WEIGHTS, TOKENIZER = "weights.safetensors", "tokenizer.json"
SPECIAL_TOKENS = ["[PAD]", "[UNK]", "[START]"]


class Encoded(NamedTuple):
    """Inputs ready for a network: each row's length, and a function from row numbers to the network's arguments."""

    lengths: Sequence[int]
    tensors: Callable[[Rows], list[Tensor]]


def token_channels(*channels: Sequence[Sequence[int]]) -> Encoded:
    """Encode one or more lists of token ids for the same rows."""
    lengths = [sum(map(len, row)) for row in zip(*channels, strict=True)]
    return Encoded(lengths, lambda rows: [padded(channel, rows) for channel in channels])


def trained_tokenizer(texts: Sequence[str], size: int, *, subwords: bool = False) -> Tokenizer:
    """Number the commonest words, or byte-pair pieces, after `SPECIAL_TOKENS`."""
    tokenizer = Tokenizer(models.BPE(unk_token="[UNK]") if subwords else models.WordLevel(unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace() if subwords else pre_tokenizers.WhitespaceSplit()
    trainer = trainers.BpeTrainer if subwords else trainers.WordLevelTrainer
    tokenizer.train_from_iterator(texts, trainer(vocab_size=size, special_tokens=SPECIAL_TOKENS, show_progress=False))
    return tokenizer


def in_batches(compute: Callable[..., Tensor], encoded: Encoded, dtype: type = np.float32) -> NDArray[np.float32]:
    """Run a network over every row, without gradients, and give the outputs in order."""
    outputs: NDArray[np.float32] | None = None
    with torch.no_grad():
        for rows in like_length_batches(encoded.lengths, 64, np.random.default_rng(0)):
            part = compute(*encoded.tensors(rows)).float().cpu().numpy()
            outputs = np.zeros((len(encoded.lengths), *part.shape[1:]), dtype) if outputs is None else outputs
            outputs[rows] = part
    assert outputs is not None
    return outputs


def weights_file(network: nn.Module) -> bytes:
    """Store weights. Tied ones are stored under each of their names."""
    return safetensors.torch.save(
        {name: value.cpu().clone().contiguous() for name, value in network.state_dict().items()}
    )


def load_weights(network: nn.Module, content: bytes) -> None:
    """Load stored weights, ready to predict."""
    network.load_state_dict(safetensors.torch.load(content))
    network.to(DEVICE).eval()


class Neural(ABC):
    """A system whose `network` maps encoded inputs to the classes' logits."""

    network: nn.Module

    def __init__(self, recipe: Recipe, classes: int) -> None:
        self.recipe, self.classes = recipe, classes

    @abstractmethod
    def encode(self, inputs: Inputs) -> Encoded:
        """Turn texts into the network's arguments."""

    def loss(self, criterion: Callable[[Tensor, Tensor], Tensor], labels: Tensor, *tensors: Tensor) -> Tensor:
        """Give a batch's loss."""
        return criterion(self.network(*tensors), labels)

    def schedule(self, lesson: Lesson) -> Schedule:
        """Give the recipe's schedule."""
        recipe = self.recipe
        return Schedule(epochs=recipe.epochs, rate=recipe.rate, batch_size=recipe.batch_size, seed=lesson.seed)

    def learn(self, lesson: Lesson, encoded: Encoded, *, stage: str = "classifier", **changes: object) -> None:
        """Train the network on the lesson's labels. `changes` alter the schedule."""
        labels = torch.from_numpy(lesson.labels).to(DEVICE)
        criterion = named_loss(self.recipe.loss, labels, self.classes)
        fit(
            self.network,
            lambda rows: self.loss(criterion, labels[rows], *encoded.tensors(rows)),
            encoded.lengths,
            replace(self.schedule(lesson), **changes),  # type: ignore[arg-type]
            lesson.work / f"{stage}.pt",
        )

    def probabilities(self, inputs: Inputs) -> NDArray[np.float32]:
        """Give a row of class probabilities for each input."""
        return in_batches(lambda *tensors: self.network(*tensors).softmax(1), self.encode(inputs))

    def files(self) -> dict[str, bytes]:
        """Give the weights."""
        return {WEIGHTS: weights_file(self.network)}

    def restore(self, files: Files) -> None:
        """Load the weights into the network, which the subclass has built."""
        load_weights(self.network, files[WEIGHTS])
