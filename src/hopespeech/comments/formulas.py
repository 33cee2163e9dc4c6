"""Keep a spreadsheet from running a CSV or TSV cell as a formula."""

import re

# Apostrophes before a trigger get one more, so that `unguard` gives back exactly what went in.
_TRIGGER = re.compile(r"'*(?:[\t\r]|\s*[-=+@＝＋－＠])")
_NUMBER = re.compile(r"[-+](?:\d+(?:[.,]\d+)*|[.,]\d+)(?:[eE][-+]?\d+)?%?", re.ASCII)


def guard(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. Numbers are left alone."""
    return f"'{cell}" if _TRIGGER.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unguard(cell: str) -> str:
    """Undo `guard`."""
    return cell[1:] if cell.startswith("'") and guard(cell[1:]) == cell else cell
