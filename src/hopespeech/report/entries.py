"""Bring an export's or a table's scored rows to one shape."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hopespeech.comments.batch import SCORE_COLUMNS, Batch
from hopespeech.comments.cells import as_text
from hopespeech.comments.columns import plain_name

_COLUMNS = {
    "id": "(comment )?id|cid",
    "parent": "parent( id)?",
    "video": "video( id)?",
    "author": "(author|user|commenter)( ?name)?|name",
    "likes": "likes|like count|votes|upvotes",
    "published": "(published|created|posted)( at)?|date|time|timestamp",
    "url": "url|link",
    "translation": "translation",
}


class Entry(NamedTuple):
    """A scored comment. What the input does not say is blank."""

    id: str
    parent: str
    video: str
    author: str
    likes: str
    published: str
    url: str
    translation: str
    text: str
    score: float | None
    label: str
    language: str | None
    by_creator: bool | None
    time_unit: str | None
    video_title: str | None


def entries(batch: Batch) -> Iterator[Entry]:
    """Give a batch's rows, finding a table's columns by their usual names."""
    blank: Sequence[Any] = [None] * len(batch)
    named = {plain_name(name): cells for name, cells in batch.columns.items() if name != batch.text_column}
    found = [next((named[n] for n in named if re.fullmatch(pattern, n)), blank) for pattern in _COLUMNS.values()]
    columns: list[Any] = [map(as_text, cells) for cells in (*found, batch.columns[batch.text_column])]
    columns += [batch.columns[name] for name in SCORE_COLUMNS]
    columns += [batch.notes.get(name, blank) for name in ("by_creator", "time_unit", "video_title")]
    return map(Entry, *columns)
