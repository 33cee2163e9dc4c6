"""ULMFiT (Howard and Ruder 2018): a language model, tuned to the task's text, then unfrozen layer by layer."""

from collections.abc import Sequence
from dataclasses import replace

from tokenizers import Tokenizer

from hopespeech.papers.data import Inputs, Lesson
from hopespeech.papers.networks.awd_lstm import LAYERS, AwdLstm, PoolingClassifier
from hopespeech.papers.systems import Files
from hopespeech.papers.systems.neural import (
    SPECIAL_TOKENS,
    TOKENIZER,
    Encoded,
    Neural,
    token_channels,
    trained_tokenizer,
)
from hopespeech.training.loop import fit

_RATE_STEP = 2.6
_START = SPECIAL_TOKENS.index("[START]")
_PRETRAINING_RATE = 5e-3


def depth(name: str) -> int:
    """Count the layers between a parameter and the output. The embeddings go with the lowest LSTM."""
    parts = name.removeprefix("body.").split(".")
    return 0 if parts[0] == "head" else LAYERS - int(parts[1]) if parts[0] == "layers" else LAYERS


def discriminative_rate(name: str) -> float:
    """Give each lower layer the rate of the one above divided by 2.6."""
    return float(_RATE_STEP ** -depth(name))


class Ulmfit(Neural):
    """The loop's rising and falling rate is the paper's slanted triangle."""

    network: PoolingClassifier

    def _build(self, tokenizer: Tokenizer) -> None:
        body = AwdLstm(vocabulary=tokenizer.get_vocab_size(), width=self.recipe.dimension, dropout=self.recipe.dropout)
        self.tokenizer, self.network = tokenizer, PoolingClassifier(body, self.classes)

    def encode(self, inputs: Inputs) -> Encoded:
        """Cut into pieces, after a start token."""
        rows = self.tokenizer.encode_batch_fast(inputs.texts)
        return token_channels([[_START, *(row.ids[: self.recipe.max_tokens] or [1])] for row in rows])

    def _model_language(self, lesson: Lesson, texts: Sequence[str], stage: str, **changes: object) -> None:
        body, encoded = self.network.body, self.encode(Inputs(list(texts), []))
        schedule = replace(self.schedule(lesson), rate=_PRETRAINING_RATE, **changes)  # type: ignore[arg-type]
        checkpoint = lesson.work / f"{stage}.pt"
        fit(body, lambda rows: body.next_token_loss(*encoded.tensors(rows)), encoded.lengths, schedule, checkpoint)

    def fit(self, lesson: Lesson) -> None:
        """Pretrain, tune the language model, and train the classifier with one more layer free in each epoch."""
        texts = lesson.inputs.texts + lesson.more_text
        self._build(trained_tokenizer(texts, self.recipe.vocabulary, subwords=True))
        self._model_language(lesson, texts, "language-model", epochs=self.recipe.pretraining_epochs)
        self._model_language(lesson, lesson.inputs.texts, "task-model", epochs=1, rate_factor=discriminative_rate)
        encoded, thawing = self.encode(lesson.inputs), min(LAYERS, self.recipe.epochs - 1)
        for deepest, epochs in [*((layer, 1) for layer in range(thawing)), (LAYERS, self.recipe.epochs - thawing)]:
            for name, weights in self.network.named_parameters():
                weights.requires_grad_(depth(name) <= deepest)
            self.learn(lesson, encoded, stage=f"classifier-{deepest}", epochs=epochs, rate_factor=discriminative_rate)

    def files(self) -> dict[str, bytes]:
        """Give the weights and the pieces."""
        return super().files() | {TOKENIZER: self.tokenizer.to_str().encode()}

    def restore(self, files: Files) -> None:
        """Take up a trained state."""
        self._build(Tokenizer.from_buffer(files[TOKENIZER]))
        super().restore(files)
