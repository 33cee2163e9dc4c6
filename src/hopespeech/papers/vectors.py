"""Load a user's word vectors."""

from pathlib import Path
from typing import Any

from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors

from hopespeech.errors import HopeSpeechError

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


def load_vectors(name: str) -> Any:
    """Read fastText's `.bin`, word2vec's binary `.bin` or text, or GloVe's text, which has no header."""
    path = Path(name).resolve()
    try:
        with path.open("rb") as file:
            first = file.readline(100_000)
        if first.startswith(_FASTTEXT_MAGIC):
            return load_facebook_vectors(str(path))
        has_header = len(first.split()) == 2
        return KeyedVectors.load_word2vec_format(str(path), binary=path.suffix == ".bin", no_header=not has_header)
    except (OSError, ValueError, EOFError) as error:
        raise HopeSpeechError(f"could not read word vectors from {name}: {error}") from None
