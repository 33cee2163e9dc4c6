"""Build the bundled model from the corpora and `labels/`."""

import random
from dataclasses import dataclass
from pathlib import Path

import torch

from hopespeech.corpora.labels import swap_lists
from hopespeech.model.folder import write_folder
from hopespeech.model.network import Network
from hopespeech.training.augment import Augmenter
from hopespeech.training.blend import choose_settings
from hopespeech.training.data import Row
from hopespeech.training.distil import train_ngrams, train_student
from hopespeech.training.export import model_files
from hopespeech.training.loop import CONSOLE, Schedule
from hopespeech.training.readings import piece_vectors, read_all, trained_teacher
from hopespeech.training.student import Student, small_tokenizer
from hopespeech.training.teacher import ENCODER
from hopespeech.training.transfer import blended_targets, one_pass


@dataclass(frozen=True, kw_only=True)
class Build:
    """Where a build reads and writes. `passes` counts the student's passes, each with fresh augmentation."""

    labels: Path
    work: Path
    output: Path
    encoder: str = ENCODER
    passes: int = 6


def build(rows: list[Row], plan: Build) -> None:
    """Train the teacher, distil it, choose the settings on dev data and write the model folder."""
    plan.work.mkdir(parents=True, exist_ok=True)
    teacher = trained_teacher(plan.encoder, rows, plan.work)
    readings = read_all(teacher, [row.text for row in rows], plan.work)
    shares, chance = blended_targets(rows, readings.logits), random.Random(0)
    augmenter = Augmenter(swap_lists(plan.labels), chance)
    passes = [one_pass(rows, shares, augmenter, chance) for _ in range(plan.passes)]

    tokenizer, kept = small_tokenizer(teacher.tokenizer.get_vocab(), [row.text for row in rows])
    torch.manual_seed(0)
    student = Student(tokenizer, piece_vectors(teacher, kept, plan.work))
    samples = [sample for samples in passes for sample in samples]
    schedule = Schedule(epochs=1, rate=3e-3, batch_size=256, warmup=0.03, weight_decay=0.05)
    train_student(student, rows, readings, samples, schedule, plan.work / "student.pt")
    CONSOLE.log("fitting the n-gram model")
    ngrams = train_ngrams(rows, passes[0])

    files = model_files(student, ngrams)
    settings = choose_settings(ngrams, Network(files), plan.labels)
    write_folder(plan.output, name="hope", settings=settings, files=files)
