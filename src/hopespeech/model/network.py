"""Run the distilled network: embeddings in NumPy, and the rest on ONNX Runtime."""

import io
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from hopespeech.model.heads import VECTOR, WIDTH
from hopespeech.model.words import Bags, word_bags

NETWORK, EMBEDDINGS, TOKENIZER = "network.onnx", "embeddings.npz", "tokenizer.json"
_WORDS_AT_ONCE = 2048


def _sums(table: NDArray[np.int8], bags: Bags) -> NDArray[np.float32]:
    """Sum each word's rows. Bags of one size go together, which is many times faster than `reduceat`."""
    sizes = np.diff(bags.starts, append=len(bags.rows))
    sums = np.empty((len(sizes), table.shape[1]), np.float32)
    for size in np.flatnonzero(np.bincount(sizes)):
        words = np.flatnonzero(sizes == size)
        sums[words] = table.take(bags.rows[np.arange(size)[:, None] + bags.starts[words]], 0).sum(0, dtype=np.int16)
    return sums * bags.scales()


class Network:
    """Texts run with others of the same length, in 32 bits, so neither padding nor their batch can alter them."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(files[NETWORK], options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_buffer(files[TOKENIZER])
        with np.load(io.BytesIO(files[EMBEDDINGS])) as tables:
            self._pieces, self._grams, self._scale = tables["pieces"], tables["grams"], tables["scale"]

    def outputs(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Give every head's logits, and then the sentence vector, for normalised, non-empty texts."""
        outputs = np.zeros((len(texts), WIDTH + VECTOR), np.float32)
        if not texts:
            return outputs
        numbered, pieces, grams = word_bags(texts, self._tokenizer)
        words = np.hstack([_sums(self._pieces, pieces), _sums(self._grams, grams)]) * self._scale
        by_length = defaultdict(list)
        for row, numbers in enumerate(numbered):
            by_length[len(numbers)].append(row)
        for length, alike in by_length.items():
            step = max(1, _WORDS_AT_ONCE // length)
            for start in range(0, len(alike), step):
                rows = alike[start : start + step]
                outputs[rows] = self._session.run(None, {"words": words[[numbered[row] for row in rows]]})[0]
        return outputs
