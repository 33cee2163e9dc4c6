import csv
import random

import numpy as np
import pytest
from conftest import LABELS

import hopespeech
from hopespeech.corpora.labels import real_comments, written_examples
from hopespeech.corpora.loaders import load_split
from hopespeech.evaluation.behaviour import suite_figures
from hopespeech.model.adapting import Adaptation

SUITE = written_examples(LABELS / "suite" / "dev")
WRITTEN = [example for example in written_examples(LABELS / "written") if example.language == "en"]


@pytest.fixture
def adapt(run, tmp_path):
    def adapt(rows):
        with (tmp_path / "labels.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("text", "label"), *rows])
        return run("adapt", tmp_path / "labels.csv", "-o", tmp_path / "model")

    return adapt


def of_kind(kind, label):
    return [(example.text, label) for example in WRITTEN if example.kind == kind]


def test_learns_a_users_own_idea_of_hope(adapt, run, detector, tmp_path):
    praise, questions = of_kind("praise", 1), of_kind("question", 0)
    result = adapt(praise[:150] + questions[:150])
    before, after = map(float, next(line for line in result.out.splitlines() if "F1" in line).split()[-2:])
    assert (after > before + 0.3, "No gain" in result.out) == (True, False)
    unseen = [text for text, _ in praise[150:]]
    assert hopespeech.load(tmp_path / "model").scores(unseen).mean() > detector.scores(unseen).mean() + 0.3
    assert "-adapted-" in run("score", "--model", tmp_path / "model", stdin=b"hi").err
    schemes = [hopespeech.load(folder, scheme="kanhope").predict(unseen) for folder in (tmp_path / "model", None)]
    assert schemes[0] == schemes[1]


def test_says_when_labels_are_too_few(adapt):
    assert "Too few labels" in adapt(of_kind("comfort", 1)[:5] + of_kind("chat", 0)[:30]).out


def test_says_when_there_is_no_gain(adapt):
    assert "No gain" in adapt(of_kind("blessing", 1)[:30] + of_kind("question", 0)[:30]).out


def test_no_usable_label(adapt, tmp_path):
    assert (adapt([("https://example.com", 1)]).code, (tmp_path / "model").exists()) == (1, False)


def test_saved_model_gives_the_fitted_scores(tmp_path):
    adaptation = Adaptation(*zip(*of_kind("praise", True)[:40], *of_kind("blessing", False)[:40], strict=True))
    adaptation.save(tmp_path)
    fitted = adaptation.scores_after(np.ones(len(adaptation.texts), bool))
    np.testing.assert_allclose(hopespeech.load(tmp_path).scores(adaptation.texts), fitted, atol=0.01)


@pytest.mark.usefixtures("corpora")
@pytest.mark.parametrize("kind", ["false alarms", "misses", "another definition"])
def test_fifty_corrections_leave_the_suite_alone(detector, tmp_path, kind):
    if kind == "another definition":
        rows = [(example.text, example.label == "hope") for example in load_split("ltedi2023-hindi", "train")]
    else:
        rows = [(e.text, e.hope) for e in real_comments(LABELS, "dev") if e.hope == (kind == "misses")]
    gaps = np.nan_to_num(np.abs(detector.scores([text for text, _ in rows]) - [hope for _, hope in rows]))
    wrong = [rows[row] for row in np.argsort(-gaps)[: max(50, (gaps > 0.5).sum())]]
    Adaptation(*zip(*random.Random(0).sample(wrong, 50), strict=True)).save(tmp_path)
    before, after = (
        suite_figures(model, SUITE)["accuracy"]["value"] for model in (detector, hopespeech.load(tmp_path))
    )
    assert after >= before - 0.02
