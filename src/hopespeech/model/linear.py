"""Fit an n-gram model, in training and in adapting."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from hopespeech.model.ngrams import BITS, NgramModel, hashed_ngrams, length_scales

_TEXTS_AT_ONCE = 8192


def _counts(texts: Sequence[str]) -> sparse.csr_array:
    total = sparse.csr_array((len(texts), 1 << BITS), dtype=np.float32)
    for buckets, starts in hashed_ngrams(texts):
        flat = buckets.T.ravel().astype(np.int32)
        pointers = (np.append(starts, buckets.shape[1]) * len(buckets)).astype(np.int32)
        part = sparse.csr_array(((flat > 0).astype(np.float32), flat, pointers), total.shape)
        part.sum_duplicates()
        total += part
    return total.multiply(length_scales(texts)[:, None]).tocsr()


def feature_matrix(texts: Sequence[str]) -> sparse.csr_array:
    """Give the features that `NgramModel.logits` sums, a row for each text."""
    parts = [_counts(texts[start : start + _TEXTS_AT_ONCE]) for start in range(0, len(texts), _TEXTS_AT_ONCE)]
    return sparse.vstack(parts, format="csr")


def fit_head(
    features: sparse.csr_array,
    shares: NDArray[np.float32],
    *,
    penalty: float,
    steps: int = 60,
    offsets: NDArray[np.float32] | None = None,
) -> NDArray[np.float32]:
    """Fit softmax regression to soft labels, whose row sums are their weights. The last row given is the bias.

    Rare n-grams are penalised less, as under TF-IDF. Those of a single text get no weight, unless the fit corrects
    another model's logits, `offsets`, where each text must count.
    """
    labelled = shares.sum(1) > 0
    features, shares = features[labelled], shares[labelled]
    base = 0 if offsets is None else offsets[labelled]
    texts_with = np.bincount(features.indices, minlength=features.shape[1])
    used = np.flatnonzero(texts_with > (offsets is None))
    rarity = ((np.log(len(shares) / texts_with[used]) + 1) / 10).astype(np.float32)[:, None]
    features, width = features[:, used], shares.shape[1]

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = flat.reshape(-1, width).astype(np.float32)
        logs = special.log_softmax(base + features @ (weights[:-1] * rarity) + weights[-1], axis=1)
        errors = np.exp(logs) * shares.sum(1, keepdims=True) - shares
        gradient = np.vstack([features.T @ errors * rarity + penalty * weights[:-1], errors.sum(0)])
        value = penalty / 2 * np.square(flat[:-width]).sum() - (shares * logs).sum(dtype=np.float64)
        return value, gradient.ravel().astype(np.float64)

    start = np.zeros((len(used) + 1) * width)
    found = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": steps, "maxcor": 6})
    fitted = found.x.reshape(-1, width)
    weights = np.zeros((len(texts_with) + 1, width), np.float32)
    weights[used], weights[-1] = fitted[:-1] * rarity, fitted[-1]
    return weights


def quantised(heads: Sequence[NDArray[np.float32]]) -> NgramModel:
    """Join fitted heads, rounding each output's weights to eight bits."""
    weights = np.hstack(heads)
    scale = np.abs(weights[:-1]).max(0).clip(1e-9) / 127
    return NgramModel(np.rint(weights[:-1] / scale).astype(np.int8), scale, weights[-1])
