"""Find a table's header and its column of comments."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from hopespeech.comments.batch import Batch
from hopespeech.errors import HopeSpeechError

SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 20
_TEXT_WORDS = "text|comment|body|message|content|tweet|review|feedback|sentence|கருத்து|അഭിപ്രായം|ಕಾಮೆಂಟ್|टिप्पणी"
_TEXT_NAME = re.compile(rf"(?:(?:comment|full|raw|original) ?)?(?:{_TEXT_WORDS})s?(?: ?original)?")
_TEXT_HINT = re.compile(rf"\b(?:{_TEXT_WORDS}|reply|post|response|caption|remark|answer)s?\b")
_NOT_TEXT = re.compile(
    r"\b(?:id|count|date|time|url|link|author|likes?|type|length|number|num|no|by|at|language"
    r"|status|category|title|name|rating|score)\b"
)
_CORPUS_LABEL = re.compile(
    r"(?:no[nt][-_ ])?hope(?:[-_ ]speech)?|not-(?:english|tamil|malayalam|kannada)|not_offensive|offensive_\w+|[ocn]ag",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*")
_ID = re.compile(r"\S*[\d_]\S*", re.ASCII)


@dataclass(frozen=True)
class Layout:
    """Column names, the comments' column, and the first row of data."""

    names: list[str]
    text_column: str
    start: int


def filled(cell: Any) -> bool:
    """Tell whether a cell holds anything."""
    return cell is not None and bool(str(cell).strip())


def plain_name(name: Any) -> str:
    """Spell a column's name in lower-case words: `commentText` and `COMMENT_TEXT` become `comment text`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_.:*#?()\"\ufeff]", " ", str(name))
    return " ".join(spaced.casefold().split())


def translations(batch: Batch) -> Sequence[Any]:
    """Give the cells of a `translation` column, or blanks."""
    named = (cells for name, cells in batch.columns.items() if plain_name(name) == "translation")
    return next(named, [None] * len(batch))


def _text_rank(name: Any, wanted: str | None) -> int:
    """Say how surely a name means the comments' column, from 0 (not at all) to 3."""
    plain = plain_name(name)
    if wanted is not None:
        return 3 if name == wanted else 2 if plain and plain == plain_name(wanted) else 0
    if _TEXT_NAME.fullmatch(plain):
        return 2
    return int(bool(_TEXT_HINT.search(plain)) and not _NOT_TEXT.search(plain) and plain.count(" ") < 3)


def is_text_name(name: str, wanted: str | None) -> bool:
    """Tell whether a name plainly means the comments' column."""
    return _text_rank(name, wanted) > 1


def _cells(rows: Sequence[Sequence[Any]], index: int) -> list[Any]:
    return [row[index] for row in rows if index < len(row) and filled(row[index])]


def _is_value(cell: Any) -> bool:
    """Tell whether a cell is a number, a date or a corpus's label."""
    return _is_number(cell) or bool(_CORPUS_LABEL.fullmatch(cell.strip()))


def _is_number(cell: Any) -> bool:
    return not isinstance(cell, str) or bool(_NUMBER.fullmatch(cell.strip()))


def _is_titled(cell: str) -> bool:
    """Tell whether a lone cell with a hint of a name is spelt like one, and so is not a short comment."""
    return " " not in cell.strip() or cell.casefold().startswith(("your ", "user ", "viewer ", "youtube "))


def _holds_words(cells: list[Any]) -> bool:
    return 2 * sum(not _is_value(cell) and not _ID.fullmatch(cell) for cell in cells) > len(cells)


def _holds_labels(cells: list[Any]) -> bool:
    return bool(cells) and all(_CORPUS_LABEL.fullmatch(str(cell).strip()) for cell in cells)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:12]) + (", ..." if len(names) > 12 else "")


def choose_text_column(names: Sequence[str], rows: Sequence[Sequence[Any]], wanted: str | None) -> str:
    """Pick the comments' column by its name or, failing that, as the only one that holds words."""
    ranks = [_text_rank(name, wanted) for name in names]
    if wanted is not None:
        if max(ranks, default=0):
            return names[ranks.index(max(ranks))]
        if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
            return names[int(wanted) - 1]
        raise HopeSpeechError(f"no column is called {wanted!r}; --text-column takes one of {_listed(names)}")
    cells = {name: _cells(rows, index) for index, name in enumerate(names)}
    ranks = [0 if _is_count(name, cells[name]) else rank for name, rank in zip(names, ranks, strict=True)]
    wordy = [name for name in names if _holds_words(cells[name])]
    named = [name for name, rank in zip(names, ranks, strict=True) if rank and rank == max(ranks)]
    candidates = [name for name in named if name in wordy] or named or wordy
    if len(candidates) == 1:
        return candidates[0]
    listed = _listed(candidates or names)
    raise HopeSpeechError(f"cannot tell which column holds the comments; give --text-column one of {listed}")


