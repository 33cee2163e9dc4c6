"""`hopespeech evaluate`."""

import json
from typing import Annotated, Any

import typer

from hopespeech.cli.labelled import labelled_examples
from hopespeech.cli.options import Json, LabelColumn, Model, Scheme, TextColumn, Threshold, usage_error
from hopespeech.cli.terminal import plain, print_table

_OVERALL = {"weighted_f1": "Weighted F1", "macro_f1": "Macro F1", "average_precision": "Average precision"}


def _print(summary: dict[str, Any]) -> None:
    from hopespeech.evaluation.metrics import spelled

    print(plain(f"{summary['data']}: {summary['rows']:,} rows, model {summary['model']}, {summary['answer']}"))
    print("Brackets hold 95% bootstrap intervals.\n")
    header, unseen = ["", "All rows", "Always not hope"], summary["without_repeats"]
    baseline = {name: f"{value:.3f}" for name, value in summary["always_not_hope"].items()}
    print_table(
        [*header, f"Without repeats of train ({unseen['rows']:,} rows)"] if unseen else header,
        (
            [title, spelled(summary[name]), baseline.get(name, ""), *([spelled(unseen[name])] if unseen else [])]
            for name, title in _OVERALL.items()
        ),
    )
    print()
    print_table(
        ["Class", "Precision", "Recall", "F1", "Rows"],
        (
            [name, *(spelled(figures[metric]) for metric in ("precision", "recall", "f1")), f"{figures['support']:,}"]
            for name, figures in summary["classes"].items()
        ),
    )
    print()
    labels, matrix = summary["confusion"].values()
    rows = ([label, *map(str, counts)] for label, counts in zip(labels, matrix, strict=True))
    print_table(["Truth \\ predicted", *labels], rows)
    if summary["unscored"]:
        print("\nCounted as not hope: " + ", ".join(f"{count:,} {why}" for why, count in summary["unscored"].items()))


def evaluate(
    source: Annotated[str, typer.Argument(metavar="CORPUS_OR_FILE", help="A corpus's name, or a labelled file.")],
    model: Model = None,
    scheme: Scheme = None,
    split: Annotated[
        str | None, typer.Option(metavar="NAME", help="A corpus's train, dev or test split. [default: test]")
    ] = None,
    train: Annotated[
        str | None,
        typer.Option(
            metavar="CORPUS_OR_FILE", help="The training data whose repeats to leave out. [default: the corpus]"
        ),
    ] = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    threshold: Threshold = 0.5,
    as_json: Json = False,
) -> None:
    """Measure a model against labelled comments."""
    from hopespeech.corpora.loaders import CORPORA
    from hopespeech.evaluation.summary import summarise
    from hopespeech.model.detector import load
    from hopespeech.text.normalise import matching_key

    if source in CORPORA:
        splits = list(CORPORA[source].splits)
        split = split or splits[-1]
        if split not in splits:
            usage_error(f"{source} has no {split} split; choose from {', '.join(splits)}")
        train = train or (source if split != "train" else None)
    elif split:
        usage_error("--split applies to a corpus, not to a file")
    examples = labelled_examples(source, split, text_column, label_column)
    keys = (
        {matching_key(text) for text, *_ in labelled_examples(train, "train", text_column, label_column)}
        if train
        else None
    )
    summary = summarise(load(model, scheme=scheme), examples, train_keys=keys, threshold=threshold)
    summary = {"data": f"{source} {split}" if split else source} | summary
    if as_json:
        print(json.dumps(summary, indent=2))
    else:
        _print(summary)
