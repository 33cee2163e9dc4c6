import hashlib
import http.server
import threading
from collections import Counter

import pytest

from hopespeech.corpora import sources
from hopespeech.corpora.loaders import load_split
from hopespeech.corpora.overlap import without_held_out

COUNTS = {
    "hopeedi-en": {"train": 22_762, "dev": 2_843, "test": 2_846},
    "hopeedi-ta": {"train": 16_160, "dev": 2_018, "test": 2_020},
    "hopeedi-ml": {"train": 8_564, "dev": 1_070, "test": 1_071},
    "kanhope": {"train": 4_940, "dev": 618, "test": 618},
    "ltedi2023-hindi": {"train": 2_562},
    "offensive-ta": {"train": 43_349},
    "offensive-ml": {"train": 12_771},
    "offensive-kn": {"train": 7_273},
    "offensive-ml-full": {"train": 16_010, "dev": 1_999},
    "goemotions": {"train": 43_410, "dev": 5_426, "test": 5_427},
    "trac1-hindi": {"train": 12_000, "dev": 3_001},
}
CONTENT = b"some corpus\n" * 1000


@pytest.mark.usefixtures("corpora")
@pytest.mark.parametrize("name", COUNTS)
def test_counts(name):
    assert {split: len(load_split(name, split)) for split in COUNTS[name]} == COUNTS[name]


@pytest.mark.usefixtures("corpora")
def test_labels():
    def counts(name, split):
        return Counter(label for _, label, _ in load_split(name, split))

    assert counts("kanhope", "test") == {"hope": 231, "not_hope": 387}
    assert counts("ltedi2023-hindi", "train") == {"hope": 343, "not_hope": 2_219}
    assert counts("hopeedi-ml", "dev").keys() == {"hope", "not_hope", "not_in_language"}
    assert counts("trac1-hindi", "dev").keys() == {"OAG", "CAG", "NAG"}


def test_pinned_hashes(corpora):
    for name, source in sources.SOURCES.items():
        for filename, file in source.files.items():
            assert hashlib.sha256((corpora / name / filename).read_bytes()).hexdigest() == file.sha256


@pytest.mark.usefixtures("corpora")
def test_held_out_text_is_removed_however_it_is_typed():
    held_out = [f" {load_split(name, 'dev')[0].text.upper()}!!" for name in COUNTS if "dev" in COUNTS[name]]
    held_out += [text for text, *_ in load_split("kanhope", "test")]
    assert without_held_out([*held_out, "A sentence of our own", "Set, aside"], also=["set aside"]) == [
        "A sentence of our own"
    ]


@pytest.fixture
def server(monkeypatch, tmp_path):
    """Serve a one-file source on loopback, in the way that `server.mode` names."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(404 if server.mode == "gone" else 200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write({"cut": CONTENT[:5000], "changed": CONTENT.upper()}.get(server.mode, CONTENT))

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        file = sources.File("a/b.csv", hashlib.sha256(CONTENT).hexdigest())
        monkeypatch.setitem(sources.SOURCES, "kanhope", sources.Source("Some People", "CC BY 4.0", {"b.csv": file}))
        monkeypatch.setattr(sources, "HOST", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("HOPESPEECH_DATA", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_fetch_shows_credit_and_downloads_once(run, server, tmp_path):
    for server.mode in ("whole", "gone"):
        result = run("corpora", "fetch", "kanhope")
        assert (result.code, (tmp_path / "kanhope" / "b.csv").read_bytes()) == (0, CONTENT)
        assert "Some People. Licence: CC BY 4.0" in result.err
    listed = {line.split()[0]: "yes" in line.split() for line in run("corpora", "list").out.splitlines()}
    assert (listed["kanhope"], listed["hopeedi-en"]) == (True, False)


@pytest.mark.parametrize(("mode", "cause"), [("cut", "could not download"), ("changed", "hash"), ("gone", "HTTP 404")])
def test_failed_fetch_leaves_no_file(run, server, tmp_path, mode, cause):
    server.mode = mode
    result = run("corpora", "fetch", "kanhope")
    assert (result.code, list((tmp_path / "kanhope").iterdir())) == (1, [])
    assert cause in result.err


def test_missing_corpus_says_how_to_get_it(run, monkeypatch, tmp_path):
    monkeypatch.setenv("HOPESPEECH_DATA", str(tmp_path))
    assert "hopespeech corpora fetch hopeedi" in run("evaluate", "hopeedi-ta").err
