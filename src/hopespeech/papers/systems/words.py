"""Networks on word embeddings that start random, or from loaded vectors."""

import torch
from tokenizers import Tokenizer
from torch import Tensor

from hopespeech.papers.data import Inputs, Lesson
from hopespeech.papers.networks.words import word_network
from hopespeech.papers.systems import Files
from hopespeech.papers.systems.neural import TOKENIZER, Encoded, Neural, token_channels, trained_tokenizer
from hopespeech.papers.vectors import load_vectors

_WIDTH = "width.txt"


class Words(Neural):
    """Each comment is cut or padded to `max_tokens` words at its start, as Keras does by default."""

    def _build(self, embeddings: Tensor) -> None:
        recipe, self.width = self.recipe, embeddings.shape[1]
        self.network = word_network(
            recipe.network, embeddings, words=recipe.max_tokens, classes=self.classes, dropout=recipe.dropout
        )

    def encode(self, inputs: Inputs) -> Encoded:
        """Number the words."""
        size = self.recipe.max_tokens
        return token_channels(
            [([0] * size + row.ids)[-size:] for row in self.tokenizer.encode_batch_fast(inputs.texts)]
        )

    def fit(self, lesson: Lesson) -> None:
        """Gather the vocabulary and train."""
        self.tokenizer = trained_tokenizer(lesson.inputs.texts, self.recipe.vocabulary)
        vectors = load_vectors(self.recipe.vectors) if self.recipe.vectors else None
        width = self.recipe.dimension if vectors is None else vectors.vector_size
        embeddings = torch.empty(self.tokenizer.get_vocab_size(), width).uniform_(-0.05, 0.05)
        for word, row in self.tokenizer.get_vocab().items():
            if vectors is not None and word in vectors:
                embeddings[row] = torch.tensor(vectors[word])
        self._build(embeddings)
        self.learn(lesson, self.encode(lesson.inputs))

    def files(self) -> dict[str, bytes]:
        """Give the weights and the vocabulary."""
        return super().files() | {TOKENIZER: self.tokenizer.to_str().encode(), _WIDTH: str(self.width).encode()}

    def restore(self, files: Files) -> None:
        """Take up a trained state."""
        self.tokenizer = Tokenizer.from_buffer(files[TOKENIZER])
        self._build(torch.zeros(self.tokenizer.get_vocab_size(), int(files[_WIDTH])))
        super().restore(files)
