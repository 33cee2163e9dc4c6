"""Where scored comments go: a file, a pipe or the screen, all of them or only the best."""

import heapq
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from itertools import groupby
from pathlib import Path
from typing import IO

from hopespeech.cli.terminal import plain
from hopespeech.comments.batch import SCORE_COLUMNS, Batch
from hopespeech.comments.cells import as_text
from hopespeech.comments.spool import Spool
from hopespeech.comments.write import WRITERS, json_lines
from hopespeech.errors import HopeSpeechError
from hopespeech.files import replacing

_MOST_SHOWN = 400
Write = Callable[[Spool, Path, Counter[str]], object]


class Output:
    """JSON Lines on stdout, and the interface of the other outputs."""

    streams = True  # rows leave as they come, so those of an input that then fails cannot be taken back
    is_on_screen = False

    def one_input(self) -> AbstractContextManager[None]:
        """Enclose the rows of one input."""
        return nullcontext()

    def add(self, batch: Batch) -> None:
        """Take scored rows."""
        sys.stdout.buffer.write(json_lines(batch))
        sys.stdout.buffer.flush()

    def finish(self, skipped: Counter[str]) -> None:
        """Complete the output, given the count of what the readers left out."""


class _Screen(Output):
    """A table with the comment last, since terminals disagree on the width of Indic text."""

    is_on_screen = True
    _heading = "Score  Label        Lang   Comment\n"

    def add(self, batch: Batch) -> None:
        lines, self._heading = [self._heading], ""
        columns = [batch.columns[name] for name in (*SCORE_COLUMNS, batch.text_column)]
        for score, label, language, cell in zip(*columns, strict=True):
            text = plain(as_text(cell))
            text = text if len(text) <= _MOST_SHOWN else text[:_MOST_SHOWN] + "…"
            lines.append(f"{'' if score is None else f'{score:.3f}':5}  {label:11}  {language or '':5}  {text}\n")
        print("".join(lines), end="", flush=True)


class _File(Output):
    streams = False

    def __init__(self, path: Path, scratch: IO[bytes], write: Write) -> None:
        self._path, self._spool, self._write = path, Spool(scratch), write

    def one_input(self) -> AbstractContextManager[None]:
        return self._spool.all_or_nothing()

    def add(self, batch: Batch) -> None:
        self._spool.add(batch)

    def finish(self, skipped: Counter[str]) -> None:
        with replacing(self._path) as draft:
            self._write(self._spool, draft, skipped)


class _Top(Output):
    """Passes on the highest scores, best first, and ties in input order."""

    streams = False

    def __init__(self, output: Output, count: int) -> None:
        self._output, self._count = output, count
        self._best: list[tuple[float, Batch, int]] = []
        self._headers: dict[tuple[str, ...], Batch] = {}

    @contextmanager
    def one_input(self) -> Iterator[None]:
        before = self._best, self._headers.copy()
        try:
            yield
        except HopeSpeechError:
            self._best, self._headers = before
            raise

    def add(self, batch: Batch) -> None:
        self._headers.setdefault(tuple(batch.columns), batch.take([]))
        floor = self._best[-1][0] if len(self._best) == self._count else -1
        scores = batch.columns["hope_score"]
        rows = [row for row, score in enumerate(scores) if score is not None and score > floor]
        kept = batch.take(heapq.nlargest(self._count, rows, key=scores.__getitem__))
        entries = [(score, kept, row) for row, score in enumerate(kept.columns["hope_score"])]
        self._best = sorted(self._best + entries, key=lambda entry: -entry[0])[: self._count]

    def finish(self, skipped: Counter[str]) -> None:
        for header in self._headers.values():
            self._output.add(header)
        for _, run in groupby(self._best, lambda entry: id(entry[1])):
            entries = list(run)
            self._output.add(entries[0][1].take([row for _, _, row in entries]))
        self._output.finish(skipped)


@contextmanager
def open_output(path: Path | None, *, top: int | None = None, write: Write | None = None) -> Iterator[Output]:
    """Choose the output: a file, by `write` or its ending, else a table on a terminal and JSON Lines in a pipe."""
    try:
        with ExitStack() as stack:
            if path:
                write = write or (lambda spool, draft, _: WRITERS[path.suffix.lower()](spool, draft))
                output: Output = _File(path, stack.enter_context(tempfile.TemporaryFile(dir=path.parent)), write)
            else:
                output = _Screen() if sys.stdout.isatty() else Output()
            yield _Top(output, top) if top else output
    except OSError as error:
        if path is None:
            raise
        raise HopeSpeechError(f"could not write {path}: {error.strerror or error}") from None
