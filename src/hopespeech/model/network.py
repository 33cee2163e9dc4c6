"""Run the distilled network on ONNX Runtime."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from hopespeech.model.heads import WIDTH

_TOKENS_AT_ONCE = 2048


class Network:
    """A tokenizer and a network. Texts run with others of the same length, so there is no padding to alter them."""

    def __init__(self, network: bytes, tokenizer: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_buffer(tokenizer)

    def logits(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Give every head's logits for normalised, non-empty texts."""
        ids = [encoding.ids or [1] for encoding in self._tokenizer.encode_batch_fast(texts, add_special_tokens=False)]
        by_length = defaultdict(list)
        for row, tokens in enumerate(ids):
            by_length[len(tokens)].append(row)
        logits = np.zeros((len(texts), WIDTH), np.float32)
        for length, alike in by_length.items():
            step = max(1, _TOKENS_AT_ONCE // length)
            for start in range(0, len(alike), step):
                rows = alike[start : start + step]
                logits[rows] = self._session.run(None, {"ids": np.array([ids[row] for row in rows], np.int64)})[0]
        return logits
