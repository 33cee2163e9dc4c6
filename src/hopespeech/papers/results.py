"""The table of reproduced scores: its JSON rows, and the Markdown made from them."""

import json
from pathlib import Path
from typing import Any

from hopespeech.errors import HopeSpeechError
from hopespeech.files import replacing
from hopespeech.papers.recipe import recipes

Result = dict[str, Any]
NOT_RUN = "not run"
_METRICS = {"weighted_f1": "weighted F1", "macro_f1": "macro F1"}


def _identity(row: Result) -> tuple[str, str, str]:
    return row["recipe"], row["corpus"], row["split"]


def read_results(path: Path) -> list[Result]:
    """Give a row for every recipe on each of its corpora, with what `path` has recorded."""
    try:
        recorded = {_identity(row): row for row in json.loads(path.read_bytes())} if path.exists() else {}
    except (ValueError, KeyError, TypeError):
        raise HopeSpeechError(f"{path} is not a list of results; choose another output") from None
    blank = {"ours": None, "interval": None, "seed": None, "minutes": None, "note": NOT_RUN}
    rows = [
        {"recipe": name, **wanted, "published": wanted.get("published"), **blank}
        for name, recipe in recipes().items()
        for wanted in recipe.results
    ]
    return [recorded.get(_identity(row), row) for row in rows]


def markdown(rows: list[Result]) -> str:
    """Give the results as a page."""
    lines = [
        "# The papers' scores and ours",
        "",
        "`hopespeech papers reproduce` generates this page from its JSON results. ★ marks a paper's main system.",
        "Brackets hold 95% bootstrap intervals over the scored rows. Minutes are for training and scoring.",
        "`hopespeech papers list --json` gives each recipe's departures from its paper.",
    ]
    paper = None
    for row in rows:
        recipe = recipes()[row["recipe"]]
        if paper != (paper := recipe.paper):
            header = "| Recipe | Corpus | Split | Metric | Published | Ours | Minutes | Note |"
            lines += ["", f"## {paper}", "", header, "|---" * 8 + "|"]
        ours = "" if row["ours"] is None else "{:.3f} ({:.3f}–{:.3f})".format(row["ours"], *row["interval"])
        cells = [f"`{recipe.name}`" + " ★" * recipe.main, row["corpus"], row["split"], _METRICS[row["metric"]]]
        cells += [row["published"], ours, row["minutes"], row["note"]]
        lines.append("| " + " | ".join("" if cell is None else str(cell) for cell in cells) + " |")
    return "\n".join(lines) + "\n"


def write_results(rows: list[Result], path: Path) -> None:
    """Write the JSON, and the page beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    listed = "[\n" + ",\n".join(f"  {json.dumps(row)}" for row in rows) + "\n]\n"
    for file, content in {path: listed, path.with_suffix(".md"): markdown(rows)}.items():
        with replacing(file) as draft:
            draft.write_text(content, "utf-8")