def _is_count(name: str, cells: list[Any]) -> bool:
    """Tell whether a column such as `Comments` or `Reply` holds numbers in place of text."""
    may_count = _text_rank(name, None) < 2 or plain_name(name).endswith("s")
    return may_count and bool(cells) and all(not isinstance(cell, str) or cell.strip().isdecimal() for cell in cells)


def header_row(rows: Sequence[Sequence[Any]], wanted: str | None) -> int | None:
    """Find the row that names a text column, below any title. Of several, take the surest and then the fullest.

    Below the first full row, a cell such as "Great content" is a comment, and only a plain name can be a header.
    """
    if _is_corpus(rows, wanted):
        return None
    counts = Counter(sum(map(filled, row)) for row in rows if any(map(filled, row)))
    full = max(counts, key=lambda count: (counts[count], count), default=0)
    best, found, in_table = (False, 0, 0), None, False
    for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        cells = [cell for cell in row if filled(cell)]
        ranks = (
            _text_rank(cell, wanted)
            for place, cell in enumerate(row)
            if len(str(cell)) < 200 and not _recurs(rows, index, place)
        )
        rank, alone = max(ranks, default=0), len(cells) == 1
        is_hint = rank == 1 and not in_table and not any(map(_is_number, cells)) and (not alone or _is_titled(cells[0]))
        if (rank > 1 or is_hint) and (merit := (not alone, rank, len(cells))) > best:
            best, found = merit, index
        in_table = in_table or len(cells) >= full
        if in_table and found == index and not alone:
            break
    return found


def _recurs(rows: Sequence[Sequence[Any]], index: int, place: int) -> bool:
    """Tell whether a cell stands in its column twice more, as a value does and a name does not."""
    return (
        sum(row[place : place + 1] == rows[index][place : place + 1] for row in rows[index + 1 :] if row != rows[index])
        > 1
    )


def _is_corpus(rows: Sequence[Sequence[Any]], wanted: str | None) -> bool:
    """Tell whether a column holds a corpus's labels from the very first row, which leaves no room for a header."""
    first = next((row for row in rows if any(map(filled, row))), [])
    if any(_text_rank(cell, wanted) > 1 or _text_rank(cell, None) for cell in first if len(str(cell).split()) == 1):
        return False
    return any(filled(first[index]) and _holds_labels(_cells(rows, index)) for index in range(1, len(first)))


def _is_data(row: Sequence[Any], below: Sequence[Sequence[Any]]) -> bool:
    """Tell whether a first row that names no text column has a number or a date, or a value seen again below."""
    cells = [(index, cell) for index, cell in enumerate(row) if filled(cell)]
    return any(_is_number(cell) or cell in _cells(below, index) for index, cell in cells)


def _unique_names(cells: Sequence[Any]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = str(cell) if filled(cell) else f"column_{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return list(names)


def _width(row: Sequence[Any]) -> int:
    return max((number for number, cell in enumerate(row, 1) if filled(cell)), default=0)


def find_layout(rows: Sequence[Sequence[Any]], wanted: str | None, *, ragged: bool = False) -> Layout:
    """Work out a table from its first rows.

    In a `ragged` table, such as CSV, the header sets the width. Elsewhere a column may lie beyond it, unnamed.
    """
    width = max(map(_width, rows), default=0)
    if not width:
        raise HopeSpeechError("it is empty")
    header = header_row(rows, wanted)
    if header is None and width > 1 and not _is_corpus(rows, wanted):
        first = next(index for index, row in enumerate(rows) if sum(map(filled, row)) > 1 or index == len(rows) - 1)
        if not _is_data(rows[first], rows[first + 1 :]):
            header = first
    if header is not None:
        cells = list(rows[header])
        names = _unique_names(cells if ragged else cells + [None] * (width - len(cells)))
        return Layout(names, choose_text_column(names, rows[header + 1 :], wanted), header + 1)

    names = _unique_names([None] * width)
    if width == 1 and wanted in (None, "1", "text"):
        return Layout(["text"], "text", 0)
    text = names.index(choose_text_column(names, rows, None if wanted == "text" else wanted))
    names[text] = "text"
    labels = [index for index in range(width) if index != text and _holds_labels(_cells(rows, index))]
    if labels:
        names[labels[0]] = "label"
    return Layout(names, "text", 0)


def has_named_or_labelled_columns(rows: Sequence[Sequence[Any]], wanted: str | None) -> bool:
    """Tell whether rows split this way show a header or a corpus's labels."""
    return _is_corpus(rows, wanted) or header_row(rows, wanted) is not None


def holds_comments(rows: Sequence[Sequence[Any]], wanted: str | None) -> bool:
    """Tell whether a sheet names a text column that is more than a count of comments, or is a corpus."""
    header = header_row(rows, wanted)
    if header is None:
        return _is_corpus(rows, wanted)
    named = [(index, name) for index, name in enumerate(rows[header]) if _text_rank(name, wanted)]
    return not all(_is_count(str(name), _cells(rows[header + 1 :], index)) for index, name in named)
