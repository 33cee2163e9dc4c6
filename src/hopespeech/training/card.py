"""Measure a built model and write its card."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from hopespeech.corpora.labels import real_comments, written_examples
from hopespeech.corpora.loaders import CORPORA, load_split
from hopespeech.corpora.overlap import split_keys
from hopespeech.corpora.sources import SOURCES
from hopespeech.evaluation.behaviour import default_figures, screen_keeps
from hopespeech.evaluation.metrics import agreement, spelled
from hopespeech.evaluation.summary import summarise
from hopespeech.model.detector import load
from hopespeech.model.heads import SCHEMES
from hopespeech.training.data import Row


def _part_figures(folder: Path, labels: Path, part: str) -> dict[str, Any]:
    default = load(folder)
    official = {}
    for scheme in SCHEMES:
        examples, keys = load_split(scheme, part), split_keys("train", corpora=[scheme])
        official[scheme] = {
            "scheme": summarise(load(folder, scheme=scheme), examples, train_keys=keys),
            "default": summarise(default, examples, train_keys=keys),
        }
    texts = [example.text for example in real_comments(labels, part) + written_examples(labels / "suite" / part)]
    return default_figures(default, labels, part) | {"screen_keeps": screen_keeps(folder, texts), "official": official}


def _consistency(labels: Path) -> dict[str, Any]:
    first, second = {e.text: e for e in real_comments(labels, "train")}, real_comments(labels, "second-reading")
    return {"comments": len(second)} | {
        field: agreement(np.array([(getattr(first[e.text], field), getattr(e, field)) for e in second]))
        for field in ("hope", "abuse", "language")
    }


def _data(rows: Sequence[Row]) -> dict[str, dict[str, int]]:
    """Count the training texts by source, with how many have our label and how many of those are hope."""
    counts: dict[str, Counter[str]] = {}
    for row in rows:
        source = counts.setdefault(CORPORA[row.source].source if row.source in CORPORA else row.source, Counter())
        source.update(texts=1, labelled=int(row.count("default") > 0), hope=int(row.count("default", "hope") > 0.5))
    return {source: dict(count) for source, count in counts.items()}


def render_card(figures: dict[str, Any]) -> str:
    """Give the card's Markdown."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("hopespeech.training", "."),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"spelled": spelled, "percent": "{:.1%}".format, "thousands": "{:,}".format}
    return templates.get_template("card.md.jinja").render(figures, sources=SOURCES)


def write_card(folder: Path, labels: Path, rows: Sequence[Row], *, parts: Sequence[str]) -> None:
    """Write `figures.json` and `MODEL_CARD.md` into the model folder."""
    figures = {
        "version": load(folder).version,
        "data": _data(rows),
        "consistency": _consistency(labels),
        "parts": {part: _part_figures(folder, labels, part) for part in parts},
    }
    (folder / "figures.json").write_text(json.dumps(figures) + "\n", "utf-8")
    (folder / "MODEL_CARD.md").write_text(render_card(figures), "utf-8")
