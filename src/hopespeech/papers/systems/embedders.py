"""Fixed embeddings: each gives an array of (comments, `max_tokens`, width), or for an encoder their mean."""

import hashlib
import io
import json
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import numpy as np
import pooch
import torch
from gensim.models import FastText
from gensim.models.fasttext import ft_ngram_hashes
from numpy.typing import NDArray
from torch import Tensor, nn

from hopespeech.files import replacing
from hopespeech.papers.data import Lesson
from hopespeech.papers.networks.elmo import LETTERS, WORD_LETTERS, BidirectionalModel
from hopespeech.papers.networks.encoders import Checkpoint
from hopespeech.papers.recipe import Recipe
from hopespeech.papers.systems import Files
from hopespeech.papers.systems.neural import (
    Encoded,
    in_batches,
    load_weights,
    token_channels,
    trained_tokenizer,
    weights_file,
)
from hopespeech.papers.vectors import load_vectors
from hopespeech.training.loop import CONSOLE, DEVICE, Rows, Schedule, fit, half_precision, padded

Embedded = NDArray[np.float32]
_WEIGHTS = "embedder.safetensors"


def _to_length(steps: Tensor, length: int) -> Tensor:
    return nn.functional.pad(steps, (0, 0, 0, length - steps.shape[1]))


class FastTextEmbedder:
    """fastText (Bojanowski et al. 2017), trained on the lesson's text unless the recipe names vectors."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe

    def fit(self, lesson: Lesson) -> Embedded:
        """Train or load the vectors, and embed the lesson."""
        recipe, sentences = self.recipe, [text.split() for text in lesson.inputs.texts + lesson.more_text]
        settings = {"vector_size": recipe.dimension, "epochs": recipe.pretraining_epochs, "seed": lesson.seed}
        vectors = (
            load_vectors(recipe.vectors)
            if recipe.vectors  # one worker, since more would make the vectors differ from run to run
            else FastText(sentences, sg=1, min_count=2, bucket=100_000, workers=1, **settings).wv
        )
        arrays = {"words": vectors.vectors, "sizes": [getattr(vectors, name, 0) for name in ("min_n", "max_n")]}
        self._take(vectors.index_to_key, arrays | {"ngrams": getattr(vectors, "vectors_ngrams", vectors.vectors[:0])})
        return self.embed(lesson.inputs.texts)

    def _take(self, words: Sequence[str], arrays: dict[str, Any]) -> None:
        self.rows, self.arrays = {word: row for row, word in enumerate(words)}, arrays

    def _vector(self, word: str) -> Any:
        """Give a word's vector or, for an unknown one, the mean of its n-grams' vectors."""
        if word in self.rows:
            return self.arrays["words"][self.rows[word]]
        ngrams = self.arrays["ngrams"]
        buckets = ft_ngram_hashes(word, *map(int, self.arrays["sizes"]), len(ngrams)) if len(ngrams) else []
        return ngrams[buckets].mean(0) if buckets else 0

    def embed(self, texts: Sequence[str]) -> Embedded:
        """Embed each text's first words."""
        embedded = np.zeros((len(texts), self.recipe.max_tokens, self.arrays["words"].shape[1]), np.float32)
        for row, text in zip(embedded, texts, strict=True):
            for place, word in enumerate(text.split()[: len(row)]):
                row[place] = self._vector(word)
        return embedded

    def files(self) -> dict[str, bytes]:
        """Give the words and vectors."""
        stored = io.BytesIO()
        np.savez(stored, **self.arrays)
        return {"words.json": json.dumps(list(self.rows)).encode(), "vectors.npz": stored.getvalue()}

    def restore(self, files: Files) -> None:
        """Take up stored vectors."""
        self._take(json.loads(files["words.json"]), dict(np.load(io.BytesIO(files["vectors.npz"]))))


