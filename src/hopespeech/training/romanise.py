"""Spell Indic text in Latin letters as commenters do: by sound, with no marks, and not the same way twice."""

import random
import re

# The Indic blocks of Unicode are parallel, so one table by offset serves all. A slash parts the spellings in use.
_VOWELS = dict(enumerate("a a/aa i ee/i u oo/u ri li e e e ai o o o au/ow".split(), 0x05))
_SIGNS = dict(enumerate("a/a/aa i ee/i u oo/u ri/ru ri e e e ai o o o au/ow".split(), 0x3E)) | {0x57: "au/ow"}
_CONSONANTS = dict(
    enumerate(
        "k kh g gh ng ch chh j jh nj t th d dh n t th d dh n n p ph/f b bh m y r r l l zh v sh sh s h".split(), 0x15
    )
)
_CHILLUS = dict(enumerate("nnrllk", 0x7A))
_ANUSVARAS, _NUKTA, _VIRAMA = (0x01, 0x02), 0x3C, 0x4D
_BLOCKS = {0x900: "hi", 0xB80: "ta", 0xC80: "kn", 0xD00: "ml"}
_LETTERS = {
    "hi": {0x35: "v/w", 0x08: "i", 0x40: "i", 0x48: "ai/ai/e"},
    "ta": {0x24: "th", 0x1A: "s/s/ch", 0x34: "zh/l", 0x19: "n", 0x1E: "n"},
    "kn": {0x24: "t/th", 0x26: "d/d/dh"},
    "ml": {0x24: "th", 0x26: "d/dh"},
}
_VOICED = {"ta": {0x15: "g/g/k", 0x1F: "d", 0x24: "dh/th/d", 0x2A: "b/p"}, "ml": {0x1F: "d/d/d/t"}}
_CLUSTERS = {
    "thth": "th",
    "chch|ss(?=[aiu])": "ch/cch",
    "ngng": "ng",
    "njnj|ns(?=[aiu])": "nj",
    "ngk": "nk",
    "nk(?=[aiu])": "ng/nk",
    "njch": "nch",
    **{letter * 2: f"{letter * 2}/{letter * 2}/{letter}" for letter in "kptln"},
}
_HINDI_SILENT_A = re.compile(
    r"(?<=.{2})ə$|(?:(?<=[aeiouə][^aeiouə])|(?<=[aeiouə][^aeiouə]h))ə(?=[^aeiouə]h?(?:[aeiou]|ə.))"
)
_WORD = re.compile("[\u0900-\u097f]+|[\u0b80-\u0bff]+|[\u0c80-\u0cff]+|[\u0d00-\u0d7f]+")


def _romanise_word(word: str, chance: random.Random) -> str:
    language = _BLOCKS[ord(word[0]) & ~0x7F]
    offsets = [ord(char) & 0x7F for char in word if ord(char) & 0x7F != _NUKTA]
    letters = _VOWELS | _SIGNS | _CONSONANTS | _CHILLUS | _LETTERS[language]
    sounds = []
    for place, offset in enumerate(offsets):
        before, after = offsets[max(place - 2, 0) : place], offsets[place + 1 : place + 2]
        spellings = letters.get(offset, "")
        if offset in _ANUSVARAS:
            spellings = "n/" if language == "hi" and not after else "n" if after and language != "ml" else "m"
        elif offset == _VIRAMA and not after and language == "ml":
            spellings = "u/"
        elif before and before != [offset, _VIRAMA] and offsets[place + 1 : place + 3] != [_VIRAMA, offset]:
            spellings = _VOICED.get(language, {}).get(offset, spellings)
        sounds.append(chance.choice(spellings.split("/")))
        if offset in _CONSONANTS and not (after and (after[0] in _SIGNS or after[0] == _VIRAMA)):
            sounds.append("ə")
    latin = "".join(sounds)
    if language == "hi":
        latin = _HINDI_SILENT_A.sub("", latin)
    elif language == "ml":
        latin = latin.replace("nr", "nt").replace("rr", "tt")
    for pattern, spellings in _CLUSTERS.items():
        latin = re.sub(pattern, chance.choice(spellings.split("/")), latin)
    return latin.replace("ə", "a")


def romanise(text: str, chance: random.Random) -> str:
    """Romanise the Hindi, Tamil, Kannada and Malayalam words of a normalised text."""
    return _WORD.sub(lambda match: _romanise_word(match[0], chance), text)
