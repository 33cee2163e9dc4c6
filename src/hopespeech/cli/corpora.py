"""`hopespeech corpora`."""

from typing import Annotated

import typer

from hopespeech.cli.options import usage_error
from hopespeech.cli.terminal import print_table, say

app = typer.Typer(help="List and download the public corpora.", no_args_is_help=True, rich_markup_mode=None)


@app.command("list")
def list_corpora() -> None:
    """Show each corpus, its licence and whether it has been downloaded."""
    from hopespeech.corpora.loaders import CORPORA
    from hopespeech.corpora.sources import SOURCES, data_folder, is_downloaded

    rows = []
    for name, corpus in CORPORA.items():
        here = "yes" if is_downloaded(corpus.source) else "no"
        rows.append([name, corpus.language, corpus.task, " ".join(corpus.splits), here, SOURCES[corpus.source].licence])
    print_table(["Corpus", "Lang", "Labels", "Splits", "Here", "Licence"], rows)
    say(f"Folder: {data_folder()}")


@app.command()
def fetch(names: Annotated[list[str], typer.Argument(metavar="NAME...", help="A corpus, its source, or all.")]) -> None:
    """Download corpora, checking each file's hash."""
    from hopespeech.corpora.fetch import fetch as download
    from hopespeech.corpora.loaders import CORPORA
    from hopespeech.corpora.sources import SOURCES

    known = {name: [corpus.source] for name, corpus in CORPORA.items()} | {name: [name] for name in SOURCES}
    known["all"] = list(SOURCES)
    if unknown := [name for name in names if name not in known]:
        usage_error(f"no corpus is called {unknown[0]!r}; choose from {', '.join(known)}")
    for chosen in dict.fromkeys(source for name in names for source in known[name]):
        say(f"{chosen}: labelled and published by {SOURCES[chosen].credit}. Licence: {SOURCES[chosen].licence}.")
        say(f"{chosen}: ready in {download(chosen)}")
