"""Train the teacher and have it read all allowed text, keeping each result so that a run can resume."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from hopespeech.corpora.overlap import text_hash
from hopespeech.files import replacing
from hopespeech.model.heads import VECTOR
from hopespeech.training.data import Row
from hopespeech.training.lessons import own_lesson, public_lesson
from hopespeech.training.loop import CONSOLE, DEVICE, Schedule
from hopespeech.training.teacher import Teacher

_TEXTS_PER_FILE = 20_000
_PIECE_COMPONENTS = 320


class Readings(NamedTuple):
    """The teacher's logits for each text, and the principal components of its sentence vector."""

    logits: NDArray[np.float32]
    vectors: NDArray[np.float32]


def trained_teacher(encoder: str, rows: Sequence[Row], work: Path) -> Teacher:
    """Fine-tune on the public labels and then on ours, unless the work folder has the result."""
    torch.manual_seed(0)
    teacher, finished = Teacher(encoder), work / "teacher.pt"
    if not finished.exists():
        teacher.learn(public_lesson(rows), Schedule(epochs=1, rate=6e-5), work / "teacher-public.pt")
        teacher.learn(own_lesson(rows), Schedule(epochs=1, rate=5e-5, batch_size=48), work / "teacher-ours.pt")
        with replacing(finished) as draft:
            torch.save({name: value for name, value in teacher.named_parameters() if value.requires_grad}, draft)
    teacher.load_state_dict(torch.load(finished, "cpu"), strict=False)
    return teacher.to(DEVICE).eval()


def _sentence_vectors(teacher: Teacher, texts: Sequence[str], work: Path) -> Tensor:
    """Give the teacher's vectors, making only those that the work folder lacks."""
    known: dict[str, NDArray[np.float16]] = {}
    for path in work.glob("readings-*.npz"):
        with np.load(path) as stored:
            known.update(zip(stored["hashes"].tolist(), stored["vectors"], strict=True))
    missing = [text for text in dict.fromkeys(texts) if text_hash(text) not in known]
    for start in range(0, len(missing), _TEXTS_PER_FILE):
        part = missing[start : start + _TEXTS_PER_FILE]
        hashes, vectors = list(map(text_hash, part)), teacher.read(part)
        with replacing(work / f"readings-{hashes[0]}.npz") as draft, draft.open("wb") as file:
            np.savez(file, hashes=hashes, vectors=vectors)
        known.update(zip(hashes, vectors, strict=True))
        CONSOLE.log(f"teacher has read {start + len(part):,} of {len(missing):,} texts")

    return torch.from_numpy(np.stack([known[text_hash(text)] for text in texts])).float()


def _components(vectors: Tensor, count: int) -> Tensor:
    """Give the leading principal components, half whitened, with a mean square of one."""
    centred = vectors - vectors.mean(0)
    variances, axes = torch.linalg.eigh(centred.T @ centred / len(centred))
    scaled: Tensor = centred @ axes[:, -count:] / variances[-count:].clamp(1e-9) ** 0.25
    return scaled / scaled.square().mean().sqrt()


@torch.no_grad()
def read_all(teacher: Teacher, texts: Sequence[str], work: Path) -> Readings:
    """Give the teacher's readings of normalised texts."""
    vectors = _sentence_vectors(teacher, texts, work)
    return Readings(teacher.heads(vectors.to(DEVICE)).cpu().numpy(), _components(vectors, VECTOR).numpy())


@torch.no_grad()
def piece_vectors(teacher: Teacher, pieces: Sequence[str], work: Path) -> Tensor:
    """Describe word pieces by LaBSE's embeddings, and by what the teacher makes of each piece on its own."""
    embeddings = (
        teacher.encoder.get_input_embeddings().weight[teacher.tokenizer.convert_tokens_to_ids(list(pieces))].cpu()
    )
    alone = _sentence_vectors(teacher, [piece.removeprefix("##") for piece in pieces], work)
    return torch.cat([_components(nn.functional.normalize(each), _PIECE_COMPONENTS) for each in (embeddings, alone)], 1)
