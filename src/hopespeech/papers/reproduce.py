"""Run recipes on their papers' corpora, recording each score as it comes."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopespeech.corpora.loaders import load_split
from hopespeech.evaluation.metrics import Figure, bootstrap, confusion, mean_f1
from hopespeech.papers.compare import cross_validate
from hopespeech.papers.data import CLASSES, for_recipe, training_split
from hopespeech.papers.networks.encoders import CheckpointUnavailable
from hopespeech.papers.recipe import Recipe, find_recipe
from hopespeech.papers.results import NOT_RUN, Result, read_results, write_results
from hopespeech.papers.train import train, truth_and_calls
from hopespeech.training.loop import CONSOLE


def _figure(truth: NDArray[Any], calls: NDArray[Any], metric: str) -> Figure:
    return bootstrap(lambda weights: mean_f1(confusion(truth, calls, len(CLASSES), weights)), np.ones(len(truth)))[
        metric
    ]


def _scores(recipe: Recipe, corpus: str, rows: Sequence[Result], seed: int) -> list[Figure]:
    """Train once for all the rows' splits, or pool the predictions of five folds."""
    examples = training_split(recipe, corpus)
    if rows[0]["split"] == "5-fold":
        truth, calls = np.hstack(cross_validate(recipe, examples, corpus=corpus, seed=seed))
        return [_figure(truth, calls, rows[0]["metric"])]
    model = train(recipe, examples, corpus=corpus, seed=seed)
    splits = [for_recipe(recipe, load_split(corpus, row["split"])) for row in rows]
    return [_figure(*truth_and_calls(model, split), row["metric"]) for split, row in zip(splits, rows, strict=True)]


def reproduce(path: Path, wanted: Callable[[Result], bool], *, overrides: Sequence[str], seed: int) -> Iterator[Result]:
    """Run the wanted rows that have no score yet, and give every wanted row."""
    results = read_results(path)
    write_results(results, path)
    for (name, corpus), group in groupby(filter(wanted, results), lambda row: (row["recipe"], row["corpus"])):
        rows = list(group)
        if any(row["ours"] is None for row in rows):
            CONSOLE.log(f"{name} on {corpus}")
            started = time.monotonic()
            try:
                figures = _scores(find_recipe(name, overrides), corpus, rows, seed)
            except CheckpointUnavailable:
                for row in rows:
                    row["note"] = f"{NOT_RUN}: checkpoint unavailable"
            else:
                minutes = round((time.monotonic() - started) / 60, 1)
                for row, figure in zip(rows, figures, strict=True):
                    row.update(ours=figure["value"], interval=figure["interval"], seed=seed, minutes=minutes)
                    row["note"] = ", ".join(overrides)
            write_results(results, path)
        yield from rows
