"""Open any input and hand it to the reader that its content calls for."""

import gzip
import io
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from hopespeech.comments.batch import Batch, Reading
from hopespeech.comments.delimited import read_delimited
from hopespeech.comments.json_records import LOOKS_LIKE_JSON, read_json
from hopespeech.comments.lines import CHUNK_BYTES, Lines
from hopespeech.errors import HopeSpeechError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

STANDARD_INPUT = Path("-")
_MOST_IN_MEMORY = 128_000_000
_TABLE_ENDINGS = (".csv", ".tsv", ".tab")
_JSON_ENDINGS = (".json", ".jsonl", ".ndjson")
_PACKED_ENDINGS = (".gz", ".zst")
_ENDINGS = (*_TABLE_ENDINGS, *_JSON_ENDINGS, *_PACKED_ENDINGS, ".txt", ".xlsx", ".parquet")
_GZIP, _ZSTD, _ZIP, _PARQUET = b"\x1f\x8b", (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18"), b"PK\x03\x04", b"PAR1"
_OTHER_FORMATS = {b"%PDF-": "a PDF", b"\xd0\xcf\x11\xe0": "an old or password-protected Office file"}


def input_files(inputs: Iterable[Path]) -> list[Path]:
    """Replace each folder with the comment files in and below it, by name, leaving out hidden and lock files."""
    files = []
    for path in inputs:
        found = [
            file
            for file in (sorted(path.rglob("*")) if path.is_dir() and path != STANDARD_INPUT else ())
            if file.suffix.lower() in _ENDINGS
            and file.is_file()
            and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        ]
        files += found or [path]
    return files


class _Rejoined(io.RawIOBase):
    """A stream with the bytes already taken from it put back in front."""

    def __init__(self, head: bytes, stream: io.BufferedIOBase) -> None:
        self._head, self._stream = io.BytesIO(head), stream

    def read(self, size: int = -1, /) -> bytes:
        return self._head.read(size) or self._stream.read1(size)


class _Metered(io.BufferedIOBase):
    """Decompressed bytes, counted against the reading's limit."""

    def __init__(self, stream: io.BufferedIOBase, reading: Reading) -> None:
        self._stream, self._reading = stream, reading

    def read1(self, size: int = -1, /) -> bytes:
        chunk = self._stream.read(size)
        self._reading.check_size(self._stream.tell())
        return chunk


def _read_whole_file(stream: io.BufferedIOBase, head: bytes, reading: Reading, *, seekable: bool) -> Iterator[Batch]:
    """Read Parquet or a workbook. Both keep their index at the end, so a pipe is first copied."""
    if head.startswith(_PARQUET):
        from hopespeech.comments.parquet import read_parquet as read
    else:
        from hopespeech.comments.workbook import read_workbook as read
    with nullcontext(stream) if seekable else tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY) as file:
        while head and not seekable:
            file.write(head)
            head = stream.read1(CHUNK_BYTES)
        file.seek(0)
        yield from read(file, reading)  # type: ignore[arg-type]


def read_stream(stream: io.BufferedIOBase, name: str, reading: Reading, *, packed: bool = False) -> Iterator[Batch]:
    """Read comments from bytes. The name's ending only settles what the content leaves open."""
    head = stream.read(CHUNK_BYTES) if stream.seekable() else stream.read1(CHUNK_BYTES)
    if head.startswith((_GZIP, *_ZSTD)) and not packed:
        raw = _Rejoined(head, stream)
        window = {int(zstd.DecompressionParameter.window_log_max): 31}  # Reddit's dumps need 2 GiB
        try:
            with gzip.GzipFile(fileobj=raw) if head.startswith(_GZIP) else zstd.ZstdFile(raw, options=window) as inner:
                inner_name = Path(name).stem if name.lower().endswith(_PACKED_ENDINGS) else name
                yield from read_stream(_Metered(inner, reading), inner_name, reading, packed=True)
        except EOFError:
            raise HopeSpeechError("the compressed data is cut off") from None
        except (gzip.BadGzipFile, zlib.error, zstd.ZstdError):
            raise HopeSpeechError("the compressed data is damaged") from None
        return
    if head.startswith((_ZIP, _PARQUET)):
        yield from _read_whole_file(stream, head, reading, seekable=stream.seekable())
        return
    for magic, kind in _OTHER_FORMATS.items():
        if head.startswith(magic):
            raise HopeSpeechError(f"it is {kind}; save the comments as CSV or xlsx")

    lines = Lines(stream, head) if head else None
    start = "".join(lines.sample[:50])[:10_000] if lines else ""
    if lines is None or not any(line.strip() for line in lines.sample):
        raise HopeSpeechError("it is empty")
    if start.count("\0") > max(1, len(start) // 500):
        raise HopeSpeechError("it is not text, nor any other format that hopespeech reads")
    ending = Path(name).suffix.lower()
    if ending in _JSON_ENDINGS or LOOKS_LIKE_JSON.match(start):
        yield from read_json(lines, reading)
    else:
        yield from read_delimited(lines, reading, is_table=ending in _TABLE_ENDINGS)


def read_file(path: Path, reading: Reading) -> Iterator[Batch]:
    """Read comments from a file, or from standard input for `-`."""
    try:
        if path != STANDARD_INPUT and path.is_dir():
            raise HopeSpeechError(f"the folder holds no file that ends in {', '.join(_ENDINGS)}")
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as stream:
            if stream.seekable():
                reading.position = stream.tell
            yield from read_stream(stream, path.name, reading)  # type: ignore[arg-type]
    except OSError as error:
        raise HopeSpeechError(error.strerror or str(error)) from None
