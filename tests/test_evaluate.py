import json

import numpy as np
import pytest
from sklearn import metrics as reference

from hopespeech.evaluation import metrics

ROWS = ["you will get there", "stay strong, we are with you", "which phone is this", "first"]


@pytest.mark.parametrize("seed", range(5))
def test_metrics_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    truth, called = random.integers(3, size=60), random.integers(2, size=60)
    weights, scores = random.random(60), random.random(60).round(1)
    matrix = metrics.confusion(truth, called, 4, weights)
    for name, value in metrics.mean_f1(matrix).items():
        assert value == pytest.approx(reference.f1_score(truth, called, average=name[:-3], sample_weight=weights))
    expected = reference.precision_recall_fscore_support(truth, called, sample_weight=weights, zero_division=0)
    np.testing.assert_allclose([values[:3] for values in metrics.class_figures(matrix).values()], expected[:3])
    assert metrics.average_precision(truth == 1, scores)(weights) == pytest.approx(
        reference.average_precision_score(truth == 1, scores, sample_weight=weights)
    )


def test_interval_of_a_share_matches_the_normal_approximation():
    hits = np.arange(400) < 200
    figure = metrics.bootstrap(lambda weights: {"share": weights @ hits / weights.sum()}, np.ones(400))["share"]
    assert figure["interval"] == pytest.approx([0.451, 0.549], abs=0.006)


def test_calibration_error_ignores_low_scores():
    scores, hope = np.array([0.05, 0.25, 0.25, 0.95]), np.array([True, True, False, True])
    assert metrics.calibration_error(hope, scores, np.ones(4)) == pytest.approx((0.5 + 0.05) / 3)


def labelled(saved, labels, header="text;Label"):
    return saved("a.csv", "\n".join([header, *(f"{text};{label}" for text, label in zip(ROWS, labels, strict=True))]))


@pytest.mark.parametrize(
    ("yes", "no"),
    [("Hope_speech", "Non_hope_speech"), ("Hope", "Not-Hope"), ("1", "0.0"), ("TRUE", "false"), ("yes", "not-Tamil")],
)
def test_label_spellings(run, saved, yes, no):
    summary = json.loads(run("evaluate", labelled(saved, [yes, yes, no, yes]), "--json").out)
    assert summary["confusion"]["rows_are_truth"] == [[1, 0], [1, 2]]
    assert summary["classes"]["hope"]["recall"]["value"] == pytest.approx(2 / 3, abs=1e-4)
    assert summary["always_not_hope"] == {"weighted_f1": 0.1, "macro_f1": 0.2}


def test_unknown_and_blank_labels(run, saved):
    assert "'maybe'" in run("evaluate", labelled(saved, [1, "maybe", 0, 0])).err
    assert "'-1'" in run("evaluate", labelled(saved, [1, -1, 0, 0])).err
    result = run("evaluate", labelled(saved, [1, "", 0, 0]))
    assert "1 rows without a label" in result.err
    assert "3 rows" in result.out


def test_own_answers_are_not_taken_for_labels(run, saved, tmp_path):
    run("score", saved("a.txt", "\n".join(ROWS)), "-o", tmp_path / "scored.csv")
    assert "--label-column" in run("evaluate", tmp_path / "scored.csv").err


def test_repeats_of_a_training_file(run, saved):
    train = saved("train.csv", "text,label\nFIRST!,0\n")
    summary = json.loads(run("evaluate", labelled(saved, [1, 1, 0, 1]), "--train", train, "--json").out)
    assert (summary["without_repeats"]["rows"], summary["without_repeats"]["macro_f1"]["value"]) == (3, 1)


@pytest.mark.usefixtures("corpora")
def test_corpus(run):
    arguments = ["evaluate", "hopeedi-ml", "--scheme", "hopeedi-ml", "--split", "dev"]
    summary = json.loads(run(*arguments, "--json").out)
    assert summary["confusion"]["labels"] == ["not_hope", "hope", "not_in_language"]
    assert 0.85 * 1070 < summary["without_repeats"]["rows"] < summary["rows"] == 1070
    low, high = summary["weighted_f1"]["interval"]
    assert low < summary["weighted_f1"]["value"] < high
    assert metrics.spelled(summary["weighted_f1"]) in run(*arguments).out


@pytest.mark.parametrize("arguments", [["hopeedi"], ["goemotions"], ["ltedi2023-hindi", "--split", "test"]])
def test_wrong_corpus_or_split(run, arguments):
    assert run("evaluate", *arguments).code == 2
