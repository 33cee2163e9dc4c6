"""Cut a long comment into passages that a model can take in."""

import re

WHOLE_WORDS = 56  # up to this many words and marks, a comment is read in one piece
_WINDOW, _STRIDE = 28, 14
_SHORTEST = 4
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?![.!?])")


def _windows(words: list[str]) -> list[str]:
    if len(words) <= _WINDOW + _STRIDE:
        return [" ".join(words)]
    starts = [*range(0, len(words) - _WINDOW, _STRIDE), len(words) - _WINDOW]
    return [
        " ".join(window) for window in (words[:_STRIDE], *(words[s : s + _WINDOW] for s in starts), words[-_STRIDE:])
    ]


def sentences(text: str) -> list[str]:
    """Give a normalised text's distinct sentences. A very short one joins the next, and a long one becomes windows."""
    passages: list[str] = []
    words: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        words += sentence.split(" ")
        if len(words) >= _SHORTEST:
            passages += _windows(words)
            words = []
    return list(dict.fromkeys(passages + _windows(words) if words else passages))


def passages(text: str) -> list[str]:
    """Give a normalised text whole or, if it is long, as sentences."""
    return [text] if text.count(" ") < WHOLE_WORDS else sentences(text)
