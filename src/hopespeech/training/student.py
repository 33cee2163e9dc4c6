"""The small network: LaBSE's word pieces, a bidirectional LSTM, and pooling."""

import re
from collections.abc import Sequence

import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from torch import Tensor, nn

from hopespeech.model.heads import WIDTH
from hopespeech.text.normalise import normalise

VECTOR = 96  # how many principal components of the teacher's sentence vector the student imitates
_EMBEDDING, _HIDDEN = 128, 128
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
        self.lstm = nn.LSTM(_EMBEDDING, _HIDDEN, num_layers=2, dropout=0.1, batch_first=True, bidirectional=True)
        self.mix = nn.Sequential(nn.Dropout(0.1), nn.Linear(4 * _HIDDEN, 2 * _HIDDEN), nn.ReLU())
        self.heads = nn.Linear(2 * _HIDDEN, WIDTH + VECTOR)

    def forward(self, embedded: Tensor) -> Tensor:
        """Give the heads' logits, then the guess at the teacher's sentence vector."""
        states = self.lstm(embedded)[0]
        outputs: Tensor = self.heads(self.mix(torch.cat([states.amax(1), states.mean(1)], 1)))
        return outputs


class Student(nn.Module):
    """Embeds a piece as a learnt projection of its frozen vector from the teacher, plus a learnt shift.

    The projection carries what is learnt over to pieces that training never shows.
    """

    def __init__(self, pretrained: Tensor) -> None:
        super().__init__()
        self.pretrained: Tensor
        self.register_buffer("pretrained", pretrained, persistent=False)
        self.project = nn.Linear(pretrained.shape[1], _EMBEDDING, bias=False)
        self.shift = nn.Embedding.from_pretrained(torch.zeros(len(pretrained), _EMBEDDING), freeze=False)
        self.dropout = nn.Dropout(0.15)
        self.reader = Reader()

    def embed(self, ids: Tensor) -> Tensor:
        """Give the pieces' embeddings."""
        embedded: Tensor = self.project(self.pretrained[ids]) + self.shift(ids)
        return embedded

    def forward(self, ids: Tensor) -> Tensor:
        """Read a batch of pieces."""
        outputs: Tensor = self.reader(self.dropout(self.embed(ids)))
        return outputs
