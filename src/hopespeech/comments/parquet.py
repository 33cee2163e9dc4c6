"""Read and write Parquet."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from hopespeech.comments.batch import BATCH_ROWS, Batch, Reading, TypedColumn
from hopespeech.comments.cells import as_text, valid_unicode
from hopespeech.comments.columns import SAMPLE_ROWS, choose_text_column
from hopespeech.comments.spool import Spool
from hopespeech.errors import HopeSpeechError

_OUR_TYPES = {"hope_score": pa.float64(), "hope_label": pa.string(), "hope_language": pa.string()}


def _column(array: Any) -> TypedColumn:
    """Give a column's Python values. Nanoseconds, which Python's times lack, become text if any is in use."""
    if pa.types.is_string_view(array.type):  # Arrow cannot take rows of a view
        array = array.cast(pa.large_string())
    values = array
    if getattr(array.type, "unit", None) == "ns":
        try:
            values = array.cast(pa.timestamp("us", array.type.tz)) if pa.types.is_timestamp(array.type) else array
            return TypedColumn(values.to_pylist(), array)
        except ValueError:
            values = array.cast(pa.string())
    return TypedColumn(values.to_pylist(), array)


def read_parquet(file: IO[bytes], reading: Reading) -> Iterator[Batch]:
    """Stream a Parquet file."""
    text_column, size = None, 0
    try:
        source = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        groups = map(source.metadata.row_group, range(source.num_row_groups))
        reading.check_size(sum(group.total_byte_size for group in groups))
        nothing = [pa.RecordBatch.from_pylist([], source.schema_arrow)]
        for part in source.iter_batches(BATCH_ROWS) if source.metadata.num_rows else nothing:
            reading.check_size(size := size + part.nbytes)  # repeated values are stored once, and grow only here
            columns: dict[str, Sequence[Any]] = {name: _column(part[name]) for name in part.schema.names}
            if text_column is None:
                sample = list(zip(*(cells[:SAMPLE_ROWS] for cells in columns.values()), strict=True))
                text_column = choose_text_column(list(columns), sample, reading.text_column)
            yield Batch(columns, text_column)
    except (pa.ArrowException, OSError, ValueError, OverflowError, KeyError) as error:
        raise HopeSpeechError(f"it is cut off or is not readable Parquet ({str(error).splitlines()[0]})") from None


def _strings(cells: Sequence[Any]) -> Any:
    return pa.array([None if cell is None else valid_unicode(as_text(cell)) for cell in cells], pa.string())


def _array(cells: Sequence[Any]) -> Any:
    """Type a column. Cells of mixed kinds, nested ones and numbers that would lose digits become text."""
    if isinstance(cells, TypedColumn):
        return cells.array
    kinds = set(map(type, cells)) - {type(None)}
    if Decimal in kinds:
        if any(isinstance(cell, Decimal) and Decimal(repr(float(cell))) != cell for cell in cells):
            return _strings(cells)
        return _array([float(cell) if isinstance(cell, Decimal) else cell for cell in cells])
    if kinds & {list, dict} or (len(kinds) > 1 and kinds != {int, float}):
        return _strings(cells)
    try:
        return pa.array(cells)
    except (pa.ArrowException, OverflowError, UnicodeError):
        return _strings(cells)


def _common_type(spool: Spool, name: str, types: set[Any]) -> Any:
    """Give the type that holds every batch's cells without loss."""
    types = types - {pa.null()}
    if types == {pa.int64(), pa.float64()}:
        cells = (cell for batch in spool for cell in batch.columns.get(name, ()))
        if not any(isinstance(cell, int) and abs(cell) > 2**53 for cell in cells):
            return pa.float64()
    return types.pop() if len(types) == 1 else _OUR_TYPES.get(name, pa.string())


def write_parquet(spool: Spool, path: Path) -> None:
    """Write a row group for each batch."""
    types: dict[str, set[Any]] = {name: set() for name in spool.names}
    for batch in spool:
        for name, cells in batch.columns.items():
            types[name].add(_array(cells).type)
    schema = pa.schema({valid_unicode(name): _common_type(spool, name, found) for name, found in types.items()})

    def fitted(cells: Sequence[Any], kind: Any) -> Any:
        array = _array(cells)
        return _strings(cells) if kind == pa.string() and array.type != kind else array.cast(kind)

    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        for columns in spool.aligned():
            writer.write_batch(pa.record_batch(list(map(fitted, columns, schema.types)), schema=schema))
