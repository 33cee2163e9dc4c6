"""What the network knows a word by: its LaBSE word pieces, and hashed n-grams of its letters and of its sound."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from hopespeech.model.ngrams import BITS, hashed_ngrams
from hopespeech.text.skeleton import skeletons

GRAM_BITS = 17
_LONGEST_WORD = 40


class Bags(NamedTuple):
    """Rows of an embedding table, and where each word's begin. No bag is empty."""

    rows: NDArray[np.int64]
    starts: NDArray[np.int64]

    def scales(self) -> NDArray[np.float32]:
        """Give the factor that keeps the sums of large and small bags on one scale."""
        return (np.diff(self.starts, append=len(self.rows))[:, None] ** -0.5).astype(np.float32)


def _pieces(words: Sequence[str], tokenizer: Tokenizer) -> Bags:
    ids = [encoding.ids or [1] for encoding in tokenizer.encode_batch_fast(words, add_special_tokens=False)]
    sizes = np.fromiter(map(len, ids), np.int64, len(ids))
    return Bags(np.fromiter(chain.from_iterable(ids), np.int64), np.cumsum(sizes) - sizes)


def _grams(words: Sequence[str]) -> Bags:
    """Hash the 3- to 5-grams and the whole of each word and of its skeleton."""
    letters, wholes = hashed_ngrams(list(chain.from_iterable(zip(words, skeletons(words), strict=True))))
    buckets = letters.buckets[1:].T.copy()
    buckets[:, 0] = 0  # the 2-grams' column takes the wholes
    buckets[letters.starts, 0] = np.maximum(wholes.buckets[0], 1)
    sizes = np.add.reduceat(np.count_nonzero(buckets, axis=1), letters.starts[::2])
    return Bags(buckets[buckets > 0].astype(np.int64) >> (BITS - GRAM_BITS), np.cumsum(sizes) - sizes)


def word_bags(texts: Sequence[str], tokenizer: Tokenizer) -> tuple[list[list[int]], Bags, Bags]:
    """Give each normalised, non-empty text as numbers of distinct words, and those words' pieces and n-grams."""
    numbers: dict[str, int] = {}
    numbered = [[numbers.setdefault(word, len(numbers)) for word in text.split(" ")] for text in texts]
    words = [word[:_LONGEST_WORD] for word in numbers]
    return numbered, _pieces(words, tokenizer), _grams(words)
