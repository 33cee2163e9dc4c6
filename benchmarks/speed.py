"""Time hopespeech and the scikit-learn pipeline on the same distinct comments, and give their accuracy."""

import csv
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from common import HERE, real_comments, record, seconds, tfidf_pipeline
from sklearn.metrics import average_precision_score

import hopespeech
from hopespeech.corpora import labels

LABELS = HERE.parent / "labels"


def command(*arguments):
    subprocess.run([sys.executable, "-m", "hopespeech", *map(str, arguments)], check=True, capture_output=True)


def through_the_command(texts, folder):
    for name, rows in {"all": texts, "ten": texts[:10]}.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "text"), *enumerate(rows)])
    return {
        "csv_to_csv_per_second": round(
            len(texts) / seconds(command, "score", folder / "all.csv", "-o", folder / "o.csv")
        ),
        "report_seconds": round(seconds(command, "report", folder / "all.csv", "-o", folder / "report.html"), 1),
        "report_megabytes": round((folder / "report.html").stat().st_size / 1e6, 1),
        "ten_comments_seconds": round(
            statistics.median(seconds(command, "score", folder / "ten.csv") for _ in range(5)), 2
        ),
        "help_seconds": round(statistics.median(seconds(command, "--help") for _ in range(5)), 2),
    }


def main():
    written = [example for example in labels.written_examples(LABELS / "written") if example.language != "other"]
    taught, dev = labels.real_comments(LABELS, "train") + written, labels.real_comments(LABELS, "dev")
    peer = tfidf_pipeline().fit([example.text for example in taught], [example.hope for example in taught])
    detector, texts = hopespeech.load(), real_comments(100_000)
    hopeful = list({example.text for example in written if example.hope})
    truth, dev_texts = [example.hope for example in dev], [example.text for example in dev]
    systems = {
        "hopespeech": (detector.predict, [prediction.score or 0 for prediction in detector.predict(dev_texts)]),
        "scikit-learn": (peer.predict_proba, peer.predict_proba(dev_texts)[:, 1]),
    }
    figures = {
        name: {
            "comments_per_second": round(len(texts) / seconds(predict, texts)),
            "all_hope_per_second": round(len(hopeful) / seconds(predict, hopeful)),
            "one_comment_ms": round(1000 * statistics.median(seconds(predict, [text]) for text in texts[:300]), 2),
            "dev_average_precision": round(average_precision_score(truth, scores), 3),
        }
        for name, (predict, scores) in systems.items()
    }
    with tempfile.TemporaryDirectory() as folder:
        record("speed", figures | {"command": through_the_command(texts, Path(folder))})


if __name__ == "__main__":
    main()
