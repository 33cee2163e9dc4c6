"""Rewrite a text in ways that leave its label alone."""

import random
import re
from collections.abc import Mapping, Sequence

from hopespeech.text.normalise import normalise
from hopespeech.training.romanise import romanise

_EMOJI = "❤🙏💪😊👍🔥😂😍😭✨🌈👏💯😢🥰🙂💔💕🤗😎"
_RESPELLINGS = [
    pair.split(">")
    for pair in "aa>a a>aa ee>i i>ee oo>u u>oo th>t t>th dh>d d>dh dh>th zh>l v>w w>v k>g g>k sh>s y>i ai>e '>".split()
]
_DOUBLED = re.compile(r"(.)\1")
_SCRIPTS = {"ta": "[\u0b80-\u0bff]", "ml": "[\u0d00-\u0d7f]", "kn": "[\u0c80-\u0cff]", "hi": "[\u0900-\u097f]"}


def native_script(text: str) -> str | None:
    """Give the language whose own letters the text has, if any."""
    return next((language for language, letters in _SCRIPTS.items() if re.search(letters, text)), None)


def _misspelt(word: str, chance: random.Random) -> str:
    place = chance.randrange(1, len(word))
    spellings = [word.replace(old, new, 1) for old, new in _RESPELLINGS if old in word]
    slips = [_DOUBLED.sub(r"\1", word), word[:place] + word[place + 1 :], word[: place + 1] + word[place:]]
    return chance.choice(spellings + slips)


class Augmenter:
    """Swaps names and identity words, romanises, misspells, and adds or drops marks and emoji."""

    def __init__(self, lists: Mapping[tuple[str, str], Sequence[str]], chance: random.Random) -> None:
        self._lists, self._chance = lists, chance
        self._alike = {word: words for words in lists.values() for word in words}

    def has_swap(self, text: str) -> bool:
        """Tell whether the text has a name or identity word."""
        return not self._alike.keys().isdisjoint(text.split(" "))

    def _name(self, script: str) -> str:
        """Give a name, half the time a made-up one, so that no list of names is what the model learns."""
        first, second = self._chance.sample(self._lists["name", script], 2)
        return first if self._chance.random() < 0.5 else first[: len(first) // 2 + 1] + second[len(second) // 2 :]

    def vary(self, text: str, *, romanised: bool) -> str:
        """Give a normalised variant of a normalised text."""
        chance = self._chance
        words = [
            chance.choice(self._alike[word]) if word in self._alike and chance.random() < 0.8 else word
            for word in text.split(" ")
        ]
        if chance.random() < 0.3:
            name = self._name(native_script(text) or "latin")
            words = [name, *chance.choice([[], [","]]), *words] if chance.random() < 0.7 else [*words, name]
        if romanised:
            words = romanise(" ".join(words), chance).split()
        noise = chance.choice([0, 0.08, 0.2])
        words = [_misspelt(word, chance) if len(word) > 3 and chance.random() < noise else word for word in words]
        if chance.random() < 0.35:
            words = [word for word in words if word not in ",.!"]
        elif chance.random() < 0.4:
            words = [*words[:-1], "."] if words[-1] in ".!" else [*words, chance.choice("..!")]
        if chance.random() < 0.12:
            words.append(chance.choice(_EMOJI))
        elif chance.random() < 0.3:
            words = [word for word in words if word not in _EMOJI]
        return normalise(" ".join(words)) or text

    def join(self, first: str, second: str) -> str:
        """Join two texts in either order."""
        return normalise(self._chance.choice([" ", " . ", " . ", " , "]).join(self._chance.sample([first, second], 2)))
