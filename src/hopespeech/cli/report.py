"""`hopespeech report`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from hopespeech.cli.options import Inputs, Model, Scheme, TextColumn, Threshold, usage_error
from hopespeech.cli.terminal import say

_VIDEO = re.compile(r"(?:^|[?&]v=|youtu\.be/|/shorts/|/live/)([\w-]{11})(?:$|[?&#/])", re.ASCII)


def _video_id(video: str | None) -> str | None:
    found = _VIDEO.search((video or "").strip())
    if video is not None and found is None:
        usage_error("--video takes a YouTube video's address or its 11-character id")
    return found[1] if found else None


def report(
    inputs: Inputs = None,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT", help="The HTML file.")] = Path("report.html"),
    video: Annotated[
        str | None,
        typer.Option(metavar="ID", callback=_video_id, help="The video's id or address, if the input names none."),
    ] = None,
    creator: Annotated[
        str | None, typer.Option(metavar="NAME", help="The creator's author name, if the input does not mark it.")
    ] = None,
    text_column: TextColumn = None,
    threshold: Threshold = 0.5,
    model: Model = None,
    scheme: Scheme = None,
) -> None:
    """Write a page of the most hopeful comments, with charts, that works offline."""
    from hopespeech.cli.job import Job
    from hopespeech.cli.outputs import open_output
    from hopespeech.cli.paths import checked_inputs
    from hopespeech.model.detector import load
    from hopespeech.report.page import Report

    files = checked_inputs(inputs, output, (".html", ".htm"))
    detector = load(model, scheme=scheme)
    page = Report(detector, names=[file.name for file in files], threshold=threshold, video=video, creator=creator)
    job = Job(detector, text_column=text_column, threshold=threshold)
    with open_output(output, write=lambda spool, draft, skipped: draft.write_bytes(page.html(spool, skipped))) as out:
        job.run(files, out)
    if job.read:
        say(f"Wrote {output}")
    raise typer.Exit(job.finish())
