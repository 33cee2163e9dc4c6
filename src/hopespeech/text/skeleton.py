"""Reduce words to a rough sound, so that native script and its many romanisations mostly agree."""

import re
from collections.abc import Sequence

# By offset in the parallel Indic blocks. Voicing, breath, length and the vowel "a" are not told apart.
_SOUNDS = {
    "M": [0x2E],
    "N": [0x19, 0x1E, 0x23, 0x28, 0x29, 0x7A, 0x7B],
    "~": [0x01, 0x02],
    "I": [0x07, 0x08, 0x0E, 0x0F, 0x10, 0x3F, 0x40, 0x46, 0x47, 0x48],
    "U": [0x09, 0x0A, 0x12, 0x13, 0x14, 0x41, 0x42, 0x4A, 0x4B, 0x4C, 0x57],
    "K": [*range(0x15, 0x19), 0x7F],
    "S": [*range(0x1A, 0x1E), 0x36, 0x37, 0x38],
    "T": [*range(0x1F, 0x23), *range(0x24, 0x28)],
    "P": [*range(0x2A, 0x2E)],
    "Y": [0x2F],
    "R": [0x0B, 0x30, 0x31, 0x43, 0x7C],
    "L": [0x32, 0x33, 0x34, 0x7D, 0x7E],
    "V": [0x35],
    "H": [0x39],
}
_BLOCKS = (0x900, 0xB80, 0xC80, 0xD00)
_TABLE = (
    {block + offset: "" for block in _BLOCKS for offset in range(0x80)}
    | {block + offset: sound for sound, offsets in _SOUNDS.items() for offset in offsets for block in _BLOCKS}
    | dict.fromkeys((0x901, 0x902), "N")  # in Hindi alone, a nasal mark that ends a word is not an "m"
    | dict(zip(b"bcdefghijklmnopqrstuvwxyz", "PSTIPKHISKLMNUPKRSTUVVKYS", strict=True))
    | dict.fromkeys(b"a'", "")
)
_BREATH = re.compile("(?<=[bcdgjkpst])h")
_NASAL = re.compile("~(?=P|\n|$)")
_DOUBLED = re.compile(r"(.)\1+")


def skeletons(words: Sequence[str]) -> list[str]:
    """Give each normalised word's skeleton, in capitals. Both `nambikkai` and `நம்பிக்கை` give `NMPIKI`."""
    text = _BREATH.sub("", "\n".join(words).replace("zh", "l")).translate(_TABLE)
    return [word or "A" for word in _DOUBLED.sub(r"\1", _NASAL.sub("M", text).replace("~", "N")).split("\n")]
