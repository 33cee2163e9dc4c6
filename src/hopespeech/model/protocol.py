"""What the detector needs of a model: the bundled kind, or a paper's."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray


class Texts(NamedTuple):
    """One or more comments that have text: as typed, normalised, and with any English translation (else "")."""

    raw: Sequence[str]
    normal: Sequence[str]
    translations: Sequence[str]


class Judgement(NamedTuple):
    """A model's answers. `classes` has a column for each of its labels, and `languages` holds places in `LANGUAGES`."""

    scores: NDArray[np.float32]
    classes: NDArray[np.float32]
    languages: NDArray[np.intp]
    unsupported: NDArray[np.bool_]


class Model(Protocol):
    """`answer` says what the scores measure. `labels` are `not_hope`, `hope` and perhaps `not_in_language`."""

    answer: str
    labels: tuple[str, ...]
    skips_unsupported: bool

    def judge(self, texts: Texts, /) -> Judgement:
        """Judge comments."""
