"""The comments that a recipe trains on and is scored on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopespeech.corpora.loaders import CORPORA, Example, load_split
from hopespeech.corpora.overlap import without_held_out
from hopespeech.corpora.sources import is_downloaded
from hopespeech.errors import HopeSpeechError
from hopespeech.papers.recipe import Recipe

CLASSES = ("not_hope", "hope", "not_in_language")


class Inputs(NamedTuple):
    """Cleaned comments and, for a dual-channel model, their cleaned English translations."""

    texts: list[str]
    translations: list[str]

    def take(self, rows: Sequence[int]) -> "Inputs":
        """Give these rows."""
        return Inputs(*([column[row] for row in rows] if column else [] for column in self))


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """What a system trains on. `more_text` is unlabelled, for vectors and language models; `work` holds checkpoints."""

    inputs: Inputs
    labels: NDArray[np.intp]
    more_text: list[str]
    seed: int
    work: Path


def for_recipe(recipe: Recipe, examples: Sequence[Example]) -> list[Example]:
    """Leave out the not-in-language rows if the paper does."""
    return [example for example in examples if not (recipe.two_classes and example.label == "not_in_language")]


def training_split(recipe: Recipe, corpus: str) -> list[Example]:
    """Give a corpus's train split."""
    return for_recipe(recipe, load_split(corpus, "train"))


def other_languages(recipe: Recipe, corpus: str | None) -> list[Example]:
    """Give what a combined recipe adds to a HopeEDI corpus: the train splits of the other two."""
    if not recipe.combined or corpus is None or CORPORA[corpus].source != "hopeedi":
        return []
    others = [name for name in CORPORA if CORPORA[name].source == "hopeedi" and name != corpus]
    examples = [example for name in others for example in training_split(recipe, name)]
    allowed = set(without_held_out(example.text for example in examples))
    return [example for example in examples if example.text in allowed]


def unlabelled_text(corpus: str, held_out: Sequence[Example]) -> list[str]:
    """Give the training text of the other corpora in this one's language, less all held-out text."""
    if missing := [other.source for other in CORPORA.values() if not is_downloaded(other.source)]:
        raise HopeSpeechError(f"this recipe pretrains on every corpus, and {missing[0]} is missing; fetch `all`")
    others = [name for name in CORPORA if CORPORA[name].language == CORPORA[corpus].language and name != corpus]
    texts = dict.fromkeys(example.text for name in others for example in load_split(name, "train"))
    return without_held_out(texts, also=[example.text for example in held_out])


def class_names(examples: Sequence[Example]) -> tuple[str, ...]:
    """Give the classes to learn, refusing data that lacks hope or its opposite."""
    counts = Counter(example.label for example in examples)
    if min(counts["hope"], counts["not_hope"]) < 5:
        found = f"{counts['hope']} hope and {counts['not_hope']} not_hope"
        raise HopeSpeechError(f"training needs at least 5 rows of each label, and there are {found}")
    return CLASSES if counts["not_in_language"] else CLASSES[:2]
