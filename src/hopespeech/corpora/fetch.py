"""Download a source's files."""

from pathlib import Path

import pooch
import requests

from hopespeech.corpora import sources
from hopespeech.errors import HopeSpeechError


def fetch(name: str) -> Path:
    """Download the files of a source that are missing or damaged, and give its folder.

    Pooch writes to a temporary file and moves it into place only once its hash is right.
    """
    folder = sources.data_folder() / name
    pooch.get_logger().setLevel("WARNING")
    for filename, file in sources.SOURCES[name].files.items():
        address = sources.HOST + file.address
        try:
            pooch.retrieve(address, f"sha256:{file.sha256}", filename, folder)
        except requests.RequestException as error:
            cause = type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
            raise HopeSpeechError(f"could not download {address} ({cause})") from None
        except ValueError:
            raise HopeSpeechError(f"{address} does not match its pinned hash, so it was not kept") from None
    return folder
