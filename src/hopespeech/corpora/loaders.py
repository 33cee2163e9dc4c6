"""Read each corpus's splits as texts with labels."""

import csv
import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from hopespeech.corpora.sources import data_folder
from hopespeech.errors import HopeSpeechError


class Example(NamedTuple):
    """A text, the label that its corpus gives it and, in a user's file, any English translation."""

    text: str
    label: str
    translation: str = ""


@dataclass(frozen=True)
class Corpus:
    """A labelled collection in one language. `splits` names files of the source, or `zip:member`."""

    source: str
    language: str
    task: str
    splits: dict[str, str]
    parse: Callable[[str], list[Example]]


def _tabbed(content: str) -> list[list[str]]:
    return [line.split("\t") for line in content.split("\n") if line]


def _commas(content: str) -> list[list[str]]:
    return [row for row in csv.reader(io.StringIO(content, newline="")) if any(row)]


def _hope(text: str, label: str) -> Example:
    spellings = {"Hope_speech": "hope", "Hope": "hope", "Non_hope_speech": "not_hope", "Not-Hope": "not_hope"}
    return Example(text, spellings.get(label, "not_in_language"))


def _offence(text: str, label: str) -> Example:
    kinds = {"Not": "not_offensive", "not": "not_in_language", "Off": "offensive"}
    return Example(text, kinds[label[:3]])


def _kanhope(content: str) -> list[Example]:
    rows = _tabbed(content)[1:] if content.startswith("\ttext") else _commas(content)
    return [_hope(*row[-2:]) for row in rows]


def _hopeedi(language: str, stem: str) -> Corpus:
    splits = {split: f"hopeedi.zip:Hope Speech Dataset/{stem}_{split}.csv" for split in ("train", "dev", "test")}
    return Corpus("hopeedi", language, "hope", splits, lambda content: [_hope(*row[:2]) for row in _tabbed(content)])


def _zipped_offence(language: str, member: str) -> Corpus:
    return Corpus(
        "dravidian-offensive",
        language,
        "offence",
        {"train": f"dravidian-mtl.zip:{member}"},
        lambda content: [_offence(row[0], row[2]) for row in _commas(content)[1:]],
    )


CORPORA = {
    "hopeedi-en": _hopeedi("en", "english_hope"),
    "hopeedi-ta": _hopeedi("ta", "tamil_hope_first"),
    "hopeedi-ml": _hopeedi("ml", "malayalam_hope"),
    "kanhope": Corpus(
        "kanhope",
        "kn",
        "hope",
        {"train": "KanHope_train.csv", "dev": "kannada_val.csv", "test": "KanHope_test.csv"},
        _kanhope,
    ),
    "ltedi2023-hindi": Corpus(
        "ltedi2023-hindi",
        "hi",
        "hope",
        {"train": "hindi_hope_train.csv"},
        lambda content: [_hope(*row[1:]) for row in _commas(content)[1:]],
    ),
    "offensive-ta": _zipped_offence("ta", "Tamil.csv"),
    "offensive-ml": _zipped_offence("ml", "Malayalam.csv"),
    "offensive-kn": _zipped_offence("kn", "Kannada.csv"),
    "offensive-ml-full": Corpus(
        "dravidian-offensive",
        "ml",
        "offence",
        {"train": "mal_full_offensive_train.csv", "dev": "mal_full_offensive_dev.csv"},
        lambda content: [_offence(*row[:2]) for row in _tabbed(content)],
    ),
    # A label is a comma-separated list of emotion numbers: 5 is caring, 20 is optimism.
    "goemotions": Corpus(
        "goemotions",
        "en",
        "emotion",
        {split: f"{split}.tsv" for split in ("train", "dev", "test")},
        lambda content: [Example(*row[:2]) for row in _tabbed(content)],
    ),
    # OAG is overt aggression, CAG covert and NAG none.
    "trac1-hindi": Corpus(
        "trac1-hindi",
        "hi",
        "aggression",
        {"train": "agr_hi_train.csv", "dev": "agr_hi_dev.csv"},
        lambda content: [Example(*row[1:]) for row in _commas(content)],
    ),
}


def load_split(name: str, split: str) -> list[Example]:
    """Read one split of a corpus from the data folder."""
    if name not in CORPORA:
        raise HopeSpeechError(f"no corpus is called {name!r}; choose from {', '.join(CORPORA)}")
    corpus = CORPORA[name]
    if split not in corpus.splits:
        raise HopeSpeechError(f"{name} has no {split} split; choose --split {' or '.join(corpus.splits)}")
    file, _, member = corpus.splits[split].partition(":")
    path = data_folder() / corpus.source / file
    remedy = f"run `hopespeech corpora fetch {corpus.source}`"
    try:
        content = (zipfile.Path(path, member) if member else path).read_bytes()
        return corpus.parse(content.decode("utf-8-sig"))
    except FileNotFoundError:
        raise HopeSpeechError(f"{path} is missing; {remedy}") from None
    except (zipfile.BadZipFile, ValueError, LookupError, TypeError):
        raise HopeSpeechError(f"{path} is damaged; {remedy}") from None
