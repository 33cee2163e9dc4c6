"""A linear model over hashed character 1- to 5-grams and word 1- and 2-grams, computed a batch at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopespeech.text.scripts import code_points

BITS = 19
LONGEST = 5
_MIX = np.uint32(0x9E3779B1)


class Grams(NamedTuple):
    """The buckets of the n-grams that start at each place (a row for each n), and each text's first place.

    Bucket 0 stands for an n-gram that would run past the end of its text, and has no weight.
    """

    buckets: NDArray[np.uint32]
    starts: NDArray[np.intp]


def _runs(symbols: NDArray[np.uint32], longest: int) -> NDArray[np.uint32]:
    """Hash the runs of 1 to `longest` symbols that start at each place."""
    hashes = np.zeros((longest, len(symbols)), np.uint32)
    hashes[0] = symbols * _MIX
    for n in range(1, longest):
        shorter = hashes[n - 1, :-n]
        hashes[n, :-n] = (shorter ^ (shorter >> 15) ^ symbols[n:]) * _MIX
    return hashes


def _grams(hashes: NDArray[np.uint32], starts: NDArray[np.intp]) -> Grams:
    buckets = hashes >> np.uint32(32 - BITS)
    ends = np.append(starts[1:], hashes.shape[1])
    for n in range(1, len(buckets)):
        buckets[n:, np.maximum(ends - n, starts)] = 0
    return Grams(buckets, starts)


def hashed_ngrams(texts: Sequence[str]) -> tuple[Grams, Grams]:
    """Give the character and the word n-grams of one or more normalised, non-empty texts."""
    points = code_points(f" {'  '.join(texts)} ")
    lengths = np.fromiter(map(len, texts), np.intp, len(texts)) + 2
    starts = np.cumsum(lengths) - lengths
    hashes = _runs(points, LONGEST)
    inside = points[:-1] != 32
    word_starts = np.flatnonzero(~inside & (points[1:] != 32))
    pairs = hashes[1, :-1]  # a word's hash is the sum of its letter pairs' hashes
    words = np.add.reduceat((pairs ^ (pairs >> 13)) * (inside | (points[1:] != 32)), word_starts, dtype=np.uint32)
    return _grams(hashes, starts), _grams(_runs(words, 2), np.searchsorted(word_starts, starts))


def length_scales(texts: Sequence[str]) -> NDArray[np.float32]:
    """Give the factor that keeps long and short texts' sums on one scale."""
    return np.asarray(1 / np.sqrt(np.fromiter(map(len, texts), float, len(texts)) + 2), np.float32)


@dataclass(frozen=True)
class NgramModel:
    """Whole-number weights, a row for each bucket. Their sums are exact, so no batch changes a text's result."""

    weights: NDArray[np.int8]
    scale: NDArray[np.float32]
    bias: NDArray[np.float32]

    def only(self, outputs: Sequence[int]) -> "NgramModel":
        """Keep these outputs, which makes the rest cost nothing."""
        return NgramModel(self.weights.take(outputs, 1), self.scale.take(outputs), self.bias.take(outputs))

    def logits(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Give a row of logits for each normalised, non-empty text."""
        sums = np.zeros((len(texts), len(self.bias)), np.int32)
        for buckets, starts in hashed_ngrams(texts):
            by_place = self.weights.take(buckets, 0).sum(0, dtype=np.int16)
            sums += np.add.reduceat(by_place, starts, dtype=np.int32)
        logits: NDArray[np.float32] = sums.astype(np.float32) * length_scales(texts)[:, None] * self.scale + self.bias
        return logits
