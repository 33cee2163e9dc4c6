"""Find the words that drive a score, by asking the model what it makes of the comment without each."""

import math
import re
from collections.abc import Sequence

import numpy as np

from hopespeech.model.detector import Detector
from hopespeech.model.heads import logit

_MOST_SPANS = 40  # a longer comment is tried a few words at a time
_MOST_CHARACTERS = 5000
_LEAST_DROP, _SHARE_OF_LARGEST = 0.2, 0.3


def _spans(text: str) -> list[tuple[int, int]]:
    words = [match.span() for match in re.finditer(r"\S+", text)] if len(text) <= _MOST_CHARACTERS else []
    size = math.ceil(len(words) / _MOST_SPANS) or 1
    return [(words[first][0], words[first : first + size][-1][1]) for first in range(0, len(words), size)]


def highlight(detector: Detector, text: str, translation: str = "") -> list[str]:
    """Cut a text into parts that join back into it. Every second part, from the second, raised the score."""
    spans = _spans(text)
    variants = [text, *(text[:start] + text[end:] for start, end in spans)]
    predictions = detector.predict(variants, translations=[translation] * len(variants))
    logits = logit(np.array([prediction.score or 0 for prediction in predictions], float))
    drops = logits[0] - logits[1:]
    largest = np.argsort(-drops, kind="stable")[: math.ceil(len(spans) / 2)]
    cuts: list[int] = []
    for place in sorted(largest):
        if drops[place] >= max(_LEAST_DROP, _SHARE_OF_LARGEST * drops.max()):
            start, end = spans[place]
            cuts = [*cuts[:-1], end] if cuts and text[cuts[-1] : start].isspace() else [*cuts, start, end]
    return _parts(text, cuts)


def _parts(text: str, cuts: Sequence[int]) -> list[str]:
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
