"""What the benchmarks share."""

import json
import os
import platform
import random
import time
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union

import hopespeech
from hopespeech.corpora.loaders import CORPORA, load_split
from hopespeech.text.normalise import normalise

HERE = Path(__file__).parent


def real_comments(count):
    """Give corpus comments of all five languages, in a fixed random order, no two the same once normalised."""
    texts = [e.text for name, corpus in CORPORA.items() for split in corpus.splits for e in load_split(name, split)]
    return random.Random(0).sample(list({normalise(text): text for text in texts}.values()), count)


def tfidf_pipeline():
    """Give the scikit-learn peer: character 1- to 5-grams and word 1- and 2-grams under logistic regression."""
    shared = {"sublinear_tf": True, "min_df": 2}
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 5), **shared)
    words = TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), **shared)
    return make_pipeline(make_union(characters, words), LogisticRegression(C=4, class_weight="balanced", max_iter=200))


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def record(name, figures):
    """Write `NAME.json` beside this file, with the model and the machine."""
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    content = json.dumps({"model": hopespeech.load().version, "machine": machine, **figures}, indent=2)
    (HERE / f"{name}.json").write_text(content + "\n")
    print(content)
