"""`hopespeech adapt`."""

from pathlib import Path
from typing import Annotated

import typer

from hopespeech.cli.labelled import labelled_examples
from hopespeech.cli.options import LabelColumn, TextColumn, check_model_output
from hopespeech.cli.terminal import print_table, say

_TITLES = {
    "accuracy": "Accuracy",
    "precision": "Hope precision",
    "recall": "Hope recall",
    "f1": "Hope F1",
    "average_precision": "Average precision",
}


def adapt(
    sources: Annotated[
        list[str], typer.Argument(metavar="LABELS...", help="A report's label file, or any labelled table.")
    ],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="The model folder to write.")],
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
) -> None:
    """Fit the default score to your own labels."""
    from hopespeech.evaluation.adaptation import FEWEST_EACH, FOLDS, before_and_after
    from hopespeech.model.adapting import Adaptation

    check_model_output(output)
    examples = [row for source in sources for row in labelled_examples(source, "train", text_column, label_column)]
    adaptation = Adaptation([example.text for example in examples], [example.label == "hope" for example in examples])
    hope, count = int(adaptation.hope.sum()), len(adaptation.hope)
    print(f"{count:,} labelled comments, {hope:,} of them hope.")
    if count < len(examples):
        print(
            f"{len(examples) - count:,} more were left out: repeats (the last label counts), or comments with no score."
        )
    if min(hope, count - hope) < FEWEST_EACH:
        print(
            f"Too few labels to tell whether adapting helps: that takes {FEWEST_EACH} of each kind, and 100 is better."
        )
    else:
        before, after = before_and_after(adaptation)
        rows = ([title, f"{before[name]:.3f}", f"{after[name]:.3f}"] for name, title in _TITLES.items())
        print_table([f"{FOLDS}-fold cross-validation", "Before", "After"], rows)
        if after["f1"] < before["f1"] + 0.01 and after["average_precision"] < before["average_precision"] + 0.01:
            print("No gain on comments that it has not seen. Keep the bundled model, or label more.")
    adaptation.save(output)
    say(f"Wrote {output}. Use it with --model {output}")
