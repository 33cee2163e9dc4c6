"""The `hopespeech` command. Each subcommand imports what it needs only when it runs."""

import os
import signal
import sys

import typer

from hopespeech.cli import adapt, corpora, evaluate, papers, report, score, serve
from hopespeech.cli.terminal import say
from hopespeech.errors import HopeSpeechError

app = typer.Typer(
    help="Find hope speech in English, Tamil, Malayalam, Kannada and Hindi comments.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(score.score)
app.command()(report.report)
app.command()(serve.serve)
app.command()(adapt.adapt)
app.command()(evaluate.evaluate)
app.add_typer(corpora.app, name="corpora")
app.add_typer(papers.app, name="papers")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"hopespeech {version('hopespeech')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", help="Show the version.", callback=_show_version, is_eager=True),
) -> None:
    pass


def main() -> None:
    """Run the command, turning each expected failure into one line."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that drafts are cleaned up
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="hopespeech")
    except HopeSpeechError as error:
        say(f"error: {error}")
    except OSError as error:
        say(f"error: {error.strerror or error}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries the output again at exit
    except MemoryError:
        say("error: out of memory")
    sys.exit(1)
