"""Turn the student and the n-gram model into the files of a model folder."""

import io
import warnings
from dataclasses import asdict
from typing import Any

import numpy as np
import torch

from hopespeech.model.cascade import NGRAMS
from hopespeech.model.network import EMBEDDINGS, NETWORK, TOKENIZER
from hopespeech.model.ngrams import NgramModel
from hopespeech.training.student import Student


def _arrays_file(arrays: dict[str, Any]) -> bytes:
    content = io.BytesIO()
    np.savez(content, **arrays)
    return content.getvalue()


@torch.no_grad()
def _embeddings(student: Student) -> dict[str, Any]:
    """Round both tables to eight bits, with a scale for each column."""
    tables = {"pieces": student.project(student.pretrained), "grams": student.grams}
    scales = {name: table.abs().amax(0).clamp(1e-9) / 127 for name, table in tables.items()}
    rounded = {name: (table / scales[name]).round().to(torch.int8).numpy() for name, table in tables.items()}
    return rounded | {"scale": torch.cat(list(scales.values())).numpy()}


def model_files(student: Student, ngrams: NgramModel) -> dict[str, bytes]:
    """Give each file's content."""
    network, reader = io.BytesIO(), student.cpu().eval().reader
    with warnings.catch_warnings(action="ignore"):  # the tracing exporter is the one that writes ONNX's LSTM operator
        torch.onnx.export(
            reader,
            (torch.zeros(1, 4, reader.lstm.input_size),),
            network,  # type: ignore[arg-type]
            input_names=["words"],
            output_names=["outputs"],
            dynamic_axes={"words": {0: "texts", 1: "length"}, "outputs": {0: "texts"}},
            opset_version=18,
            dynamo=False,
        )
    return {
        NETWORK: network.getvalue(),
        EMBEDDINGS: _arrays_file(_embeddings(student)),
        TOKENIZER: student.tokenizer.to_str().encode(),
        NGRAMS: _arrays_file(asdict(ngrams)),
    }
