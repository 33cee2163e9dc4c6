"""Rows on their way from a reader to a writer."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from hopespeech.errors import TooLarge

BATCH_ROWS = 8192
SCORE_COLUMNS = ("hope_score", "hope_label", "hope_language")
_MOST_FAULTS_NAMED = 5


class TypedColumn(list[Any]):
    """A Parquet column's values with their Arrow array, so that Parquet output keeps the exact type."""

    def __init__(self, values: Iterable[Any], array: Any) -> None:
        super().__init__(values)
        self.array = array


@dataclass
class Batch:
    """Columns of equal length, one of which holds the comments. `notes` are columns for the report alone."""

    columns: dict[str, Sequence[Any]]
    text_column: str
    notes: dict[str, Sequence[Any]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.columns[self.text_column])

    @classmethod
    def of_records(cls, records: Sequence[Mapping[str, Any]], text_column: str) -> Self:
        """Gather records, whose keys may differ, into columns."""
        names = dict.fromkeys([*(name for record in records for name in record), text_column])
        return cls({name: [record.get(name) for record in records] for name in names}, text_column)

    def take(self, rows: Sequence[int]) -> "Batch":
        """Give these rows."""
        columns: dict[str, Sequence[Any]] = {}
        for name, column in self.columns.items():
            values = [column[row] for row in rows]
            if isinstance(column, TypedColumn):
                values = TypedColumn(values, column.array.take(np.array(rows, np.intp)))
            columns[name] = values
        return Batch(columns, self.text_column)


@dataclass
class Reading:
    """What the user asked of the readers, and what they left out."""

    text_column: str | None = None
    most_bytes: float = math.inf  # after decompression
    skipped: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    api_ids: set[str] = field(default_factory=set)
    earlier_api_ids: set[str] = field(default_factory=set)  # from the inputs before this one
    position: Callable[[], int] = int  # how many bytes of the file have been read

    def check_size(self, unpacked_bytes: int) -> None:
        """Refuse an input that has grown past `most_bytes`."""
        if unpacked_bytes > self.most_bytes:
            raise TooLarge(f"it unpacks to over the limit of {self.most_bytes / 1e6:.0f} MB")

    def reject(self, cause: str) -> None:
        """Count a row that could not be read, and keep the cause for the first few."""
        self.skipped["malformed"] += 1
        if len(self.faults) < _MOST_FAULTS_NAMED:
            self.faults.append(cause)


class Pause:
    """Tells whether the input has nothing more at hand, so that the rows read so far should not wait."""

    paused = False

    def groups(self, rows: Iterable[Any]) -> Iterator[list[Any]]:
        """Group rows, ending a group when it is full or the input pauses. A `None` row is passed over."""
        group = []
        for row in rows:
            if row is not None:
                group.append(row)
            if group and (self.paused or len(group) == BATCH_ROWS):
                yield group
                group = []
        if group:
            yield group
