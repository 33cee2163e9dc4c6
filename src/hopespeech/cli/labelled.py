"""The CORPUS_OR_FILE argument."""

from pathlib import Path
from typing import TYPE_CHECKING

from hopespeech.cli.options import usage_error
from hopespeech.cli.terminal import say

if TYPE_CHECKING:
    from hopespeech.corpora.loaders import Example


def labelled_examples(
    source: str, split: str | None, text_column: str | None, label_column: str | None
) -> "list[Example]":
    """Read a hope corpus's split, or a user's labelled file."""
    from hopespeech.corpora.loaders import CORPORA, load_split
    from hopespeech.evaluation.labelled import read_labelled

    hope_corpora = [name for name, corpus in CORPORA.items() if corpus.task == "hope"]
    if source in hope_corpora and split:
        return load_split(source, split)
    if source != "-" and not Path(source).is_file() and not Path(source).suffix:
        usage_error(f"{source!r} is neither a file nor one of the hope corpora: {', '.join(hope_corpora)}")
    examples, unlabelled = read_labelled(Path(source), text_column=text_column, label_column=label_column)
    if unlabelled:
        say(f"{source}: {unlabelled:,} rows without a label were left out")
    return examples