class ElmoEmbedder:
    """A bidirectional language model, trained on the lesson's text."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.model = BidirectionalModel(vocabulary=recipe.vocabulary, width=recipe.dimension)

    def _letters(self, texts: Sequence[str]) -> Encoded:
        sentences = [text.split()[: self.recipe.max_tokens] for text in texts]

        def tensors(rows: Rows) -> list[Tensor]:
            letters = np.zeros((len(rows), max(1, *(len(sentences[row]) for row in rows)), WORD_LETTERS), np.int64)
            for line, row in zip(letters, rows, strict=True):
                for place, word in enumerate(sentences[row]):
                    codes = [1 + ord(char) % (LETTERS - 1) for char in f"<{word}>"[:WORD_LETTERS]]
                    line[place, : len(codes)] = codes
            return [torch.from_numpy(letters).to(DEVICE)]

        return Encoded(list(map(len, sentences)), tensors)

    def fit(self, lesson: Lesson) -> Embedded:
        """Train the language model, and embed the lesson."""
        texts = [text for text in lesson.inputs.texts + lesson.more_text if text]
        tokenizer, letters = trained_tokenizer(texts, self.recipe.vocabulary), self._letters(texts)
        ids = [[tokenizer.token_to_id(word) or 1 for word in text.split()[: self.recipe.max_tokens]] for text in texts]
        fit(
            self.model,
            lambda rows: self.model.loss(letters.tensors(rows)[0], padded(ids, rows)),
            letters.lengths,
            Schedule(epochs=self.recipe.pretraining_epochs, rate=3e-3, seed=lesson.seed),
            lesson.work / "language-model.pt",
        )
        return self.embed(lesson.inputs.texts)

    def embed(self, texts: Sequence[str]) -> Embedded:
        """Embed each text's first words."""
        return in_batches(lambda letters: _to_length(self.model(letters), self.recipe.max_tokens), self._letters(texts))

    def files(self) -> dict[str, bytes]:
        """Give the weights."""
        return {_WEIGHTS: weights_file(self.model)}

    def restore(self, files: Files) -> None:
        """Take up stored weights."""
        load_weights(self.model, files[_WEIGHTS])


class EncoderEmbedder:
    """A frozen encoder's last layer. Its outputs for a training set are cached, for other losses and seeds."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.pooled = recipe, recipe.network != "capsule"

    def _outputs(self, ids: Tensor) -> Tensor:
        real = (ids > 0)[..., None]
        steps: Tensor = self.checkpoint(ids).last_hidden_state.float() * real
        return steps.sum(1) / real.sum(1) if self.pooled else _to_length(steps, self.recipe.max_tokens)

    def embed(self, texts: Sequence[str], *, training: bool = False) -> Embedded:
        """Run the encoder."""
        with half_precision() if training else nullcontext():
            encoded = token_channels(self.checkpoint.ids(texts))
            return in_batches(self._outputs, encoded, np.float16 if training else np.float32)

    def fit(self, lesson: Lesson) -> Embedded:
        """Load the encoder, and embed the lesson unless the cache has it."""
        self.checkpoint = Checkpoint.download(self.recipe.encoder, self.recipe.max_tokens).to(DEVICE).eval()
        fingerprint = [round(weights.sum().item(), 3) for weights in self.checkpoint.parameters()]
        key = json.dumps([fingerprint, self.recipe.max_tokens, self.pooled, lesson.inputs.texts])
        path = pooch.os_cache("hopespeech") / "encoded" / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.npy"
        if not path.exists():
            with CONSOLE.status(f"encoding {len(lesson.inputs.texts):,} comments"):
                embedded = self.embed(lesson.inputs.texts, training=True)
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft, draft.open("wb") as file:
                np.save(file, embedded)
        cached: Embedded = np.load(path).astype(np.float32)
        return cached

    def files(self) -> dict[str, bytes]:
        """Give the encoder whole, so that scoring needs no download."""
        return self.checkpoint.files("encoder") | {_WEIGHTS: weights_file(self.checkpoint)}

    def restore(self, files: Files) -> None:
        """Take up the stored encoder."""
        self.checkpoint = Checkpoint.restore(files, "encoder")
        load_weights(self.checkpoint, files[_WEIGHTS])


EMBEDDERS: dict[str, type[FastTextEmbedder | ElmoEmbedder | EncoderEmbedder]] = {
    "fasttext": FastTextEmbedder,
    "elmo": ElmoEmbedder,
    "encoder": EncoderEmbedder,
}
