"""A network on fixed embeddings: Ghanghor et al.'s dense head, or Ranganayaki et al.'s capsules."""

from collections.abc import Callable
from dataclasses import replace

import torch
from torch import Tensor, nn

from hopespeech.papers.balancing import oversample
from hopespeech.papers.data import Inputs, Lesson
from hopespeech.papers.networks.capsule import RECONSTRUCTION_WEIGHT, CapsuleNetwork
from hopespeech.papers.recipe import Recipe
from hopespeech.papers.systems import Files
from hopespeech.papers.systems.embedders import EMBEDDERS, Embedded
from hopespeech.papers.systems.neural import Encoded, Neural
from hopespeech.training.loop import DEVICE


class _Standardise(nn.Module):
    """Gives each feature zero mean and unit spread. Frozen XLM-R's outputs vary too little to learn from otherwise."""

    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.mean, self.spread = nn.Buffer(sample.mean(0)), nn.Buffer(sample.std(0, correction=0).clamp(min=1e-6))

    def forward(self, features: Tensor) -> Tensor:
        return (features - self.mean) / self.spread


def _encoded(embedded: Embedded) -> Encoded:
    return Encoded([1] * len(embedded), lambda rows: [torch.from_numpy(embedded[rows]).to(DEVICE)])


class OnEmbeddings(Neural):
    """Embeds the lesson once, oversamples the embeddings, and trains only the network above them."""

    def __init__(self, recipe: Recipe, classes: int) -> None:
        super().__init__(recipe, classes)
        self.embedder = EMBEDDERS[recipe.embedding](recipe)

    def _build(self, sample: Embedded) -> None:
        if self.recipe.network == "capsule":
            self.network = CapsuleNetwork(words=sample.shape[1], width=sample.shape[2], classes=self.classes)
        else:
            flat = torch.from_numpy(sample).flatten(1)
            hidden = [nn.Linear(flat.shape[1], 512), nn.ReLU(), nn.Dropout(self.recipe.dropout)]
            self.network = nn.Sequential(nn.Flatten(), _Standardise(flat), *hidden, nn.Linear(512, self.classes))

    def encode(self, inputs: Inputs) -> Encoded:
        """Embed."""
        return _encoded(self.embedder.embed(inputs.texts))

    def loss(self, criterion: Callable[[Tensor, Tensor], Tensor], labels: Tensor, *tensors: Tensor) -> Tensor:
        """Judge capsules by their lengths, and add their error in rebuilding the input."""
        if not isinstance(self.network, CapsuleNetwork):
            return super().loss(criterion, labels, *tensors)
        capsules = self.network.capsules(tensors[0])
        error = self.network.reconstruction_error(tensors[0], capsules, labels)
        return criterion(capsules.norm(dim=2), labels) + RECONSTRUCTION_WEIGHT * error

    def fit(self, lesson: Lesson) -> None:
        """Embed, oversample and train."""
        embedded, labels = oversample(self.recipe.balancing, self.embedder.fit(lesson), lesson.labels, lesson.seed)
        torch.manual_seed(lesson.seed)  # a cached or resumed embedder draws fewer numbers than a new one
        self._build(embedded)
        self.learn(replace(lesson, labels=labels), _encoded(embedded))

    def files(self) -> dict[str, bytes]:
        """Give the network's weights and the embedder."""
        return super().files() | self.embedder.files()

    def restore(self, files: Files) -> None:
        """Take up a trained state."""
        self.embedder.restore(files)
        self._build(self.embedder.embed(["sample"]))
        super().restore(files)
