"""What 100, 500 and 2,000 labels of `ltedi2023-hindi` buy, beside TF-IDF trained on the same labels."""

import csv
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from common import record, seconds, tfidf_pipeline

import hopespeech
from hopespeech.corpora.loaders import load_split
from hopespeech.evaluation.adaptation import hope_figures
from hopespeech.model.adapting import Adaptation
from hopespeech.text.normalise import matching_key

DRAWS, HELD_OUT = 5, 480


def command_seconds(examples, folder):
    with (folder / "labels.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *((example.text, example.label) for example in examples)])
    arguments = [sys.executable, "-m", "hopespeech", "adapt", folder / "labels.csv", "-o", folder / "timed"]
    return round(seconds(lambda: subprocess.run(arguments, check=True, capture_output=True)), 1)


def main(folder):
    examples = list({matching_key(e.text): e for e in load_split("ltedi2023-hindi", "train")}.values())
    runs = {}
    for seed in range(DRAWS):
        random.Random(seed).shuffle(examples)
        texts, hope = [e.text for e in examples], np.array([e.label == "hope" for e in examples])
        scores = {"bundled": hopespeech.load().scores(texts[-HELD_OUT:])}
        for count in (100, 500, 2000):
            Adaptation(texts[:count], hope[:count]).save(folder / "model")
            scores[f"adapted, {count}"] = hopespeech.load(folder / "model").scores(texts[-HELD_OUT:])
            peer = tfidf_pipeline().fit(texts[:count], hope[:count])
            scores[f"tfidf, {count}"] = peer.predict_proba(texts[-HELD_OUT:])[:, 1]
        for name, found in scores.items():
            runs.setdefault(name, []).append(hope_figures(hope[-HELD_OUT:], np.nan_to_num(found)))
    summary = {
        name: {
            metric: {
                statistic.__name__: round(statistic([run[metric] for run in draws]), 3)
                for statistic in (np.mean, np.std)
            }
            for metric in ("f1", "average_precision")
        }
        for name, draws in runs.items()
    }
    record("adapt", summary | {"seconds_for_1000_labels": command_seconds(examples[:1000], folder)})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
