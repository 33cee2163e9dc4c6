"""Hugging Face checkpoints, and the classifiers that sit on them."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Self

import torch
import transformers
from tokenizers import Tokenizer
from torch import Tensor, nn

from hopespeech.errors import HopeSpeechError


class CheckpointUnavailable(HopeSpeechError):
    """A named model is neither a folder here nor to be had from Hugging Face."""


def pretrained(name: str, loader: Any) -> tuple[Any, Any]:
    """Load a checkpoint's model and tokenizer."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return loader.from_pretrained(name, dtype=torch.float32), transformers.AutoTokenizer.from_pretrained(name)
    except OSError as error:
        raise CheckpointUnavailable(f"could not load the checkpoint {name}: {str(error).splitlines()[0]}") from None
    except ValueError as error:
        raise HopeSpeechError(f"{name} is not the right kind of model: {str(error).splitlines()[0]}") from None


class Checkpoint(nn.Module):
    """A model with its tokenizer. Token ids are stored plus one, so that zero means padding for every tokenizer."""

    def __init__(self, model: Any, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.model, self.tokenizer = model, tokenizer

    @classmethod
    def download(cls, name: str, max_tokens: int, loader: Any = transformers.AutoModel) -> Self:
        """Load pretrained weights."""
        model, tokenizer = pretrained(name, loader)
        tokenizer.backend_tokenizer.no_padding()
        tokenizer.backend_tokenizer.enable_truncation(max_tokens)
        return cls(model, tokenizer.backend_tokenizer)

    @classmethod
    def restore(cls, files: Mapping[str, bytes], name: str, loader: Any = transformers.AutoModel) -> Self:
        """Build the architecture that `files` describe, for weights to be loaded into."""
        config = transformers.AutoConfig.for_model(**json.loads(files[f"{name}-config.json"]))
        return cls(loader.from_config(config), Tokenizer.from_buffer(files[f"{name}-tokenizer.json"]))

    def files(self, name: str) -> dict[str, bytes]:
        """Give the architecture and the tokenizer."""
        config = self.model.config.to_json_string(use_diff=False)
        return {f"{name}-config.json": config.encode(), f"{name}-tokenizer.json": self.tokenizer.to_str().encode()}

    def ids(self, texts: Sequence[str]) -> list[list[int]]:
        """Tokenise."""
        return [[token + 1 for token in encoding.ids] or [1] for encoding in self.tokenizer.encode_batch_fast(texts)]

    def forward(self, ids: Tensor, **more: Tensor) -> Any:
        """Run the model on padded ids."""
        return self.model(input_ids=(ids - 1).clamp(min=0), attention_mask=(ids > 0).long(), **more)

    def summary(self, ids: Tensor) -> Tensor:
        """Give the output at the classification token, which XLNet puts last and the others first."""
        place = (ids > 0).sum(1) - 1 if self.model.config.model_type == "xlnet" else 0
        vectors: Tensor = self(ids).last_hidden_state[torch.arange(len(ids)), place]
        return vectors.float()


class EncoderClassifier(nn.Module):
    """One encoder under a linear layer, or Hande et al.'s weighted sum of two under a feed-forward head."""

    def __init__(self, channels: Sequence[Checkpoint], *, classes: int, dropout: float) -> None:
        super().__init__()
        widths = {channel.model.config.hidden_size for channel in channels}
        if len(widths) > 1:
            raise HopeSpeechError(f"the two encoders must be equally wide to be summed, not {sorted(widths)}")
        width = widths.pop()
        self.channels = nn.ModuleList(channels)
        self.mix = nn.Parameter(torch.zeros(len(channels)))
        hidden = [nn.Linear(width, width), nn.ReLU(), nn.Dropout(dropout)] if len(channels) > 1 else []
        self.head = nn.Sequential(nn.Dropout(dropout), *hidden, nn.Linear(width, classes))

    def forward(self, *ids: Tensor) -> Tensor:
        """Give the classes' logits, from each channel's ids."""
        channels: Any = self.channels
        vectors = torch.stack([channel.summary(tokens) for channel, tokens in zip(channels, ids, strict=True)], 2)
        logits: Tensor = self.head(vectors @ self.mix.softmax(0))
        return logits.float()
