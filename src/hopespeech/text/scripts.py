"""Count a text's letters by writing system."""

import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

LANGUAGES = ("en", "ta", "ml", "kn", "hi", "other")
LATIN, TAMIL, MALAYALAM, KANNADA, DEVANAGARI, FOREIGN = range(6)  # in the order of LANGUAGES
_NO_LETTER = 6
_BLOCKS = (
    (LATIN, 0x0000, 0x02AF),
    (LATIN, 0x1E00, 0x1EFF),
    (_NO_LETTER, 0x02B0, 0x036F),
    (DEVANAGARI, 0x0900, 0x097F),
    (TAMIL, 0x0B80, 0x0BFF),
    (KANNADA, 0x0C80, 0x0CFF),
    (MALAYALAM, 0x0D00, 0x0D7F),
)
_TABLE_END = 0x3400  # from here on, but for emoji, everything is a foreign script


@cache
def _script_table() -> NDArray[np.uint8]:
    table = np.full(0x110000, _NO_LETTER, np.uint8)
    table[:0xD7FF] = table[0x20000:0x40000] = FOREIGN
    for script, first, last in _BLOCKS:
        table[first : last + 1] = script
    table[:_TABLE_END][[unicodedata.category(chr(point))[0] not in "LM" for point in range(_TABLE_END)]] = _NO_LETTER
    return table


def code_points(text: str) -> NDArray[np.uint32]:
    """View a text as an array."""
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def letter_counts(texts: Sequence[str]) -> NDArray[np.int64]:
    """Count the letters of normalised texts: a row for each text, a column for each script from LATIN to FOREIGN."""
    width = _NO_LETTER + 1
    cells = np.repeat(np.arange(len(texts)) * width, list(map(len, texts)))
    cells += _script_table()[code_points("".join(texts))]
    return np.bincount(cells, minlength=len(texts) * width).reshape(-1, width)[:, :_NO_LETTER]


def script_names(texts: Sequence[str]) -> list[str]:
    """Call each normalised text `latin`, `native` or, when each has over a fifth of the letters, `mixed`."""
    counts = letter_counts(texts)
    native = counts[:, TAMIL:].sum(1) / counts.sum(1).clip(1)
    return ["latin" if share <= 0.2 else "native" if share >= 0.8 else "mixed" for share in native]
