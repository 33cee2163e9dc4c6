"""`hopespeech papers`."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from fnmatch import fnmatch
from pathlib import Path
from statistics import mean, stdev
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hopespeech.cli.labelled import labelled_examples
from hopespeech.cli.options import Json, LabelColumn, TextColumn, check_model_output, usage_error
from hopespeech.cli.terminal import print_table, say
from hopespeech.errors import HopeSpeechError, needs_extra

if TYPE_CHECKING:
    from hopespeech.papers.recipe import Recipe

app = typer.Typer(
    help="Train, compare and reproduce five papers' systems.", no_args_is_help=True, rich_markup_mode=None
)
Overrides = Annotated[
    list[str] | None, typer.Option("--set", metavar="SETTING=VALUE", help="Override a setting, as in epochs=2.")
]
Seed = Annotated[int, typer.Option(metavar="N", min=0, max=2**31, help="The random seed.")]


def _recipe(name: str, overrides: Sequence[str] | None) -> "Recipe":
    from hopespeech.papers.recipe import find_recipe

    try:
        return find_recipe(name, overrides or ())
    except HopeSpeechError as error:
        usage_error(str(error))


def _corpus(source: str) -> str | None:
    from hopespeech.corpora.loaders import CORPORA

    return source if source in CORPORA else None


@app.command("list")
def list_recipes(as_json: Json = False) -> None:
    """Show the recipes. The JSON has every setting, the citation and the departures from the paper."""
    from hopespeech.papers.recipe import recipes

    if as_json:
        print(json.dumps([asdict(recipe) for recipe in recipes().values()], indent=2))
    else:
        print_table(["Recipe", "Main", "System"], ([r.name, "yes" * r.main, r.summary] for r in recipes().values()))


@app.command()
def train(
    recipe: Annotated[str, typer.Argument(metavar="RECIPE", help="As in sundar/labse.")],
    source: Annotated[str, typer.Argument(metavar="CORPUS_OR_FILE", help="A corpus's name, or a labelled file.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="The model folder to write.")],
    encoder: Annotated[str | None, typer.Option(metavar="NAME", help="Another Hugging Face encoder.")] = None,
    overrides: Overrides = None,
    seeds: Annotated[
        list[int] | None,
        typer.Option("--seed", metavar="N", min=0, max=2**31, help="Repeat it to train DIR/seed-N for each."),
    ] = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
) -> None:
    """Train a recipe. Run the same command again to resume."""
    chosen = _recipe(recipe, [*(overrides or ()), *([f"encoder={encoder}"] if encoder else [])])
    if chosen.encoder and not _recipe(recipe, None).encoder and chosen.embedding != "encoder":
        usage_error(f"{recipe} uses no encoder")
    seeds = list(dict.fromkeys(seeds or [0]))
    folders = {seed: output / f"seed-{seed}" if len(seeds) > 1 else output for seed in seeds}
    for folder in folders.values():
        check_model_output(folder)
    with needs_extra("research"):
        from hopespeech.papers import train as training

    corpus, scores = _corpus(source), []
    examples = labelled_examples(source, "train", text_column, label_column)
    for seed, folder in folders.items():
        model = training.train(chosen, examples, corpus=corpus, seed=seed)
        model.save(folder)
        say(f"Wrote {folder}")
        if figures := training.dev_figures(model, corpus):
            say(f"Dev split: weighted F1 {figures['weighted_f1']:.3f}, macro F1 {figures['macro_f1']:.3f}")
            scores.append(figures["weighted_f1"])
    if len(scores) > 1:
        say(f"Over {len(scores)} seeds: weighted F1 {mean(scores):.3f}, standard deviation {stdev(scores):.3f}")


def _print_comparison(comparison: dict[str, Any]) -> None:
    results = comparison["recipes"]
    print_table(
        ["Mean (sd) over folds", *next(iter(results.values()))["folds"]],
        ([name, *(f"{mean(v):.3f} ({stdev(v):.3f})" for v in r["folds"].values())] for name, r in results.items()),
    )
    if tests := comparison["tests"]:
        print(f"\nIs {tests[0]['first']} better? One-tailed tests:")
        print_table(
            ["Against", "Metric", "Paired t", "p", "Corrected t", "p"],
            (
                [test["second"], test["metric"], *(f"{test[k][v]:.4f}" for k in ("paired", "corrected") for v in "tp")]
                for test in tests
            ),
        )


@app.command()
def compare(
    names: Annotated[list[str], typer.Argument(metavar="RECIPE...", help="The first is tested against the others.")],
    source: Annotated[str, typer.Option("--corpus", metavar="CORPUS_OR_FILE", help="Its train split is folded.")],
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="DIR", help="Where the plots and comparison.json go.")
    ] = Path("comparison"),
    overrides: Overrides = None,
    seed: Seed = 0,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    as_json: Json = False,
) -> None:
    """Compare recipes by stratified 5-fold cross-validation."""
    chosen = [_recipe(name, overrides) for name in dict.fromkeys(names)]
    with needs_extra("research"):
        from hopespeech.files import replacing
        from hopespeech.papers.compare import compare as run_folds
        from hopespeech.papers.plots import save_plots

    examples = labelled_examples(source, "train", text_column, label_column)
    output.mkdir(parents=True, exist_ok=True)
    comparison = {"data": source} | run_folds(chosen, examples, corpus=_corpus(source), seed=seed)
    with replacing(output / "comparison.json") as draft:
        draft.write_text(json.dumps(comparison, indent=2) + "\n")
    save_plots(comparison, output)
    if as_json:
        print(json.dumps(comparison, indent=2))
    else:
        _print_comparison(comparison)
    say(f"Wrote comparison.json, folds.png and confusion.png in {output}")


@app.command()
def reproduce(
    patterns: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PAPER]...", help="A paper, a recipe, or a pattern as in '*/tfidf-*'."),
    ] = None,
    corpus: Annotated[str | None, typer.Option(metavar="NAME", help="Run on this corpus only.")] = None,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help="The results. A Markdown table goes beside them.")
    ] = Path("benchmarks/papers.json"),
    overrides: Overrides = None,
    seed: Seed = 0,
) -> None:
    """Run recipes on their papers' corpora. A row that already has a score in the output is kept."""
    from hopespeech.papers.results import Result, read_results

    def wanted(row: Result) -> bool:
        named = any(fnmatch(row["recipe"], p if "/" in p else f"{p}/*") for p in patterns or ["*"])
        return named and corpus in (None, row["corpus"])

    if output.suffix != ".json":
        usage_error("-o must end in .json")
    rows = list(filter(wanted, read_results(output)))
    if not rows:
        usage_error("no recipe and corpus match; `hopespeech papers list` shows the recipes")
    _recipe(rows[0]["recipe"], overrides)
    with needs_extra("research"):
        from hopespeech.papers.reproduce import reproduce as run_rows

    columns = ["recipe", "corpus", "split", "metric", "published", "ours", "note"]
    rows = list(run_rows(output, wanted, overrides=overrides or (), seed=seed))
    print_table([name.capitalize() for name in columns], ([str(row[name] or "") for name in columns] for row in rows))
