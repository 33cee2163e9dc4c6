"""Install the committed project away from the checkout, and score there."""

import json
import subprocess
import sys

import pytest
from conftest import ROOT

OFFLINE = """
import importlib.util, sys

def refuse(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("scoring used the network")

sys.addaudithook(refuse)
assert importlib.util.find_spec("torch") is None
from hopespeech.cli import main
main()
"""


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_plain_install_scores_offline(tmp_path, origin):
    def call(*command, **options):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True, **options).stdout

    requirement = f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        call(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
        requirement = next(tmp_path.glob("*.whl"))
    call(sys.executable, "-m", "venv", "env")
    call("env/bin/python", "-m", "pip", "install", "--quiet", "--no-compile", requirement)

    for output in ("out.xlsx", "out.parquet"):
        call("env/bin/python", "-I", "-c", OFFLINE, "score", "-o", output, input="You will get there\n")
        assert json.loads(call("env/bin/hopespeech", "score", output))["hope_label"] == "hope"
