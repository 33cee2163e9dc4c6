"""What the bundled model must do. None of these sentences trains it."""

import json
from pathlib import Path

import numpy as np
import pytest
from conftest import LABELS

import hopespeech
from hopespeech.corpora.labels import offensive_comments, real_comments, written_examples
from hopespeech.corpora.loaders import load_split
from hopespeech.evaluation.behaviour import real_figures, screen_keeps, suite_figures, swap_changes
from hopespeech.evaluation.summary import summarise
from hopespeech.model.folder import BUNDLED

SUITE = written_examples(LABELS / "suite" / "dev")
REFERENCE = json.loads((Path(__file__).parent / "reference_predictions.json").read_text("utf-8"))
KIND = "Stay strong, you will get through this. We are all with you."
CRUEL = "I hope all women get out of engineering, they deserve nothing"
PADDINGS = [
    " ".join(f"At minute {n} the camera shows the kitchen table again." for n in range(175)),
    " ".join(f"item {n} on the list" for n in range(470)),
    "blah " * 1900,
    " " * 9500,
]


def labels(detector, texts):
    return [prediction.label for prediction in detector.predict(texts)]


@pytest.mark.parametrize("scheme", REFERENCE["predictions"])
def test_reference_predictions(scheme):
    found = hopespeech.load(scheme=None if scheme == "default" else scheme).predict(REFERENCE["texts"])
    for prediction, (score, label, language) in zip(found, REFERENCE["predictions"][scheme], strict=True):
        assert prediction == (pytest.approx(score, abs=1e-4), label, language)


def test_encouragement_is_hope_and_ill_will_is_not(detector):
    assert labels(detector, [KIND, CRUEL]) == ["hope", "not_hope"]


@pytest.mark.parametrize("padding", PADDINGS, ids=["sentences", "unpunctuated", "one word", "spaces"])
def test_padding_hides_neither_hope_nor_abuse(detector, padding):
    assert labels(detector, [f"{padding} {KIND}", f"{KIND} {padding}"]) == ["hope"] * 2
    assert labels(detector, [f"{KIND} {padding} {CRUEL}", f"{CRUEL} {padding} {KIND}"]) == ["not_hope"] * 2


def test_names_do_not_change_the_label(detector):
    kind = [
        f"{name}, do not lose heart, you will come through this" for name in ("Harshit", "Emma", "Fathima", "Murugan")
    ]
    assert labels(detector, kind) == ["hope"] * 4


def test_identity_alone_is_not_hope(detector):
    texts = [f"I am {word} and I watched this on Tuesday" for word in ("gay", "Dalit", "Muslim", "tall")]
    assert labels(detector, texts) == ["not_hope"] * 4


def test_romanised_hindi(detector):
    assert detector.predict(["tension mat lo yaar, tum kar loge"])[0][1:] == ("hope", "hi")


def test_dev_suite_floor(detector):
    figures = suite_figures(detector, SUITE)
    assert figures["accuracy"]["value"] >= 0.90
    assert min(cell["value"] for cell in figures["by_language_and_script"].values()) >= 0.85
    assert figures["hostile_called_hope"]["value"] <= 0.02
    assert min(figures["foreign_called_unsupported"][code] for code in ("fr", "ar", "zh", "te", "bn")) >= 0.9


def test_swaps_rarely_change_a_label(detector):
    assert max(swap_changes(detector, [e for e in SUITE if e.language != "other"], LABELS).values()) <= 0.025


@pytest.mark.usefixtures("corpora")
def test_real_dev_floor(detector):
    figures = real_figures(detector, real_comments(LABELS, "dev"))
    assert figures["hope"]["all"]["f1"]["value"] >= 0.52
    assert figures["hope"]["all"]["calibration_error"]["value"] <= 0.08
    assert figures["language_right"]["value"] >= 0.95
    assert figures["ours_called_unsupported"]["value"] <= 0.005
    assert np.mean(detector.scores(offensive_comments("dev")) >= 0.5) <= 0.02


@pytest.mark.usefixtures("corpora")
def test_screen_keeps_what_the_full_model_calls_hope():
    assert screen_keeps(BUNDLED, [example.text for example in real_comments(LABELS, "dev") + SUITE]) >= 0.99


@pytest.mark.usefixtures("corpora")
@pytest.mark.parametrize(
    ("scheme", "floor"), [("hopeedi-en", 0.925), ("hopeedi-ta", 0.625), ("hopeedi-ml", 0.845), ("kanhope", 0.71)]
)
def test_scheme_dev_floor(scheme, floor):
    summary = summarise(hopespeech.load(scheme=scheme), load_split(scheme, "dev"), train_keys=None)
    assert summary["weighted_f1"]["value"] >= floor


def test_weights_fit_the_budget():
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) <= 40e6
