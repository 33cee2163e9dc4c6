import random
import string
from dataclasses import replace

import numpy as np
import pytest
import tiny
import torch
from conftest import LABELS
from rapidfuzz import fuzz, process

import hopespeech
from hopespeech.corpora import labels
from hopespeech.corpora.loaders import load_split
from hopespeech.corpora.overlap import split_keys
from hopespeech.model.heads import SCHEMES
from hopespeech.model.linear import feature_matrix, fit_head, quantised
from hopespeech.text.normalise import matching_key, normalise
from hopespeech.training.build import Build, build
from hopespeech.training.data import all_rows, targets
from hopespeech.training.loop import Schedule, fit
from hopespeech.training.romanise import romanise

WRITTEN = labels.written_examples(LABELS / "written")
KINDS = labels.HOPE_KINDS + labels.PLAIN_KINDS + labels.ABUSE_KINDS


@pytest.fixture(scope="module")
def rows(corpora):
    return all_rows(LABELS)


def test_interrupted_training_resumes_to_the_same_weights(tmp_path):
    features = torch.linspace(0, 1, 40)[:, None]

    def trained(checkpoint, stop_at=None):
        torch.manual_seed(0)
        network = torch.nn.Sequential(torch.nn.Linear(1, 8), torch.nn.Dropout(0.5), torch.nn.Linear(8, 1))
        steps = []

        def loss(batch):
            if len(steps) == stop_at:
                raise KeyboardInterrupt
            steps.append(batch)
            return (network(features[batch]) - features[batch]).square().mean()

        fit(network, loss, [1] * 40, Schedule(epochs=2, rate=0.1, batch_size=8, checkpoint_seconds=0), checkpoint)
        return network[0].weight.tolist(), len(steps)

    whole, _ = trained(tmp_path / "whole.pt")
    with pytest.raises(KeyboardInterrupt):
        trained(tmp_path / "cut.pt", stop_at=6)
    assert trained(tmp_path / "cut.pt") == (whole, 4)


def test_ngram_model_computes_what_was_fitted():
    texts = [normalise(example.text) for example in WRITTEN[:300]] + ["a", "💪"]
    features = feature_matrix(texts)
    weights = fit_head(features, np.eye(2, dtype=np.float32)[np.arange(302) % 2], penalty=0.1, steps=10)
    model = quantised([weights])
    np.testing.assert_allclose(model.logits(texts), features @ weights[:-1] + weights[-1], atol=0.03)
    np.testing.assert_array_equal(model.logits(texts)[-2], model.logits(["a"])[0])


@pytest.mark.parametrize(
    ("native", "typed"),
    [("நம்பிக்கை", "nambikkai"), ("കൂടെ", "koode"), ("ಧೈರ್ಯ", "dhairya"), ("हिम्मत रखना", "himmat rakhna")],
)
def test_romanising_gives_the_usual_spelling_among_others(native, typed):
    spellings = {romanise(native, random.Random(seed)) for seed in range(50)}
    assert typed in spellings
    assert all(spelling.isascii() for spelling in spellings)


@pytest.mark.parametrize("folder", ["written", "suite/dev", "suite/test"])
def test_written_examples_cover_every_kind_in_every_language_and_script(folder):
    examples = [example for example in labels.written_examples(LABELS / folder) if example.language != "other"]
    cells = {(example.language, example.script, example.kind) for example in examples}
    scripts = [
        ("en", "latin"),
        *((code, script) for code in ("ta", "ml", "kn", "hi") for script in ("latin", "native")),
    ]
    assert {(*script, kind) for script in scripts for kind in KINDS} <= cells
    assert {example.kind for example in examples} == set(KINDS)
    assert len(examples) >= (6000 if folder == "written" else 600)


def test_no_training_example_is_a_near_duplicate_of_the_suite():
    suite = [example for part in labels.PARTS for example in labels.written_examples(LABELS / "suite" / part)]
    texts = [[normalise(example.text) for example in examples] for examples in (suite, WRITTEN)]
    assert process.cdist(*texts, scorer=fuzz.ratio, score_cutoff=75, dtype=np.uint8).max() == 0


def test_no_evaluation_text_is_trained_on(rows):
    trained = {row.text for row in rows}
    assert trained.isdisjoint(map(normalise, labels.evaluation_texts(LABELS)))
    kannada_extra = {matching_key(row.text) for row in rows if row.source == "offensive-kn"}
    assert kannada_extra.isdisjoint(split_keys("dev", "test", corpora=["kanhope"]))
    for scheme in SCHEMES:
        unseen = {normalise(e.text) for e in load_split(scheme, "test")} - {
            normalise(e.text) for e in load_split(scheme, "train")
        }
        assert trained.isdisjoint(unseen)


def test_real_labels_are_enough(rows):
    assert sum(row.count("default") > 0 and row.source != "written" for row in rows) >= 15_000
    assert targets(rows)[:, :3].sum(1).max() == pytest.approx(1)


def test_build_on_a_tiny_teacher(rows, tmp_path):
    letters = [f"{prefix}{letter}" for prefix in ("", "##") for letter in string.ascii_lowercase]
    encoder = tiny.save_checkpoint("bert", tmp_path / "encoder", [*tiny.SPECIAL, *letters], hidden_size=128)
    sample = [row for row in rows if len(row.text) < 40][::150]
    plan = Build(labels=LABELS, work=tmp_path / "work", output=tmp_path / "model", encoder=encoder, passes=1)
    build(sample, plan)
    build(sample, replace(plan, output=tmp_path / "resumed"))
    detector = hopespeech.load(plan.output)
    assert detector.version == hopespeech.load(tmp_path / "resumed").version
    assert [prediction.language for prediction in detector.predict(["this is the one", "வணக்கம்"])] == ["en", "ta"]
