"""Keep evaluation text out of training."""

import hashlib
from collections.abc import Iterable

from hopespeech.corpora.loaders import CORPORA, load_split
from hopespeech.text.normalise import matching_key


def text_hash(text: str) -> str:
    """Name a corpus text without quoting it."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def hash_share(text: str) -> float:
    """Place a text in [0, 1), together with every text that has its matching key."""
    return int(text_hash(matching_key(text)), 16) / 16**16


def split_keys(*splits: str, corpora: Iterable[str] = CORPORA) -> set[str]:
    """Give the matching keys of these splits, in each corpus that has them."""
    return {
        matching_key(example.text)
        for name in corpora
        for split in splits
        if split in CORPORA[name].splits
        for example in load_split(name, split)
    }


def without_held_out(texts: Iterable[str], *, also: Iterable[str] = ()) -> list[str]:
    """Remove every dev and test text of every corpus, and the texts in `also`, from extra training text."""
    held_out = split_keys("dev", "test") | set(map(matching_key, also))
    return [text for text in texts if matching_key(text) not in held_out]
