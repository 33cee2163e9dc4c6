"""Read CSV, TSV and plain text, which file endings do not tell apart."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from hopespeech.comments.batch import Batch, Reading
from hopespeech.comments.columns import (
    SAMPLE_ROWS,
    find_layout,
    has_named_or_labelled_columns,
    header_row,
    is_text_name,
)
from hopespeech.comments.formulas import unguard
from hopespeech.comments.lines import Lines
from hopespeech.comments.table import NumberedRow, table_batches
from hopespeech.errors import HopeSpeechError

MOST_CELL_CHARACTERS = 10_000_000
_SEPARATORS = "\t,;|"
_ONE_COLUMN = "\x1f"
_EXCEL_HINT = re.compile(r"sep=(.)\s*", re.IGNORECASE)
_CUT_OFF = "unexpected end of data"


@dataclass(frozen=True)
class _Dialect:
    separator: str
    quoted: bool
    spaced: bool = False  # a space follows each separator

    def rows(self, lines: Iterable[str]) -> Iterator[tuple[int, list[str] | csv.Error]]:
        """Give each row, or the reason that it cannot be read, with its first line's number."""
        reader = csv.reader(
            lines,
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=self.spaced,
            strict=True,
        )
        line = 1
        while True:
            try:
                for row in reader:
                    yield line, row
                    line = reader.line_num + 1
                return
            except csv.Error as error:
                last = reader.line_num
                yield line, csv.Error(f"line {line}" if line == last else f"lines {line} to {last}", str(error))
                line = last + 1

    def sample(self, lines: list[str]) -> list[list[str]]:
        return [row for _, row in islice(self.rows(lines), SAMPLE_ROWS) if isinstance(row, list)]


def _evenness(rows: list[list[str]]) -> tuple[float, int]:
    """Give the share of rows that have the commonest width, and that width."""
    widths = Counter(len(row) for row in rows if row)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    return count / max(widths.total(), 1), width


def _dialect(separator: str, lines: list[str], wanted: str | None) -> _Dialect:
    """Settle the quoting. Tab-separated corpora and typed lists use none, so a comment may open with a quote mark."""
    quoted = _Dialect(separator, quoted=True)
    if separator in ("\t", _ONE_COLUMN):
        bare = _Dialect(separator, quoted=False)
        errors = [row.args[1] for _, row in quoted.rows(lines) if isinstance(row, csv.Error)]
        rows = bare.sample(lines)
        is_corpus = separator == "\t" and all(row[-1] == "" for row in rows if row) and header_row(rows, wanted) is None
        return bare if (errors or is_corpus) and _evenness(rows)[0] >= _evenness(quoted.sample(lines))[0] else quoted
    rows = quoted.sample(lines)
    header = header_row(rows, wanted)
    spaced = header is not None and all(cell.startswith(" ") for cell in rows[header][1:])
    return _Dialect(separator, quoted=True, spaced=spaced)


def _sniff(lines: list[str], wanted: str | None, *, is_table: bool) -> _Dialect | None:
    """Find how the columns are separated, or give `None` for plain text."""
    best, found = (False, 0.0, 0), None
    single, start = _dialect(_ONE_COLUMN, lines, wanted), [line for line in lines[:SAMPLE_ROWS] if line.strip()]
    has_lone_name = is_text_name(start[0], wanted)
    for separator in _SEPARATORS:
        if sum(separator in line for line in start) <= (len(start) / 2 if has_lone_name else 0):
            continue
        dialect = _dialect(separator, lines, wanted)
        rows = dialect.sample(lines)
        header = header_row(rows, wanted)
        evenness, width = _evenness(rows[header:])
        if header is not None:
            width = len(rows[header])
        known = has_named_or_labelled_columns(rows, wanted)
        like_prose = 2 * sum(row[1].startswith(" ") for row in rows if len(row) > 1) > len(rows)
        if known:
            fits = is_table or (evenness > 0.8 and (not like_prose or len(rows) > 1))
        else:
            fits = evenness > (0.8 if is_table else 0.95) and not like_prose and len(rows) > (0 if is_table else 2)
        if fits and width > 1 and (known, evenness, width) > best:
            best, found = (known, evenness, width), dialect
    if found:
        return found
    return single if is_table or wanted or has_lone_name else None


def _checked(dialect: _Dialect, lines: Iterable[str], reading: Reading) -> Iterator[NumberedRow]:
    for line, row in dialect.rows(lines):
        if isinstance(row, list):
            yield line, row
        elif row.args[1] == _CUT_OFF:
            raise HopeSpeechError(f"it is cut off, or the quote opened on line {line} never closes")
        elif "limit" in row.args[1]:
            raise HopeSpeechError(f"a cell on line {line} is over the limit of {MOST_CELL_CHARACTERS:,} characters")
        else:
            reading.reject(f"{row.args[0]}: text follows a closing quote; double any quote inside a quoted cell")


def read_delimited(lines: Lines, reading: Reading, *, is_table: bool) -> Iterator[Batch]:
    """Read a table or, if the lines do not form one and the name does not promise one, a comment a line."""
    csv.field_size_limit(max(csv.field_size_limit(), MOST_CELL_CHARACTERS))
    if hint := _EXCEL_HINT.fullmatch(lines.sample[0]):
        lines.sample[0] = "\n"
    wanted = reading.text_column
    dialect = _dialect(hint[1], lines.sample, wanted) if hint else _sniff(lines.sample, wanted, is_table=is_table)
    if dialect is None:
        for texts in lines.groups(line.rstrip("\r\n") for line in lines):
            yield Batch({"text": texts}, "text")
        return

    layout = find_layout(dialect.sample(lines.sample), wanted, ragged=True)
    for batch in table_batches(_checked(dialect, lines, reading), layout, lines, reading):
        if "hope_score" not in layout.names:
            yield batch
        else:  # our own output
            columns = {
                unguard(name): [cell and unguard(cell) for cell in cells] for name, cells in batch.columns.items()
            }
            yield Batch(dict(columns), unguard(batch.text_column))
