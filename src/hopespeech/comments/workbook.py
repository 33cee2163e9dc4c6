"""Read the sheets of a workbook."""

import zipfile
from collections.abc import Iterator
from typing import IO, Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from hopespeech.comments.batch import Batch, Pause, Reading
from hopespeech.comments.columns import SAMPLE_ROWS, find_layout, holds_comments
from hopespeech.comments.table import table_batches
from hopespeech.errors import HopeSpeechError, TooLarge

MOST_UNPACKED_BYTES = 1_000_000_000


def _as_typed(cell: Any) -> Any:
    """Undo the workbook's storing of whole numbers as floats."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e21:
        return int(cell)
    return None if cell == "" else cell


def _visible_sheets(file: IO[bytes], reading: Reading) -> Iterator[list[list[Any]]]:
    with zipfile.ZipFile(file) as archive:
        size = sum(member.file_size for member in archive.infolist())
    reading.check_size(size)
    if size > MOST_UNPACKED_BYTES:
        raise TooLarge(f"it unpacks to over the limit of {MOST_UNPACKED_BYTES // 10**6} MB; save it as CSV")
    file.seek(0)
    workbook = CalamineWorkbook.from_filelike(file)
    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            yield [
                list(map(_as_typed, row))
                for row in workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python()
            ]


def read_workbook(file: IO[bytes], reading: Reading) -> Iterator[Batch]:
    """Read each visible sheet that names a text column or, if none does, the first that holds anything."""
    try:
        sheets = [rows for rows in _visible_sheets(file, reading) if rows]
    except (CalamineError, zipfile.BadZipFile):
        raise HopeSpeechError("it is cut off, damaged, or a zip file and not a workbook (unpack that first)") from None
    if not sheets:
        raise HopeSpeechError("it is empty")
    chosen = [rows for rows in sheets if holds_comments(rows[:SAMPLE_ROWS], reading.text_column)]
    chosen = chosen or sheets[:1]
    reading.skipped["sheet without comments"] += len(sheets) - len(chosen)
    for rows in chosen:
        layout = find_layout(rows[:SAMPLE_ROWS], reading.text_column)
        yield from table_batches(enumerate(rows, 1), layout, Pause(), reading)
