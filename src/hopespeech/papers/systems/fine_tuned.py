"""Fine-tuned checkpoints: one encoder, two in a dual channel, or a text-to-text model."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM

from hopespeech.papers.data import CLASSES, Inputs, Lesson
from hopespeech.papers.networks.encoders import Checkpoint, EncoderClassifier
from hopespeech.papers.systems import Files
from hopespeech.papers.systems.neural import Encoded, Neural, token_channels
from hopespeech.training.loop import half_precision


class FineTuned(Neural):
    """The first channel reads the comment, and the second, if the recipe has one, its English translation."""

    def _names(self) -> dict[str, str]:
        named = {"encoder": self.recipe.encoder, "english": self.recipe.english_encoder}
        return {channel: name for channel, name in named.items() if name}

    def _build(self, channels: list[Checkpoint]) -> None:
        self.channels = channels
        self.network = EncoderClassifier(channels, classes=self.classes, dropout=self.recipe.dropout)

    def encode(self, inputs: Inputs) -> Encoded:
        """Tokenise for each channel."""
        return token_channels(*(channel.ids(texts) for channel, texts in zip(self.channels, inputs, strict=False)))

    def loss(self, criterion: Callable[[Tensor, Tensor], Tensor], labels: Tensor, *tensors: Tensor) -> Tensor:
        """Train in half precision. Prediction stays in full, so that no batch changes a score."""
        with half_precision():
            return super().loss(criterion, labels, *tensors)

    def fit(self, lesson: Lesson) -> None:
        """Load the checkpoints and train."""
        self._build([Checkpoint.download(name, self.recipe.max_tokens) for name in self._names().values()])
        for channel in self.channels:
            channel.model.get_input_embeddings().requires_grad_(not self.recipe.freeze_embeddings)
        self.learn(lesson, self.encode(lesson.inputs))

    def files(self) -> dict[str, bytes]:
        """Give the weights, and each channel's architecture and tokenizer."""
        files = super().files()
        for name, channel in zip(self._names(), self.channels, strict=True):
            files |= channel.files(name)
        return files

    def restore(self, files: Files) -> None:
        """Take up a trained state."""
        self._build([Checkpoint.restore(files, name) for name in self._names()])
        super().restore(files)


class _LabelWriter(nn.Module):
    """Scores each class by the log-likelihood of writing its name."""

    def __init__(self, checkpoint: Checkpoint, classes: int) -> None:
        super().__init__()
        self.checkpoint = checkpoint
        names = checkpoint.ids([name.replace("_", " ") for name in CLASSES[:classes]])
        targets = [torch.tensor(name) - 1 for name in names]
        self.targets = nn.Buffer(nn.utils.rnn.pad_sequence(targets, batch_first=True, padding_value=-100))

    def likelihood(self, ids: Tensor, labels: Tensor) -> Tensor:
        logits = self.checkpoint(ids, labels=self.targets[labels]).logits
        return -nn.functional.cross_entropy(logits.transpose(1, 2), self.targets[labels], reduction="none").sum(1)

    def forward(self, ids: Tensor) -> Tensor:
        labels = torch.arange(len(self.targets), device=ids.device)
        return torch.stack([self.likelihood(ids, label.expand(len(ids))) for label in labels], 1)


class TextToText(Neural):
    """mT5 (Xue et al. 2021) learns to write the label."""

    network: _LabelWriter

    def encode(self, inputs: Inputs) -> Encoded:
        """Tokenise."""
        return token_channels(self.network.checkpoint.ids(inputs.texts))

    def loss(self, criterion: Callable[[Tensor, Tensor], Tensor], labels: Tensor, *tensors: Tensor) -> Tensor:
        """Give the negative log-likelihood of the true label's text."""
        return -self.network.likelihood(tensors[0], labels).mean()

    def fit(self, lesson: Lesson) -> None:
        """Load the checkpoint and train."""
        checkpoint = Checkpoint.download(self.recipe.encoder, self.recipe.max_tokens, AutoModelForSeq2SeqLM)
        self.network = _LabelWriter(checkpoint, self.classes)
        self.learn(lesson, self.encode(lesson.inputs))

    def files(self) -> dict[str, bytes]:
        """Give the weights, the architecture and the tokenizer."""
        return super().files() | self.network.checkpoint.files("encoder")

    def restore(self, files: Files) -> None:
        """Take up a trained state."""
        self.network = _LabelWriter(Checkpoint.restore(files, "encoder", AutoModelForSeq2SeqLM), self.classes)
        super().restore(files)
