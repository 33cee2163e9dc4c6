"""Turn the student into the files of a model folder."""

import io
import warnings
from dataclasses import asdict

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from hopespeech.model.cascade import NETWORK, NGRAMS, TOKENIZER
from hopespeech.model.heads import WIDTH
from hopespeech.model.ngrams import NgramModel
from hopespeech.training.student import Student


class _Exported(nn.Module):
    """The student with its embeddings stored in eight bits. All arithmetic stays in 32, whatever the batch."""

    def __init__(self, student: Student) -> None:
        super().__init__()
        table = student.embed(torch.arange(len(student.pretrained))).detach()
        self.scales = nn.Buffer(table.abs().amax(1, keepdim=True) / 127)
        self.table = nn.Buffer((table / self.scales).round().to(torch.int8))
        self.reader = student.reader

    def forward(self, ids: Tensor) -> Tensor:
        logits: Tensor = self.reader(self.table[ids].float() * self.scales[ids])[:, :WIDTH]
        return logits


def model_files(student: Student, tokenizer: Tokenizer, ngrams: NgramModel) -> dict[str, bytes]:
    """Give each file's content."""
    network, arrays = io.BytesIO(), io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # the tracing exporter is the one that writes ONNX's LSTM operator
        torch.onnx.export(
            _Exported(student.cpu()).eval(),
            (torch.ones(1, 4, dtype=torch.int64),),
            network,  # type: ignore[arg-type]
            input_names=["ids"],
            output_names=["logits"],
            dynamic_axes={"ids": {0: "texts", 1: "pieces"}, "logits": {0: "texts"}},
            opset_version=18,
            dynamo=False,
        )
    np.savez(arrays, **asdict(ngrams))
    return {NETWORK: network.getvalue(), TOKENIZER: tokenizer.to_str().encode(), NGRAMS: arrays.getvalue()}
