import io
import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

import hopespeech
from hopespeech.cli import main
from hopespeech.corpora.sources import SOURCES, data_folder, is_downloaded

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
EXPORTS = ROOT / "tests" / "exports"
LABELS = ROOT / "labels"
COMMAND = [sys.executable, "-m", "hopespeech"]


def missing(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def corpora():
    if not all(map(is_downloaded, SOURCES)):
        missing("the corpora are missing: run `hopespeech corpora fetch all` or set HOPESPEECH_DATA")
    return data_folder()


@pytest.fixture(scope="session")
def detector():
    return hopespeech.load()


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.split("\n") if line]

    def column(self, name):
        return [row.get(name) for row in self.rows]


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the command in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["hopespeech", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            main()
        return Result(stopped.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def saved(tmp_path):
    def saved(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved


@pytest.fixture(autouse=True)
def _own_cache(monkeypatch, tmp_path_factory):
    """Keep checkpoints and cached outputs out of the user's cache, but leave the corpora where they are."""
    monkeypatch.setenv("HOPESPEECH_DATA", str(data_folder()))
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr("pooch.os_cache", lambda project: cache)


@pytest.fixture
def cldr():
    if not os.environ.get("HOPESPEECH_CLDR"):
        missing("CLDR's emoji names are missing: set HOPESPEECH_CLDR to its common/annotations folder")


@pytest.fixture(scope="session")
def checkpoints(tmp_path_factory):
    import tiny

    return {kind: tiny.save_checkpoint(kind, tmp_path_factory.mktemp(kind)) for kind in tiny.ARCHITECTURES}
