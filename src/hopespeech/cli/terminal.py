"""What people see on a terminal."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

# Escape codes and direction controls would let a comment repaint or reorder the screen.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Make a text one line that a terminal only shows."""
    return _UNSAFE.sub("\ufffd", " ".join(text.split()))


def say(message: str) -> None:
    """Print a message on stderr."""
    print(plain(message), file=sys.stderr)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print aligned columns. A last column may be of any width and script."""
    lines = [header, *([plain(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


@contextmanager
def progress(*, wanted: bool) -> Iterator[Callable[[int, float | None], None]]:
    """Show a bar on stderr, if that is a terminal. The function given takes the comments and the share done."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda count, share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Reading", total=None)
        yield lambda count, share: bar.update(
            task, description=f"{count:,} comments", completed=share, total=None if share is None else 1
        )
