"""Sundar et al.'s split variant: one system for native script, one for romanised text, and a router."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from hopespeech.errors import HopeSpeechError
from hopespeech.papers.data import Inputs, Lesson
from hopespeech.papers.systems import Files, System
from hopespeech.text.scripts import LATIN, letter_counts


def _routes(texts: Sequence[str]) -> dict[str, list[int]]:
    counts = letter_counts(texts)
    latin = 2 * counts[:, LATIN] >= counts.sum(1)
    return {"latin": np.flatnonzero(latin).tolist(), "native": np.flatnonzero(~latin).tolist()}


class ByScript:
    """A comment goes to the system for the script of most of its letters."""

    def __init__(self, make: Callable[[], System], classes: int) -> None:
        self.systems, self.classes = {"latin": make(), "native": make()}, classes

    def fit(self, lesson: Lesson) -> None:
        """Train each system on its script's rows."""
        routes, more = _routes(lesson.inputs.texts), _routes(lesson.more_text)
        if not all(routes.values()):
            raise HopeSpeechError("this recipe needs comments in both scripts; --set by_script=false trains one model")
        for script, rows in routes.items():
            (lesson.work / script).mkdir(exist_ok=True)
            part = replace(
                lesson,
                inputs=lesson.inputs.take(rows),
                labels=lesson.labels[rows],
                more_text=[lesson.more_text[row] for row in more[script]],
                work=lesson.work / script,
            )
            self.systems[script].fit(part)

    def probabilities(self, inputs: Inputs) -> NDArray[np.float32]:
        """Give a row of class probabilities for each input."""
        shares = np.zeros((len(inputs.texts), self.classes), np.float32)
        for script, rows in _routes(inputs.texts).items():
            if rows:
                shares[rows] = self.systems[script].probabilities(inputs.take(rows))
        return shares

    def files(self) -> dict[str, bytes]:
        """Give both systems' files, each under its script's name."""
        return {
            f"{script}-{name}": content
            for script, system in self.systems.items()
            for name, content in system.files().items()
        }

    def restore(self, files: Files) -> None:
        """Take up a trained state."""
        for script, system in self.systems.items():
            system.restore({name.removeprefix(f"{script}-"): content for name, content in files.items()})
