"""`hopespeech score`."""

from pathlib import Path
from typing import Annotated

import typer

from hopespeech.cli.options import Inputs, Model, Scheme, TextColumn, Threshold


def score(
    inputs: Inputs = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="OUT", help="Write .csv, .tsv, .xlsx, .jsonl, .json or .parquet."),
    ] = None,
    text_column: TextColumn = None,
    threshold: Threshold = 0.5,
    top: Annotated[int | None, typer.Option(metavar="N", min=1, help="Keep the N most hopeful, best first.")] = None,
    model: Model = None,
    scheme: Scheme = None,
) -> None:
    """Add a hope score, a label and a language to each comment."""
    from hopespeech.cli.job import Job
    from hopespeech.cli.outputs import open_output
    from hopespeech.cli.paths import checked_inputs
    from hopespeech.comments.write import WRITERS
    from hopespeech.model.detector import load

    files = checked_inputs(inputs, output, WRITERS)
    job = Job(load(model, scheme=scheme), text_column=text_column, threshold=threshold)
    with open_output(output, top=top) as out:
        job.run(files, out)
    raise typer.Exit(job.finish())
