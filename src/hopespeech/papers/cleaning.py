"""The papers' cleaning steps. A recipe lists them by name, in order."""

import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import emoji
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from hopespeech.errors import HopeSpeechError
from hopespeech.papers import lexicons
from hopespeech.text.scripts import LANGUAGES, letter_counts

Step = Callable[[str], str]
_LINK = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)
_CONTRACTIONS = {
    r"\bwon't": "will not",
    r"\bcan't": "can not",
    r"\bain't": "is not",
    r"\blet's": "let us",
    r"\b(it|that|he|she|what|there|who|here)'s\b": r"\1 is",
    r"n't\b": " not",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"'ll\b": " will",
    r"'d\b": " would",
    r"'m\b": " am",
}


def _contractions(text: str) -> str:
    text = text.replace("’", "'")
    for pattern, words in _CONTRACTIONS.items() if "'" in text else ():
        text = re.sub(pattern, words, text)
    return text


def _punctuation(text: str) -> str:
    """Keep letters, digits and vowel signs. Apostrophes and invisible marks go without splitting their word."""
    text = re.sub("['’\u200c\u200d\ufe0f]", "", text)
    return "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text)


def _emoji_words(names: dict[str, dict[str, str]], text: str) -> str:
    """Name each emoji in the language of the comment's script if `names` has it, else in English."""
    if text.isascii():
        return text
    local = names.get(LANGUAGES[letter_counts([text])[0].argmax()], {}) if names else {}

    def name(chars: str, data: dict[str, Any]) -> str:
        return f" {local.get(chars) or local.get(chars[0]) or data['en'].strip(':').replace('_', ' ')} "

    return emoji.replace_emoji(text, name)


def _word_by_word(change: Step) -> Step:
    return lambda text: " ".join(map(change, text.split()))


def _without(words: Sequence[str]) -> Step:
    unwanted = frozenset(words)
    return _word_by_word(lambda word: "" if word in unwanted else word)


def _spelling(words: Sequence[str]) -> Step:
    """Replace an unknown word with the commonest known one at Levenshtein distance 1."""
    known, near_length = set(words), defaultdict(list)
    for word in words:
        for length in range(len(word) - 1, len(word) + 2):
            near_length[length].append(word)

    @lru_cache(100_000)
    def correct(token: str) -> str:
        word = token.strip(string.punctuation)
        if word in known or len(word) < 3 or any(map(str.isdigit, word)):
            return token
        match = process.extractOne(word, near_length.get(len(word), []), scorer=Levenshtein.distance, score_cutoff=1)
        return token.replace(word, match[0]) if match else token

    return _word_by_word(correct)


_PLAIN_STEPS: dict[str, Step] = {
    "lower": str.lower,
    "links": partial(_LINK.sub, " "),
    "links-to-word": partial(_LINK.sub, " URL "),
    "user-names": partial(re.compile(r"@\S+").sub, " "),
    "digits": partial(re.compile(r"\d+").sub, " "),
    "contractions": _contractions,
    "punctuation": _punctuation,
    "emoji-english": partial(_emoji_words, {}),
    "misspellings": _word_by_word(lambda word: lexicons.MISSPELLINGS.get(word, word)),
}
# For each step with a lexicon: how to gather it from the training texts and their language, and how to use it.
_LEXICON_STEPS: dict[str, tuple[Callable[[Sequence[str], str], Any], Callable[[Any], Step]]] = {
    "emoji-native": (
        lambda texts, language: {code: lexicons.emoji_names(code) for code in ("ta", "ml", "kn", "hi")},
        lambda names: partial(_emoji_words, names),
    ),
    "tamil-stop-words": (lambda texts, language: lexicons.stop_words("tamil"), _without),
    "english-stop-words": (lambda texts, language: lexicons.stop_words("english"), _without),
    "spelling": (lexicons.known_words, _spelling),
}


def gather_lexicons(steps: Sequence[str], texts: Sequence[str], language: str) -> dict[str, Any]:
    """Give what the steps need, in a form that JSON can hold."""
    if unknown := [step for step in steps if step not in _PLAIN_STEPS | _LEXICON_STEPS]:
        choices = ", ".join(_PLAIN_STEPS | _LEXICON_STEPS)
        raise HopeSpeechError(f"no cleaning step is called {unknown[0]!r}; choose from {choices}")
    return {step: _LEXICON_STEPS[step][0](texts, language) for step in steps if step in _LEXICON_STEPS}


def cleaner(steps: Sequence[str], gathered: dict[str, Any]) -> Step:
    """Chain the steps, and then remove extra spaces."""
    chain = [_PLAIN_STEPS.get(step) or _LEXICON_STEPS[step][1](gathered[step]) for step in steps]

    def clean(text: str) -> str:
        text = text.encode(errors="ignore").decode()
        for step in chain:
            text = step(text)
        return " ".join(text.split())

    return clean
