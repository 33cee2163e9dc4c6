"""`python -m hopespeech.training`: rebuild the bundled model and write its card."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hopespeech.errors import HopeSpeechError
from hopespeech.model.folder import BUNDLED
from hopespeech.training.build import Build, build
from hopespeech.training.card import write_card
from hopespeech.training.data import all_rows


def rebuild(
    labels: Annotated[Path, typer.Option(exists=True, help="The project's labels.")] = Path("labels"),
    work: Annotated[Path, typer.Option(help="Checkpoints. Run again to resume; delete to start anew.")] = Path(
        "runs/model"
    ),
    output: Annotated[Path, typer.Option("-o", "--output", help="The model folder.")] = BUNDLED,
    test: Annotated[bool, typer.Option(help="Score the test parts too: once, for a model that will ship.")] = False,
) -> None:
    """Fine-tune the teacher, distil it, and write the model folder with its card."""
    try:
        rows = all_rows(labels)
        build(rows, Build(labels=labels, work=work, output=output))
        write_card(output, labels, rows, parts=("dev", "test") if test else ("dev",))
    except HopeSpeechError as error:
        sys.exit(f"error: {error}")


typer.run(rebuild)
