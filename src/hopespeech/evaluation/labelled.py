"""Read a user's labelled file."""

import re
from pathlib import Path
from typing import Any

from hopespeech.comments.batch import Batch, Reading
from hopespeech.comments.cells import as_text
from hopespeech.comments.columns import filled, plain_name, translations
from hopespeech.comments.read import read_file
from hopespeech.corpora.loaders import Example
from hopespeech.errors import HopeSpeechError

_COLUMN = re.compile(
    r"(?:(?:true|gold|my) )?(?:labels?|class|category|target|y|gold|truth|(?:is )?hope(?: speech|ful)?)"
)
_HOPE = r"hope(?:speech|ful)?"
_SPELLINGS = {
    "hope": re.compile(rf"{_HOPE}|hs|1(?:[.,]0+)?|true|t|yes|y|pos(?:itive)?"),
    "not_hope": re.compile(rf"no[nt]?{_HOPE}|nhs|0(?:[.,]0+)?|false|f|no|n|neg(?:ative)?"),
    "not_in_language": re.compile(r"no[nt](?:in(?:tended|intended)?language|english|tamil|malayalam|kannada|hindi)"),
}


def _label(cell: Any) -> str | None:
    squeezed = re.sub(r"\s|[-_](?!\d)", "", as_text(cell).casefold())
    return next((label for label, spelling in _SPELLINGS.items() if spelling.fullmatch(squeezed)), None)


def _label_column(batch: Batch, wanted: str | None) -> str:
    names = [name for name in batch.columns if name != batch.text_column]
    if wanted is not None:
        found = [name for name in names if plain_name(name) == plain_name(wanted)]
    else:
        readable = [
            name
            for name in names
            if name != "hope_label"  # our own answer is no truth
            and (cells := {as_text(cell) for cell in batch.columns[name] if filled(cell)})
            and all(map(_label, cells))
        ]
        named = [name for name in names if _COLUMN.fullmatch(plain_name(name))]
        # A column of ones and zeros could be anything, so without a name it must be the only other column.
        spelled_out = [name for name in readable if len(names) == 1 or "hope" in str(batch.columns[name]).lower()]
        found = [name for name in named if name in readable] or named or spelled_out
    if len(found) != 1:
        choices = ", ".join(map(repr, found or names))
        raise HopeSpeechError(
            f"cannot tell which column holds the labels; give --label-column one of {choices}"
            if names
            else "it has no column of labels"
        )
    return found[0]


def read_labelled(path: Path, *, text_column: str | None, label_column: str | None) -> tuple[list[Example], int]:
    """Give the labelled rows of any file that `score` reads, and the count of rows without a label."""
    reading, examples, unlabelled = Reading(text_column), [], 0
    column = ""
    try:
        for batch in read_file(path, reading):
            column = column if column in batch.columns else _label_column(batch, label_column)
            cells = [as_text(cell) for cell in batch.columns[column]]
            labels = {cell: _label(cell) for cell in set(cells)}
            for text, cell, english in zip(batch.columns[batch.text_column], cells, translations(batch), strict=True):
                if label := labels[cell]:
                    examples.append(Example(as_text(text), label, as_text(english)))
                elif filled(cell):
                    raise HopeSpeechError(f"the label {cell[:40]!r} in {column!r} is unknown; use hope or not_hope")
                else:
                    unlabelled += 1
        if reading.faults or not examples:
            raise HopeSpeechError(reading.faults[0] if reading.faults else "no row has a label")
    except HopeSpeechError as error:
        raise HopeSpeechError(f"{path}: {error}") from None
    return examples, unlabelled
