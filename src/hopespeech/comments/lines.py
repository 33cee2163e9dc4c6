"""Turn a stream of bytes into lines as they arrive."""

import codecs
import io
from collections.abc import Iterator

import chardet

from hopespeech.comments.batch import Pause
from hopespeech.errors import HopeSpeechError, TooLarge

CHUNK_BYTES = 1 << 20
MOST_DOCUMENT_BYTES = 256_000_000
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def too_large(what: str) -> TooLarge:
    """Name something that is past `MOST_DOCUMENT_BYTES`."""
    return TooLarge(f"{what} is over the limit of {MOST_DOCUMENT_BYTES // 10**6} MB")


class Lines(Pause):
    """The lines of a stream, with their ends. `sample` holds the first ones, to look at before reading."""

    def __init__(self, stream: io.BufferedIOBase, head: bytes) -> None:
        guess = chardet.detect(head, include_encodings=_ENCODINGS, no_match_encoding="utf-8", max_bytes=len(head))
        self._decoder = codecs.getincrementaldecoder(guess["encoding"] or "utf-8")()
        self._blocks = self._read(stream, head)
        self.sample: list[str] = []
        for block in self._blocks:
            self.sample += block
            if any(line.strip() for line in block):
                break

    def _read(self, stream: io.BufferedIOBase, chunk: bytes) -> Iterator[list[str]]:
        """Give each chunk's whole lines. Only CR and LF end one: `str.splitlines` would cut comments at U+2028."""
        unfinished: list[str] = []
        unfinished_bytes = count = 0
        while True:
            try:
                text = self._decoder.decode(chunk, final=not chunk)
            except UnicodeDecodeError as error:
                line = count + error.object.count(b"\n", 0, error.start) + 1
                raise HopeSpeechError(f"line {line} is not {error.encoding} text; save the file as UTF-8") from None
            end = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
            if end or not chunk:
                lines = io.StringIO("".join(unfinished) + (text[:end] if chunk else text), newline="").readlines()
                count += len(lines)
                unfinished, unfinished_bytes = [], 0
                yield lines
            if not chunk:
                return
            unfinished.append(text[end:])
            unfinished_bytes += len(chunk)
            if unfinished_bytes > MOST_DOCUMENT_BYTES:
                raise too_large(f"line {count + 1}")
            chunk = stream.read1(CHUNK_BYTES)

    def __iter__(self) -> Iterator[str]:
        block: list[str] | None = self.sample
        while block is not None:
            self.paused = False
            yield from block[:-1]
            self.paused = True
            yield from block[-1:]
            block = next(self._blocks, None)
