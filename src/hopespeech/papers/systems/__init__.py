"""The kinds of system that recipes name. Each trains, predicts, and goes to and from a model folder's files."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from hopespeech.papers.data import Inputs, Lesson

Files = Mapping[str, bytes]


class System(Protocol):
    """Made from a recipe and a count of classes, and then either fitted or restored."""

    def fit(self, lesson: Lesson) -> None:
        """Train."""

    def probabilities(self, inputs: Inputs) -> NDArray[np.float32]:
        """Give a row of class probabilities for each of one or more inputs."""

    def files(self) -> dict[str, bytes]:
        """Give what `restore` needs."""

    def restore(self, files: Files) -> None:
        """Take up a trained state."""
