"""Name a comment's language from its letters and the model's guess."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hopespeech.text.scripts import DEVANAGARI, FOREIGN, LANGUAGES, LATIN, TAMIL, letter_counts

NO_LANGUAGE = len(LANGUAGES)
_OWN_SCRIPT_SHARE = 0.15
_FOREIGN_SCRIPT_SHARE = 0.6
_SURE = 0.9
_ENOUGH_LETTERS = 14


def identify(texts: Sequence[str], guesses: NDArray[np.float32]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Give each normalised text's place in `LANGUAGES` (or `NO_LANGUAGE`), and whether it is clearly none of ours.

    Tamil, Malayalam and Kannada letters settle it. Latin and Devanagari serve many languages, so there the model's
    probabilities decide, and only a sure guess on enough letters makes a comment unsupported.
    """
    counts = letter_counts(texts)
    letters = counts.sum(1)
    own = counts[:, TAMIL:FOREIGN]
    script = np.where(own.max(1) > _OWN_SCRIPT_SHARE * letters, own.argmax(1) + TAMIL, LATIN)
    script[counts[:, FOREIGN] > _FOREIGN_SCRIPT_SHARE * letters] = FOREIGN
    languages = np.where(script == LATIN, guesses.argmax(1), script)
    sure = (guesses[:, FOREIGN] > _SURE) & (letters >= _ENOUGH_LETTERS) & ((script == LATIN) | (script == DEVANAGARI))
    unsupported = sure | (script == FOREIGN)
    languages[unsupported] = FOREIGN
    languages[letters == 0] = NO_LANGUAGE
    return languages, unsupported
