"""Train the teacher and have it read all allowed text, keeping each result so that a run can resume."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from hopespeech.corpora.overlap import text_hash
from hopespeech.files import replacing
from hopespeech.training.data import Row
from hopespeech.training.lessons import own_lesson, public_lesson
from hopespeech.training.loop import CONSOLE, DEVICE, Schedule
from hopespeech.training.student import VECTOR
from hopespeech.training.teacher import Teacher

_TEXTS_PER_FILE = 20_000


class Readings(NamedTuple):
    """The teacher's logits for each text, and the whitened principal components of its sentence vector."""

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


def read_all(teacher: Teacher, texts: Sequence[str], work: Path) -> Readings:
    """Give the teacher's readings, making only those that the work folder lacks."""
    known: dict[str, NDArray[np.float16]] = {}
    for path in work.glob("readings-*.npz"):
        with np.load(path) as stored:
            known.update(zip(stored["hashes"].tolist(), stored["vectors"], strict=True))
    missing = [text for text in texts if text_hash(text) not in known]
    for start in range(0, len(missing), _TEXTS_PER_FILE):
        part = missing[start : start + _TEXTS_PER_FILE]
        hashes, vectors = list(map(text_hash, part)), teacher.read(part)
        with replacing(work / f"readings-{hashes[0]}.npz") as draft, draft.open("wb") as file:
            np.savez(file, hashes=hashes, vectors=vectors)
        known.update(zip(hashes, vectors, strict=True))
        CONSOLE.log(f"teacher has read {start + len(part):,} of {len(missing):,} texts")

    with torch.no_grad():
        full = torch.from_numpy(np.stack([known[text_hash(text)] for text in texts])).float()
        logits = teacher.heads(full.to(DEVICE)).cpu()
        centred = full - full.mean(0)
        variances, axes = torch.linalg.eigh(centred.T @ centred / len(centred))
        whitened = centred @ axes[:, -VECTOR:] / variances[-VECTOR:].clamp(1e-6).sqrt()
    return Readings(logits.numpy(), whitened.numpy())
