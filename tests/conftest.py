import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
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


@contextmanager
def serving(*options, **environment):
    """Run the service on a free loopback port, and give the process with its `url`."""
    command = [*COMMAND, "serve", "--port", "0", *options]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=os.environ | environment, **output) as process:
        try:
            process.url = process.stdout.readline().split()[-1]
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def service():
    with serving() as process:
        yield process


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        missing("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A browser tab that lists its `requests`, and fails the test on a script error, a policy breach or an alert."""
    with browser.new_context() as context:
        page, problems = context.new_page(), []
        page.requests = []
        context.on("request", lambda request: page.requests.append(request.url))
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("dialog", lambda dialog: problems.append(dialog.dismiss() or dialog))
        context.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        yield page
    assert not problems
