"""Check a command's inputs and output before any work is done."""

import os
import sys
from collections.abc import Collection
from pathlib import Path

from hopespeech.cli.options import usage_error
from hopespeech.comments.read import STANDARD_INPUT, input_files


def _is_same_file(file: Path, output: Path) -> bool:
    if file == STANDARD_INPUT:
        return os.path.samestat(os.fstat(sys.stdin.fileno()), output.stat())
    return file.exists() and file.samefile(output)


def checked_inputs(inputs: list[Path] | None, output: Path | None, endings: Collection[str]) -> list[Path]:
    """Give the files to read, once sure that the output can be written and is none of them."""
    if not inputs and sys.stdin.isatty():
        usage_error("give a file or folder of comments, or - to type them")
    files = input_files(inputs or [STANDARD_INPUT])
    if output is None:
        return files
    if output.suffix.lower() not in endings:
        usage_error(f"-o must end in one of {', '.join(endings)}")
    if not output.parent.is_dir():
        usage_error(f"the folder {output.parent} does not exist")
    if output.exists() and not output.is_file():
        usage_error(f"{output} is not a plain file")
    if output.exists() and any(_is_same_file(file, output) for file in files):
        usage_error(f"{output} is an input; choose another name for the output")
    return files
