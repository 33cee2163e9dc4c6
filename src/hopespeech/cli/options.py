"""Options that several subcommands share."""

from pathlib import Path
from typing import Annotated, NoReturn

import typer

from hopespeech.cli.terminal import say


def usage_error(message: str) -> NoReturn:
    """Stop with the exit code for wrong usage."""
    say(f"error: {message}")
    raise typer.Exit(2)


def check_model_output(folder: Path) -> None:
    """Refuse, before any work is done, to write a model over anything."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        usage_error(f"{folder} already exists; delete it or choose another folder")


def _check_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        usage_error(f"--threshold must be between 0 and 1, not {threshold}")
    return threshold


def _check_scheme(scheme: str | None) -> str | None:
    from hopespeech.model.heads import SCHEMES

    if scheme is not None and scheme not in SCHEMES:
        usage_error(f"no scheme is called {scheme!r}; choose from {', '.join(SCHEMES)}")
    return scheme


Inputs = Annotated[
    list[Path] | None, typer.Argument(metavar="INPUT...", help="Files or folders of comments, or - for stdin.")
]
TextColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The comments' column, by name or number. Found if not given.")
]
Threshold = Annotated[
    float, typer.Option(metavar="T", callback=_check_threshold, help="The lowest score that is labelled hope.")
]
Model = Annotated[Path | None, typer.Option(metavar="DIR", help="A model folder, in place of the bundled model.")]
Scheme = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        callback=_check_scheme,
        help="Imitate a corpus's labels: hopeedi-en, hopeedi-ta, hopeedi-ml or kanhope.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
LabelColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The labels' column. Found if not given.")]
