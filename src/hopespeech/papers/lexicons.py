"""The word lists that cleaning steps need. A trained model stores its own, so scoring fetches none."""

import os
import runpy
import string
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path
from xml.etree import ElementTree

import pooch
import requests

from hopespeech.errors import HopeSpeechError

_CLDR = "https://raw.githubusercontent.com/unicode-org/cldr/release-41/common/annotations/"
_PAIRS = """
    u:you ur:your r:are y:why n:and pls:please plz:please ppl:people bcoz:because bcz:because coz:because cuz:because
    thx:thanks tnx:thanks gud:good luv:love wat:what wht:what dat:that dis:this abt:about im:i_am dont:do_not
    cant:can_not didnt:did_not doesnt:does_not isnt:is_not thats:that_is idk:i_do_not_know tho:though thru:through
    wanna:want_to gonna:going_to rly:really vid:video alot:a_lot definately:definitely recieve:receive
    beleive:believe becuase:because wierd:weird untill:until truely:truly
"""
MISSPELLINGS = dict(pair.replace("_", " ").split(":") for pair in _PAIRS.split())  # model-written


def emoji_names(language: str) -> dict[str, str]:
    """Give CLDR's emoji names, from the `annotations` folder at `HOPESPEECH_CLDR` or else by download."""
    folder, file = os.environ.get("HOPESPEECH_CLDR"), f"{language}.xml"
    try:
        pooch.get_logger().setLevel("WARNING")
        path = Path(folder, file) if folder else pooch.retrieve(_CLDR + file, None, file, pooch.os_cache("hopespeech"))
        notes = ElementTree.parse(path).iterfind(".//annotation[@type='tts']")
    except (requests.RequestException, OSError, ElementTree.ParseError):
        raise HopeSpeechError(
            f"could not get CLDR's emoji names ({file}); set HOPESPEECH_CLDR to a copy of its common/annotations folder"
        ) from None
    return {note.attrib["cp"]: note.text for note in notes if note.text}


def stop_words(language: str) -> list[str]:
    """Give advertools' stop words for `english` or `tamil`. Importing the package would switch on global logging."""
    lists = runpy.run_path(str(distribution("advertools").locate_file("advertools/stopwords.py")))["stopwords"]
    return sorted(lists[language])


def known_words(texts: Sequence[str], language: str) -> list[str]:
    """Give the right spellings, commonest first: English words and, for any other language, the training words."""
    from spellchecker import SpellChecker

    seen = Counter(word.strip(string.punctuation) for text in texts for word in text.lower().split())
    english = Counter(SpellChecker().word_frequency.dictionary)
    ranked = (english if language == "en" else seen).most_common() + english.most_common()
    return list(dict.fromkeys(word for word, _ in ranked if word))
