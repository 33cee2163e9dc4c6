"""One spelling for each of the many ways to type the same comment."""

import re
import unicodedata

# Malayalam chillus have an atomic code point and an older spelling, consonant + virama + ZWJ, which NFKC leaves apart.
_CHILLUS = dict(zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True))
_OLD_CHILLU = re.compile(f"([{''.join(_CHILLUS)}])\u0d4d\u200d")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\u20e3"
    "\ud800-\udfff\ufe00-\ufe0f\ufeff\ufffc\ufffd\U0001f3fb-\U0001f3ff\U000e0000-\U000e01ef]"
)
_LINK = re.compile(r"(?:https?://|\bwww\.|\byoutu\.be/|\bbit\.ly/)\S+")
# A handle keeps to one script, so a Tamil word glued to a Latin handle survives.
_MENTION = re.compile(r"@(?<![a-z0-9]@)(?:[a-z0-9_]+(?:[.-][a-z0-9_]+)*|[\u0900-\u0d7f]+[a-z0-9_-]*)")
_STRETCHED = re.compile(r"(\S)\1\1+")
_KEPT_PUNCTUATION = {"?": "?", "!": "!", ".": ".", ",": ",", ";": ",", ":": ",", "।": ".", "॥": ".", "。": "."}


class _Spacing(dict[int, str]):
    """A `str.translate` table, filled on demand, that sets emoji and sentence marks apart from words."""

    def __missing__(self, point: int) -> str:
        char = chr(point)
        category = unicodedata.category(char)
        if char in "'’‘":
            spaced = "'"
        elif category[0] in "LMN":
            spaced = char
        elif category == "So" or 0x1F000 <= point <= 0x1FAFF:  # the range takes in emoji newer than this Python
            spaced = f" {char} "
        elif char in _KEPT_PUNCTUATION:
            spaced = f" {_KEPT_PUNCTUATION[char]} "
        else:
            spaced = " "
        self[point] = spaced
        return spaced


_SPACING = _Spacing()


def fold(text: str) -> str:
    """Remove differences of case, Unicode form and invisible characters."""
    if text.isascii() and text.isprintable():
        return text.lower()
    if "\u200d" in text:
        text = _OLD_CHILLU.sub(lambda match: _CHILLUS[match[1]], text)
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    folded = text.casefold()
    return text if folded == text else unicodedata.normalize("NFKC", folded)


def normalise(text: str) -> str:
    """Give the text that models read: folded words, emoji and sentence marks, with single spaces between them.

    Links and mentions go, stretched letters shrink to two, and a word or emoji repeated in a row counts once.
    The result is empty when there is no word or emoji.
    """
    text = fold(text)
    if "/" in text or "www." in text:
        text = _LINK.sub(" ", text)
    if "@" in text:
        text = _MENTION.sub(" ", text)
    tokens = _STRETCHED.sub(r"\1\1", text.translate(_SPACING)).split()
    if "'" in text or not text.isascii():
        tokens = [bare for token in tokens if (bare := token.strip("'"))]
    text = " ".join([token for token, previous in zip(tokens, ["", *tokens], strict=False) if token != previous])
    return text if text.strip("?!., ") else ""


def matching_key(text: str) -> str:
    """Give the key under which two corpus texts are the same: folded, without punctuation, symbols or spaces."""
    folded = fold(text)
    return "".join(char for char in folded if unicodedata.category(char)[0] in "LMN") or "".join(folded.split())
