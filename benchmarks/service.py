"""Start the service on loopback and measure its latency, its throughput, and its answers under 64 clients."""

import http.client
import json
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from common import real_comments, record, seconds

import hopespeech

CLIENTS, LOAD_SECONDS = 64, 60


def score(connection, texts):
    connection.request("POST", "/v1/score", json.dumps({"texts": texts}), {"Content-Type": "application/json"})
    response = connection.getresponse()
    return response.status, json.load(response)


def client(address, seed, texts, expected):
    connection, chance, tally = http.client.HTTPConnection(address), random.Random(seed), Counter()
    deadline = time.monotonic() + LOAD_SECONDS
    while time.monotonic() < deadline:
        rows = chance.sample(range(len(texts)), chance.randint(1, 20))
        status, answer = score(connection, [texts[row] for row in rows])
        scores = np.array([result["score"] for result in answer.get("results", [])], float)
        right = len(scores) == len(rows) and np.allclose(scores, expected[rows], atol=1e-4, equal_nan=True)
        tally.update(requests=1, refused=int(status != 200), wrong=int(status == 200 and not right))
    return tally


def measure(address):
    detector, texts = hopespeech.load(), real_comments(50_000)
    expected, connection = detector.scores(texts), http.client.HTTPConnection(address)
    single = statistics.median(seconds(score, connection, [text]) for text in texts[:1000])
    served = sum(seconds(score, connection, texts[start : start + 1000]) for start in range(0, len(texts), 1000))
    library = seconds(detector.predict, texts)
    with ThreadPoolExecutor(CLIENTS) as pool:
        load = sum(pool.map(lambda seed: client(address, seed, texts, expected), range(CLIENTS)), Counter())
    return {
        "one_comment_ms": round(1000 * single, 2),
        "batches_per_second": round(len(texts) / served),
        "library_per_second": round(len(texts) / library),
        "load": {"clients": CLIENTS, "seconds": LOAD_SECONDS} | {k: load[k] for k in ("requests", "refused", "wrong")},
    }


if __name__ == "__main__":
    command = [sys.executable, "-m", "hopespeech", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            record("service", measure(server.stderr.readline().split("//")[1].strip()))
        finally:
            server.terminate()
