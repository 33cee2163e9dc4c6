"""`hopespeech score`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hopespeech.cli.options import Model, Scheme, TextColumn, Threshold, usage_error


def _check_output(output: Path, files: list[Path]) -> None:
    from hopespeech.comments.write import WRITERS

    if output.suffix.lower() not in WRITERS:
        usage_error(f"-o must end in one of {', '.join(WRITERS)}")
    if not output.parent.is_dir():
        usage_error(f"the folder {output.parent} does not exist")
    if output.exists() and not output.is_file():
        usage_error(f"{output} is not a plain file")
    if output.exists() and any(_is_same_file(file, output) for file in files):
        usage_error(f"{output} is an input; choose another name for the output")


def _is_same_file(file: Path, output: Path) -> bool:
    import os

    from hopespeech.comments.read import STANDARD_INPUT

    if file == STANDARD_INPUT:
        return os.path.samestat(os.fstat(sys.stdin.fileno()), output.stat())
    return file.exists() and file.samefile(output)


def score(
    inputs: Annotated[
        list[Path] | None, typer.Argument(metavar="INPUT...", help="Files or folders of comments, or - for stdin.")
    ] = None,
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
    from hopespeech.comments.read import STANDARD_INPUT, input_files
    from hopespeech.model.detector import load

    if not inputs and sys.stdin.isatty():
        usage_error("give a file or folder of comments, or - to type them")
    files = input_files(inputs or [STANDARD_INPUT])
    if output:
        _check_output(output, files)
    job = Job(load(model, scheme=scheme), text_column=text_column, threshold=threshold)
    with open_output(output, top) as out:
        job.run(files, out)
    raise typer.Exit(job.finish())
