"""The model folder: a manifest, and the files that it lists by hash. Nothing in it is a pickle."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hopespeech.errors import HopeSpeechError
from hopespeech.files import replacing

FORMAT = 1
MANIFEST = "model.json"
BUNDLED = Path(__file__).parent / "bundled"


@dataclass(frozen=True)
class ModelFolder:
    """A model's version, its settings, and its files' content by name."""

    version: str
    settings: Mapping[str, Any]
    files: Mapping[str, bytes]


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_folder(path: Path) -> ModelFolder:
    """Read a model folder, checking that it is whole."""
    if not (path / MANIFEST).is_file():
        raise HopeSpeechError(f"{path} is not a model folder: it has no {MANIFEST}")
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise HopeSpeechError(f"{path} has model format {manifest['format']}, which is newer; upgrade hopespeech")
        files = {name: (path / Path(name).name).read_bytes() for name in manifest["sha256"]}
        for name, content in files.items():
            if _sha256(content) != manifest["sha256"][name]:
                raise HopeSpeechError(f"{path / name} is damaged: it does not match its hash in {MANIFEST}")
        return ModelFolder(str(manifest["version"]), dict(manifest["settings"]), files)
    except OSError as error:
        raise HopeSpeechError(f"the model folder is damaged: {error.filename}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError):
        raise HopeSpeechError(f"{path / MANIFEST} is damaged") from None


def write_folder(path: Path, *, name: str, settings: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    """Write a model folder. Its version is the name and a hash of the content."""
    hashes = {file: _sha256(content) for file, content in files.items()}
    version = f"{name}-{_sha256(json.dumps([hashes, settings]).encode())[:8]}"
    manifest = {"format": FORMAT, "version": version, "settings": settings, "sha256": hashes}
    path.mkdir(parents=True, exist_ok=True)
    for file, content in {**files, MANIFEST: json.dumps(manifest, indent=1).encode() + b"\n"}.items():
        with replacing(path / file) as draft:
            draft.write_bytes(content)
