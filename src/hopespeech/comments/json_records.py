"""Read JSON and JSON Lines: a tool's export, or the user's own records."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain
from typing import Any

import simplejson

from hopespeech.comments.batch import Batch, Pause, Reading
from hopespeech.comments.columns import SAMPLE_ROWS, choose_text_column, header_row, is_text_name, plain_name
from hopespeech.comments.exports import Export, Record, downloader, export_batches, reddit, youtube_api, ytdlp
from hopespeech.comments.lines import MOST_DOCUMENT_BYTES, Lines, too_large
from hopespeech.errors import HopeSpeechError

LOOKS_LIKE_JSON = re.compile(r'\s*(?:\{\s*(?:"|\}|$)|\[\s*(?:[\[{"\]]|$))')
_EXPORTS: tuple[Export, ...] = (youtube_api, ytdlp, downloader, reddit)
_WRAPPERS = ("comments", "data", "items", "results", "records", "rows", "texts", "messages")


def _number(spelling: str) -> float | Decimal:
    """Keep a number's digits where a float would change them."""
    value = float(spelling)
    return value if repr(value) == spelling else Decimal(spelling)


_DECODER = simplejson.JSONDecoder(parse_float=_number, strict=False, allow_nan=True)


def _line_values(lines: Lines, reading: Reading) -> Iterator[Any]:
    for number, line in enumerate(lines, 1):
        try:
            yield _DECODER.decode(line) if line.strip() else None
        except ValueError:
            reading.reject(f"line {number} is cut off or is not JSON")
            yield None


def _document_values(lines: Lines) -> Iterator[Any]:
    """Parse one or several documents that may each span lines."""
    parts, size = [], 0
    for group in lines.groups(lines):
        parts.append("".join(group))
        size += len(parts[-1])
        if size > MOST_DOCUMENT_BYTES:
            raise too_large("the JSON document")
    text, position = "".join(parts).rstrip(), 0
    parts.clear()
    while position < len(text):
        try:
            value, position = _DECODER.raw_decode(text, position)
        except simplejson.JSONDecodeError as error:
            if error.pos >= len(text) - 6 or error.msg.startswith("Unterminated"):
                raise HopeSpeechError("the JSON is cut off; run the export again") from None
            raise HopeSpeechError(f"line {error.lineno}, column {error.colno} is not valid JSON") from None
        except ValueError:
            raise HopeSpeechError("a number in it has too many digits") from None
        yield value


def _is_json_lines(sample: list[str]) -> bool:
    """Tell whether the first line, or else the next two, are each a whole value from the margin."""

    def whole(line: str) -> bool:
        try:
            _DECODER.decode(line)
        except ValueError:
            return False
        return True

    first, *others = [line for line in sample[:SAMPLE_ROWS] if line.strip()][:3] or [""]
    return whole(first) or (len(others) == 2 and all(line.startswith("{") and whole(line) for line in others))


def _carried(value: Record, wanted: str | None) -> Any:
    """Give the comments that an object such as `{"status": "ok", "data": [...]}` only carries, if it is one."""
    own = [name for name, inner in value.items() if not isinstance(inner, list | dict) and is_text_name(name, wanted)]
    for name, inner in value.items():
        is_wrapper = plain_name(name) in _WRAPPERS
        if own and not (own == ["message"] and is_wrapper and name != "comments"):  # an API's status message
            continue
        if isinstance(inner, dict) and is_wrapper and (deeper := _carried(inner, wanted)) is not None:
            return deeper
        if isinstance(inner, list):
            keys = inner[0] if inner and isinstance(inner[0], dict) else ()
            if is_wrapper or any(is_text_name(key, wanted) for key in keys):
                return inner
    return None


def _records(value: Any, wanted: str | None) -> Iterable[Record]:
    """Unwrap arrays, and objects that only carry one."""
    if isinstance(value, list):
        if len(value) > 1 and all(
            isinstance(row, list) and len(row) > 1 and not isinstance(row[0], dict) for row in value
        ):
            raise HopeSpeechError("its rows are arrays; save a JSON object for each comment, or CSV")
        return (record for item in value for record in _records(item, wanted))
    if not isinstance(value, dict):
        return [{wanted or "text": value}]
    is_flat = not any(isinstance(inner, list | dict) for inner in value.values())
    carried = None if is_flat or youtube_api.matches(value) or ytdlp.matches(value) else _carried(value, wanted)
    return [value] if carried is None else _records(carried, wanted)


def _flattened(record: Record) -> Iterator[tuple[str, Any]]:
    """Name the keys of inner objects as `outer.inner`."""
    for name, value in record.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", cell) for inner, cell in _flattened(value))
        else:
            yield name, value


def _own_batches(first: list[Record], groups: Iterable[list[Record]], reading: Reading) -> Iterator[Batch]:
    wanted = reading.text_column
    names = list(dict.fromkeys(name for record in first for name, cell in record.items() if not isinstance(cell, dict)))
    nested = header_row([names], wanted) is None
    sample = [dict(_flattened(record)) if nested else record for record in first[:SAMPLE_ROWS]]
    names = list(dict.fromkeys(chain(names, *sample if nested else ())))
    column = choose_text_column(names, [[record.get(name) for name in names] for record in sample], wanted)
    for records in groups:
        if nested:
            records = [record | {column: dict(_flattened(record)).get(column)} for record in records]
        batch = Batch.of_records(records, column)
        if any(isinstance(cell, list | dict) for cell in batch.columns[column]):
            raise HopeSpeechError(f"{column!r} holds lists or objects, not text; give one record for each comment")
        yield batch


def _groups(lines: Lines, reading: Reading) -> Iterator[list[Record]]:
    values = _line_values(lines, reading) if _is_json_lines(lines.sample) else _document_values(lines)
    for group in lines.groups(values):
        yield from Pause().groups(_records(group, reading.text_column))


def read_json(lines: Lines, reading: Reading) -> Iterator[Batch]:
    """Read records. With a text column other than `text`, an export too is read as the user's own records."""
    try:
        groups = _groups(lines, reading)
        first = next(groups, None)
        if first is None:
            raise HopeSpeechError("it holds no comments: the JSON is empty")
        groups = chain([first], groups)
        export = next((export for export in _EXPORTS if any(map(export.matches, first[:SAMPLE_ROWS]))), None)
        if export is None or reading.text_column not in (None, "text"):
            yield from _own_batches(first, groups, reading)
        else:
            yield from export_batches(export, groups, reading)
    except RecursionError:
        raise HopeSpeechError("the JSON is nested too deeply") from None
