"""Hold batches on disk until every input has been read."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

from hopespeech.comments.batch import SCORE_COLUMNS, Batch


class Spool:
    """Batches in a nameless temporary file. A table's header can be written only once all columns are known."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._names: dict[str, None] = {}
        self._size = self.rows = 0

    def add(self, batch: Batch) -> None:
        """Keep a batch."""
        self._file.seek(self._size)
        pickle.dump(batch, self._file, pickle.HIGHEST_PROTOCOL)
        self._size = self._file.tell()
        self._names |= dict.fromkeys(batch.columns)
        self.rows += len(batch)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Forget the batches added in the block if it fails."""
        before = self._names.copy(), self._size, self.rows
        try:
            yield
        except BaseException:
            self._names, self._size, self.rows = before
            raise

    @property
    def names(self) -> list[str]:
        """Every column's name, with ours last."""
        return sorted(self._names, key=lambda name: name in SCORE_COLUMNS)

    def __iter__(self) -> Iterator[Batch]:
        self._file.seek(0)
        while self._file.tell() < self._size:
            yield pickle.load(self._file)

    def aligned(self) -> Iterator[list[Sequence[Any]]]:
        """Give each batch's columns in the order of `names`, with empty cells for those that it lacks."""
        names = self.names
        for batch in self:
            yield [batch.columns.get(name) or [None] * len(batch) for name in names]
