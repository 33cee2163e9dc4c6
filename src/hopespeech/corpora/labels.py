"""Read the project's `labels/` folder: model-labelled real comments and model-written examples."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hopespeech.corpora.loaders import CORPORA, load_split
from hopespeech.corpora.overlap import hash_share, text_hash
from hopespeech.text.normalise import normalise
from hopespeech.text.scripts import script_names

HOPE_KINDS = ("encouragement", "comfort", "blessing", "support", "inclusion", "recovery", "confidence", "negated")
PLAIN_KINDS = ("praise", "fan", "naming", "argument", "despair", "wish", "question", "spam", "chat")
ABUSE_KINDS = ("ill_wish", "sarcasm", "mixed", "insult")
OFFENSIVE = ("offensive", "OAG", "CAG")  # the public corpora's labels for offence and aggression
PARTS = ("dev", "test")


@dataclass(frozen=True, kw_only=True)
class Labelled:
    """A text judged by `labels/GUIDE.md`. Real comments have a corpus and written ones a kind."""

    text: str
    hope: bool
    abuse: bool
    language: str
    script: str
    close_call: bool = False
    corpus: str = ""
    kind: str = ""
    weight: float = 1.0


@cache
def _texts_by_hash(corpus: str) -> dict[str, str]:
    return {text_hash(text): text for split in CORPORA[corpus].splits for text, *_ in load_split(corpus, split)}


def _fields(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").split("\n") if line]


def real_comments(folder: Path, name: str) -> list[Labelled]:
    """Read `real/NAME.tsv`, looking each text up in its corpus."""
    with (folder / "real" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return [
            Labelled(
                text=_texts_by_hash(row["corpus"])[row["hash"]],
                hope=row["hope"] == "1",
                abuse=row["abuse"] == "1",
                close_call=row["close_call"] == "1",
                language=row["language"],
                script=row["script"],
                corpus=row["corpus"],
                weight=float(row.get("weight", 1)),
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]


def written_examples(folder: Path) -> list[Labelled]:
    """Read a folder of `LANGUAGE*.tsv` files. The `other` files give a language code in place of a kind."""
    examples = []
    for path in sorted(folder.glob("*.tsv")):
        rows = _fields(path)
        scripts = script_names([normalise(text) for _, text in rows])
        language = path.stem.partition("-")[0]
        examples += [
            Labelled(
                text=text,
                hope=kind in HOPE_KINDS,
                abuse=kind in ABUSE_KINDS,
                language=language,
                script=script,
                kind=kind,
            )
            for (kind, text), script in zip(rows, scripts, strict=True)
        ]
    return examples


def offensive_comments(part: str) -> list[str]:
    """Give the dev or test half of the tenth of offensive and aggressive comments that is set aside by hash."""
    start = 0.9 + 0.05 * PARTS.index(part)
    texts = (
        text
        for name, corpus in CORPORA.items()
        for split in corpus.splits
        for text, label, _ in load_split(name, split)
        if label in OFFENSIVE and start <= hash_share(text) < start + 0.05
    )
    return list(dict.fromkeys(texts))


def evaluation_texts(folder: Path) -> list[str]:
    """Give every text that judges the default score, none of which may train it."""
    texts = [text for text, *_ in load_split("ltedi2023-hindi", "train")]
    for part in PARTS:
        texts += [example.text for example in real_comments(folder, part) + written_examples(folder / "suite" / part)]
        texts += offensive_comments(part)
    return texts


def swap_lists(folder: Path, *, held_out: bool = False) -> dict[tuple[str, str], list[str]]:
    """Give the interchangeable names and identity words, by group and by `latin` or a native script's language.

    Every fourth name is `held_out` of training. Identity words are too few for that.
    """
    lists: dict[tuple[str, str], list[str]] = {}
    for index, (group, language, word) in enumerate(_fields(folder / "swaps.tsv")[1:]):
        if group != "name" or (index % 4 == 0) == held_out:
            lists.setdefault((group, language), []).append(normalise(word))
    return lists
