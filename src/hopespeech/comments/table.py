"""Turn the rows of a CSV file or a sheet into batches."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from hopespeech.comments.batch import Batch, Pause, Reading
from hopespeech.comments.columns import Layout, filled
from hopespeech.comments.exports import data_tools

NumberedRow = tuple[int, Sequence[Any]]


def _fitted(rows: Iterable[NumberedRow], layout: Layout, reading: Reading) -> Iterator[Sequence[Any] | None]:
    """Give each row of data the header's width, and `None` for any other row."""
    width = len(layout.names)
    for index, (line, row) in enumerate(rows):
        if not ((row and filled(row[0])) or any(map(filled, row))):
            # In a table of one column, a blank cell is a blank comment. A line with no cell at all is a gap.
            yield row[:1] if width == 1 and row and index >= layout.start else None
        elif index < layout.start:
            reading.skipped["title row"] += index < layout.start - 1
            yield None
        elif len(row) == width:
            yield row
        elif any(map(filled, row[width:])):
            reading.reject(f"line {line} has {len(row)} fields where the table has {width}; quote its text")
            yield None
        else:
            yield [*row[:width], *[None] * (width - len(row))]


def table_batches(rows: Iterable[NumberedRow], layout: Layout, pause: Pause, reading: Reading) -> Iterator[Batch]:
    """Batch a table's rows, each given with its line number. A table with no data gives one empty batch."""
    is_export = reading.text_column is None and data_tools.matches(layout.names)
    empty = True
    for group in pause.groups(_fitted(rows, layout, reading)):
        batch = Batch(dict(zip(layout.names, zip(*group, strict=True), strict=True)), layout.text_column)
        yield data_tools.convert(batch, reading) if is_export else batch
        empty = False
    if empty:
        yield Batch(dict.fromkeys(layout.names, ()), layout.text_column)
