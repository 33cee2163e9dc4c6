"""Recipes, read from one TOML file for each paper."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path
from typing import Any

from hopespeech.errors import HopeSpeechError

_CHOICES = {
    "loss": ("nll", "weighted-nll", "dice", "margin"),
    "balancing": ("", "smote", "adasyn"),
    "embedding": ("", "fasttext", "elmo", "encoder"),
}
_NOT_SETTINGS = ("name", "paper", "summary", "main", "system", "departures", "results")


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """One system of one paper. `results` lists the corpora to run it on, with any published score."""

    name: str
    paper: str
    summary: str
    main: bool = False
    system: str
    cleaning: list[str] = field(default_factory=list)
    embedding: str = ""
    vectors: str = ""
    encoder: str = ""
    english_encoder: str = ""
    translator: str = ""
    freeze_embeddings: bool = True
    network: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    loss: str = "nll"
    balancing: str = ""
    unbalanced_languages: list[str] = field(default_factory=list)
    by_script: bool = False
    combined: bool = False
    two_classes: bool = False
    vocabulary: int = 40_000
    longest_ngram: int = 1
    max_tokens: int = 64
    dimension: int = 300
    dropout: float = 0.1
    epochs: int = 3
    pretraining_epochs: int = 2
    batch_size: int = 32
    rate: float = 1e-3
    departures: list[str] = field(default_factory=list)
    results: list[dict[str, Any]] = field(default_factory=list)


SETTINGS = tuple(setting.name for setting in fields(Recipe) if setting.name not in _NOT_SETTINGS)


@cache
def recipes() -> dict[str, Recipe]:
    """Give every recipe by name. Each takes its file's `[shared]` values, and those of the kind that it is `like`."""
    found = {}
    for path in sorted((Path(__file__).parent / "recipes").glob("*.toml")):
        paper = tomllib.loads(path.read_text("utf-8"))
        for short, table in paper["recipes"].items():
            layers: list[Any] = [paper["shared"], paper["kinds"][table.pop("like")] if "like" in table else {}, table]
            merged = {key: value for layer in layers for key, value in layer.items()}
            merged["departures"] = [departure for layer in layers for departure in layer.get("departures", [])]
            found[f"{path.stem}/{short}"] = Recipe(name=f"{path.stem}/{short}", **merged)
    return found


def _value(setting: str, spelling: str, kind: Any) -> Any:
    try:
        value: Any = spelling if kind is str else tomllib.loads(f"value = {spelling}")["value"]
    except tomllib.TOMLDecodeError:
        value = None
    value = float(value) if kind is float and type(value) is int else value
    if type(value) is not kind:
        raise HopeSpeechError(f"{setting} takes a TOML {kind.__name__}, not {spelling!r}")
    if setting in _CHOICES and value not in _CHOICES[setting]:
        raise HopeSpeechError(f"{setting} must be one of {', '.join(map(repr, _CHOICES[setting]))}")
    if kind in (int, float) and not (0 <= value < 1 if setting == "dropout" else value > 0):
        raise HopeSpeechError(f"{setting} cannot be {spelling}")
    return value


def find_recipe(name: str, overrides: Iterable[str] = ()) -> Recipe:
    """Give a recipe with `setting=value` overrides applied, each recorded as a departure."""
    if name not in recipes():
        raise HopeSpeechError(f"no recipe is called {name!r}; `hopespeech papers list` shows them")
    recipe = recipes()[name]
    for override in overrides:
        setting, _, spelling = override.partition("=")
        if setting not in SETTINGS:
            raise HopeSpeechError(f"no setting is called {setting!r}; choose from {', '.join(SETTINGS)}")
        value = _value(setting, spelling, type(getattr(recipe, setting)))
        recipe = replace(recipe, **{setting: value}, departures=[*recipe.departures, f"Overridden: {override}."])
    return recipe
