"""Comment exports of other tools, brought to one set of columns."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlencode

from hopespeech.comments.batch import Batch, Pause, Reading
from hopespeech.errors import HopeSpeechError

Record = dict[str, Any]


class Comment(NamedTuple):
    """One exported comment: its output columns, and from `by_creator` on, notes for the report."""

    id: str | None
    parent_id: str | None
    video_id: str | None
    author: str | None
    likes: int | None
    published: str | None
    url: str | None
    text: str | None
    by_creator: bool = False
    time_unit: str = "day"  # the finest of day, week, month and year that `published` can be trusted to
    video_title: str | None = None


class NoComments(HopeSpeechError):
    """A record, such as a video, that has no comments to give. `reason` counts it when others in the file do."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason


class Export(Protocol):
    """A module that reads one tool's JSON."""

    def matches(self, record: Record) -> bool:
        """Tell whether this tool wrote the record."""

    def comments(self, record: Record, reading: Reading) -> Iterator[Comment]:
        """Give the record's comments."""


def comment_batch(comments: Sequence[Comment]) -> Batch:
    """Gather comments into columns."""
    columns: dict[str, Sequence[Any]] = {
        name: [comment[index] for comment in comments] for index, name in enumerate(Comment._fields)
    }
    notes = {name: columns.pop(name) for name in Comment._field_defaults}
    return Batch(columns, "text", notes)


def export_batches(export: Export, groups: Iterable[list[Record]], reading: Reading) -> Iterator[Batch]:
    """Batch an export's comments. If there are none, say why."""
    lack, found = None, False
    for records in groups:
        comments: list[Comment] = []
        for record in records:
            try:
                comments += list(export.comments(record, reading))
            except NoComments as error:
                lack = lack or error
                reading.skipped[error.reason] += 1
            except (AttributeError, TypeError):
                reading.reject("a record does not have the shape of the others")
        found = found or bool(comments)
        yield from map(comment_batch, Pause().groups(comments))
    if not found:
        if lack:
            raise lack
        yield comment_batch([])


def youtube_link(video: str | None, comment: str | None) -> str | None:
    """Give the address that opens a comment, where the ids allow."""
    return f"https://www.youtube.com/watch?{urlencode({'v': video, 'lc': comment})}" if video and comment else None


def time_unit(shown: Any) -> str:
    """Give the unit of a time that was estimated from text such as `2 months ago`, or the coarsest if it is unknown."""
    unit = re.search("second|minute|hour|day|week|month", str(shown))
    return "year" if unit is None else unit[0] if unit[0] in ("week", "month") else "day"


def _finite(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def whole_number(value: Any) -> int | None:
    """Read a count. One that cannot be read is unknown, not zero."""
    number = _finite(value)
    return int(number) if number is not None and number.is_integer() else None


def iso_time(seconds: Any) -> str | None:
    """Spell a Unix time in ISO 8601."""
    number = _finite(seconds)
    if number is None or not 0 <= number < 1e11:
        return None
    return datetime.fromtimestamp(number, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
