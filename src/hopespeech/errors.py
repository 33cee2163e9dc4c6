"""The one error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class HopeSpeechError(Exception):
    """A problem with the user's input or set-up. Its message is one line that names the cause."""


class TooLarge(HopeSpeechError):
    """An input that is past a limit of size."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Say how to install an extra if the block cannot import one of its libraries."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise HopeSpeechError(
            f"this needs the {extra} extra ({error.name} is missing); in a clone, run: pip install '.[{extra}]'"
        ) from None
