"""The small network: word embeddings, a bidirectional LSTM, and pooling."""

import re
from collections.abc import Sequence

import numpy as np
import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from torch import Tensor, nn

from hopespeech.model.heads import VECTOR, WIDTH
from hopespeech.model.words import GRAM_BITS, Bags, word_bags
from hopespeech.text.normalise import normalise
from hopespeech.training.loop import half_precision, padded

_PIECE, _GRAM, _HIDDEN = 128, 64, 128
_HALF_DROPOUT = 0.12
_COMMON_LATIN = 30_000
_LATIN_WORD = re.compile("[a-z]+")
_INDIC_OR_SIGN = re.compile(
    "[\u0900-\u097f\u0b80-\u0bff\u0c80-\u0cff\u0d00-\u0d7f]+|[\u2600-\u27bf\U0001f000-\U0001faff]"
)


def _word_pieces(pieces: Sequence[str]) -> Tokenizer:
    tokenizer = Tokenizer(models.WordPiece({piece: index for index, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer


def small_tokenizer(vocabulary: dict[str, int], texts: Sequence[str]) -> tuple[Tokenizer, list[str]]:
    """Keep the pieces that the texts use, all those of our four scripts, and the commonest Latin ones.

    The full vocabulary lists commoner pieces first. Gives the tokenizer and its pieces.
    """
    pieces = sorted(vocabulary, key=vocabulary.__getitem__)
    used = {piece for encoding in _word_pieces(pieces).encode_batch(texts) for piece in encoding.tokens}
    bare = {piece: piece.removeprefix("##") for piece in pieces}
    used.update([piece for piece in pieces if _LATIN_WORD.fullmatch(bare[piece])][:_COMMON_LATIN])
    used.update(
        piece for piece in pieces if _INDIC_OR_SIGN.fullmatch(bare[piece]) and normalise(bare[piece]) == bare[piece]
    )
    kept = ["[PAD]", "[UNK]", *(piece for piece in pieces if piece in used and piece not in ("[PAD]", "[UNK]"))]
    return _word_pieces(kept), kept


class Reader(nn.Module):
    """Everything after the embeddings. Taking each feature's maximum lets one phrase count among many."""

    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(_PIECE + _GRAM, _HIDDEN, num_layers=2, dropout=0.15, batch_first=True, bidirectional=True)
        self.mix = nn.Sequential(nn.Dropout(0.15), nn.Linear(4 * _HIDDEN, 2 * _HIDDEN), nn.ReLU())
        self.heads = nn.Linear(2 * _HIDDEN, WIDTH + VECTOR)

    def forward(self, words: Tensor) -> Tensor:
        """Give the heads' logits, then the guess at the teacher's sentence vector."""
        states = self.lstm(words)[0]
        outputs: Tensor = self.heads(self.mix(torch.cat([states.amax(1), states.mean(1)], 1)))
        return outputs


def _summed(table: Tensor, bags: Bags) -> Tensor:
    rows, starts, scales = (torch.from_numpy(array).to(table.device) for array in (*bags, bags.scales()))
    return nn.functional.embedding_bag(rows, table, starts, mode="sum") * scales


class Student(nn.Module):
    """Embeds a word by a learnt projection of its pieces' frozen vectors, and by learnt n-gram vectors.

    The projection carries what is learnt over to words that training never shows. The n-grams tie together
    spellings that LaBSE cuts into unrelated pieces.
    """

    def __init__(self, tokenizer: Tokenizer, pretrained: Tensor) -> None:
        super().__init__()
        self.tokenizer, self.pretrained = tokenizer, nn.Buffer(pretrained, persistent=False)
        self.project = nn.Linear(pretrained.shape[1], _PIECE, bias=False)
        self.grams = nn.Parameter(torch.zeros(1 << GRAM_BITS, _GRAM))
        self.reader = Reader()

    def forward(self, texts: Sequence[str]) -> Tensor:
        """Read normalised texts of like length. In training, a word may lose either half of its embedding."""
        numbered, pieces, grams = word_bags(texts, self.tokenizer)
        halves = self.project(_summed(self.pretrained, pieces)), _summed(self.grams, grams)
        words = torch.cat([nn.functional.dropout1d(half, _HALF_DROPOUT, self.training) for half in halves], 1)
        ids = padded([[number + 1 for number in numbers] for numbers in numbered], np.arange(len(texts)))
        embedded = nn.functional.embedding(ids, nn.functional.pad(words, (0, 0, 1, 0)))
        with half_precision():
            outputs: Tensor = self.reader(nn.functional.dropout(embedded, 0.15, self.training))
        return outputs.float()
