import gzip
import http.client
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from conftest import EXPORTS, serving
from playwright.sync_api import expect

from hopespeech.service.guard import MOST_REQUESTS

JSON = {"Content-Type": "application/json"}
FILE = {"Content-Type": "application/octet-stream"}
KIND = "Stay strong, you will get through this"


def connect(service):
    return http.client.HTTPConnection(service.url.removeprefix("http://"), timeout=60)


def ask(service, path, body=None, headers=JSON):
    with closing(connect(service)) as connection:
        content = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, content, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def begin(service, path, headers):
    """Send a request's headers and none of its body."""
    connection = connect(service)
    connection.putrequest("POST", path)
    for name, value in headers.items():
        connection.putheader(name, value)
    connection.endheaders()
    return connection


def test_score_gives_the_librarys_answers(service, detector):
    texts = [KIND, "which phone", "", None, "half \ud83d", "x" * 100_001]
    status, answer = ask(service, "/v1/score", {"texts": texts})
    expected = {"model": detector.version, "results": [prediction._asdict() for prediction in detector.predict(texts)]}
    assert (status, json.loads(answer)) == (200, expected)
    assert json.loads(ask(service, "/health")[1]) == {"status": "ok", "model": detector.version}
    assert 'hopespeech_comments_total{label="too_long"}' in ask(service, "/metrics")[1]


def test_clients_at_once_get_their_own_answers(service, detector):
    batches = [[f"{KIND} {client}", "which phone"] * (client + 1) for client in range(32)]
    with ThreadPoolExecutor(32) as pool:
        answers = pool.map(lambda texts: json.loads(ask(service, "/v1/score", {"texts": texts})[1]), batches)
    for texts, answer in zip(batches, answers, strict=True):
        assert [result["score"] for result in answer["results"]] == pytest.approx(detector.scores(texts), abs=1e-4)


@pytest.mark.parametrize(
    ("body", "headers", "status", "cause"),
    [
        ("{", JSON, 400, "not JSON"),
        (b"\xff\xfe\xfd", JSON, 400, "UTF-8"),
        ("[" * 100_000, JSON, 400, "nested"),
        ("[]", JSON, 422, "must be an object"),
        ({"text": "secret"}, JSON, 422, "text"),
        ({"texts": "secret"}, JSON, 422, "texts: Input should be a valid list"),
        ({"texts": ["secret", 5]}, JSON, 422, "texts.1"),
        ({"texts": ["a"] * 1001}, JSON, 413, "1,000 texts"),
        ({"texts": []}, {"Content-Type": "text/plain"}, 415, "application/json"),
        ({"texts": []}, JSON | {"Host": "example.com"}, 400, "Host"),
        ({"texts": []}, JSON | {"Host": "localhost.example.com:8000"}, 400, "Host"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusal_names_the_cause(service, body, headers, status, cause):
    found, answer = ask(service, "/v1/score", body, headers)
    assert (found, cause in json.loads(answer)["detail"], "secret" in answer) == (status, True, False)


@pytest.mark.parametrize(("path", "kind", "size"), [("/v1/score", JSON, 10**7), ("/v1/report", FILE, 10**8)])
def test_large_body_is_refused_unread(service, path, kind, size):
    with closing(begin(service, path, kind | {"Content-Length": size + 1})) as connection:
        assert connection.getresponse().status == 413


def test_chunked_body_is_refused_at_the_limit(service):
    with closing(begin(service, "/v1/score", JSON | {"Transfer-Encoding": "chunked"})) as connection:
        connection.send(b"%x\r\n%s\r\n" % (10**7 + 1, b" " * (10**7 + 1)))
        assert connection.getresponse().status == 413


def test_upload_is_measured_after_decompression(service):
    packed = gzip.compress(b"hello\n" + b"a" * 101_000_000, 1)
    assert ask(service, "/v1/report?name=a.txt.gz", packed, FILE)[0] == 413


def test_overload_is_refused_and_passes(service):
    with ExitStack() as stack:
        for _ in range(MOST_REQUESTS):
            stack.enter_context(closing(begin(service, "/v1/score", JSON | {"Content-Length": 9})))
        assert ask(service, "/health")[0] == 200
        assert 503 in (ask(service, "/v1/score", {"texts": []})[0] for _ in range(100))
    assert 200 in (ask(service, "/v1/score", {"texts": []})[0] for _ in range(100))


def test_other_addresses_need_a_key(run, monkeypatch):
    monkeypatch.delenv("HOPESPEECH_API_KEY", raising=False)
    result = run("serve", "--host", "0.0.0.0")
    assert (result.code, "HOPESPEECH_API_KEY" in result.err) == (2, True)


def test_key(page):
    with serving(HOPESPEECH_API_KEY="sesame") as service:
        assert [ask(service, path)[0] for path in ("/health", "/metrics")] == [200, 401]
        assert ask(service, "/v1/score", {"texts": []}, JSON | {"Authorization": "Bearer sésame"})[0] == 401
        page.goto(service.url)
        page.fill("#key", "sesame")
        page.fill("#text", KIND)
        expect(page.locator("#result b")).to_have_text("Hope")


def test_stopping_finishes_requests_under_way_and_nothing_is_logged():
    with serving() as service:
        ask(service, "/secret?secret")
        ask(service, "/v1/report?name=secret.json", "secret", FILE)
        assert "secret" not in ask(service, "/metrics")[1]
        body = json.dumps({"texts": ["secret"]}).encode()
        with closing(begin(service, "/v1/score", JSON | {"Content-Length": len(body)})) as connection:
            assert any("requests_running 2.0" in ask(service, "/metrics")[1] for _ in range(100))
            service.terminate()
            with pytest.raises(subprocess.TimeoutExpired):
                service.wait(0.5)
            connection.send(body)
            assert connection.getresponse().status == 200
        assert service.stdout.read() == ""


def test_page_scores_what_is_typed(service, page):
    page.goto(service.url)
    page.fill("#text", f"</script><b>{KIND}</b> \u202e<img src=x onerror=alert(1)>")
    expect(page.locator("#result .text")).to_have_text(f"</script><b>{KIND}</b> <img src=x onerror=alert(1)>")
    page.fill("#text", KIND)
    expect(page.locator("#result b")).to_have_text("Hope")
    expect(page.locator("#result mark").first).to_be_visible()
    assert all(url.startswith(service.url) for url in page.requests)


def test_page_turns_a_dropped_export_into_the_report(service, page):
    page.goto(service.url)
    page.set_input_files("#file", EXPORTS / "ytdlp_playlist.info.json")
    expect(page.locator("#report .error")).to_contain_text("playlist")
    dropped = page.evaluate_handle(
        "(text) => { const data = new DataTransfer(); data.items.add(new File([text], 'a.json')); return data; }",
        (EXPORTS / "ycd_lines.json").read_text("utf-8"),
    )
    page.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Open the report").click()
    expect(popup.value.locator("#summary")).to_contain_text("among 11")


def test_schemathesis(service, tmp_path):
    # Any bytes fit the upload's schema, but few are a file of comments.
    (tmp_path / "schemathesis.toml").write_text(
        '[[operations]]\ninclude-path = "/v1/report"\nchecks.positive_data_acceptance.enabled = false\n'
        "checks.negative_data_rejection.enabled = false\n"
        '[checks.negative_data_rejection]\nexpected-statuses = ["4xx"]\n'
    )
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{service.url}/openapi.json"]
    result = subprocess.run(
        [*command, "--seed", "1", "--max-examples", "25"], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout
