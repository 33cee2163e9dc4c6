"""Write scored comments in the format that a file's ending names."""

import csv
import datetime
import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

from hopespeech.comments.batch import Batch
from hopespeech.comments.cells import as_json, as_text, valid_unicode
from hopespeech.comments.formulas import guard
from hopespeech.comments.spool import Spool
from hopespeech.errors import HopeSpeechError

_SHEET_ROWS, _SHEET_COLUMNS, _CELL_CHARACTERS = 1_048_575, 16_384, 32_767
_EXCEL_EPOCH = datetime.date(1900, 3, 1)  # Excel miscounts the days before it


def json_lines(batch: Batch) -> bytes:
    """Spell a batch as JSON Lines. Unicode's own line ends are escaped, since some readers split at them."""
    names = list(batch.columns)
    rows = zip(*batch.columns.values(), strict=True)
    text = "".join([as_json(dict(zip(names, row, strict=True))) + "\n" for row in rows])
    for line_end in "\x85\u2028\u2029":
        text = text.replace(line_end, f"\\u{ord(line_end):04x}")
    return valid_unicode(text).encode()


def _write_json_lines(spool: Spool, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(map(json_lines, spool))


def _write_json(spool: Spool, path: Path) -> None:
    with path.open("wb") as file:
        file.write(b"[")
        for index, batch in enumerate(filter(len, spool)):
            file.write((b",\n" if index else b"\n") + json_lines(batch).rstrip().replace(b"\n", b",\n"))
        file.write(b"\n]\n")


def _guarded(cells: Sequence[Any]) -> list[str]:
    return [guard(valid_unicode(as_text(cell))) for cell in cells]


def _write_delimited(separator: str, spool: Spool, path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel shows UTF-8 only after a BOM
        writer = csv.writer(file, delimiter=separator)
        writer.writerow(_guarded(spool.names))
        for columns in spool.aligned():
            writer.writerows(zip(*map(_guarded, columns), strict=True))


def _write_cell(sheet: Any, row: int, column: int, cell: Any, formats: dict[type, Any]) -> None:
    """Write a value that Excel holds exactly as what it is, and anything else as text."""
    kind = type(cell)
    if kind is bool:
        sheet.write_boolean(row, column, cell)
    elif (kind is float and math.isfinite(cell)) or (kind in (int, Decimal) and len(str(cell).lstrip("-")) <= 15):
        sheet.write_number(row, column, cell, formats[int] if kind is int else None)
    elif (
        isinstance(cell, datetime.date)
        and cell.toordinal() >= _EXCEL_EPOCH.toordinal()
        and not (getattr(cell, "tzinfo", None) or getattr(cell, "microsecond", 0) % 1000)
    ):
        sheet.write_datetime(row, column, cell, formats[kind])
    elif text := valid_unicode(as_text(cell)):
        if len(text) > _CELL_CHARACTERS:
            raise HopeSpeechError(f"row {row} has a cell over Excel's {_CELL_CHARACTERS:,} characters; write .csv")
        sheet.write_string(row, column, text)


def _write_workbook(spool: Spool, path: Path) -> None:
    import xlsxwriter

    if spool.rows > _SHEET_ROWS or len(spool.names) > _SHEET_COLUMNS:
        raise HopeSpeechError(f"an Excel sheet holds {_SHEET_ROWS:,} rows of {_SHEET_COLUMNS:,} cells; write .csv")
    try:
        with xlsxwriter.Workbook(path, {"constant_memory": True, "use_zip64": False}) as workbook:
            sheet, bold = workbook.add_worksheet("Comments"), workbook.add_format({"bold": True})
            spellings = {int: "0", datetime.date: "yyyy-mm-dd", datetime.datetime: "yyyy-mm-dd hh:mm:ss"}
            formats = {kind: workbook.add_format({"num_format": spelling}) for kind, spelling in spellings.items()}
            text_column = next((batch.text_column for batch in spool), None)
            for column, name in enumerate(spool.names):
                sheet.set_column(column, column, 80 if name == text_column else 16)
                sheet.write_string(0, column, valid_unicode(name), bold)
            sheet.freeze_panes(1, 0)
            rows = (cells for columns in spool.aligned() for cells in zip(*columns, strict=True))
            for row, cells in enumerate(rows, 1):
                for column, cell in enumerate(cells):
                    _write_cell(sheet, row, column, cell, formats)
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None


def _write_parquet(spool: Spool, path: Path) -> None:
    from hopespeech.comments.parquet import write_parquet

    write_parquet(spool, path)


WRITERS: dict[str, Callable[[Spool, Path], None]] = {
    ".csv": partial(_write_delimited, ","),
    ".tsv": partial(_write_delimited, "\t"),
    ".xlsx": _write_workbook,
    ".jsonl": _write_json_lines,
    ".ndjson": _write_json_lines,
    ".json": _write_json,
    ".parquet": _write_parquet,
}
