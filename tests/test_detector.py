import json
import math
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from conftest import LABELS
from hypothesis import given
from hypothesis import strategies as st

import hopespeech
from hopespeech import Prediction
from hopespeech.corpora.labels import written_examples
from hopespeech.model.folder import BUNDLED

SUITE = [example.text for example in written_examples(LABELS / "suite" / "dev")]


@pytest.mark.parametrize("text", ["", " \n", None, math.nan, "https://example.com/a", "@ann", "?!... ---"])
def test_nothing_to_read(detector, text):
    assert detector.predict([text]) == [Prediction(None, "no_text", None)]
    assert np.isnan(detector.scores([text])).all()


@pytest.mark.parametrize("text", ["NA", "null", "None", "nan", 100, "❤️🏳️‍🌈👏"])
def test_odd_comments_are_scored(detector, text):
    assert detector.predict([text])[0].label == "not_hope"


def test_emoji_have_no_language_and_no_pile_of_them_ranks_first(detector):
    piles = detector.predict([emoji * 5000 for emoji in "🙏💪❤🌈✨🫂"])
    assert {prediction.language for prediction in piles} == {None}
    assert max(prediction.score for prediction in piles) < detector.scores(["Stay strong, we are with you"])[0] - 0.3


def test_limit_of_length(detector):
    within, past = detector.predict(["ab " * 33_333 + "c", "ab " * 33_333 + "cd"])
    assert within.score is not None
    assert past == Prediction(None, "too_long", None)


def test_any_iterable_but_not_one_string(detector):
    assert detector.predict([]) == []
    assert detector.predict(iter(SUITE[:3])) == detector.predict(np.array(SUITE[:3]))
    with pytest.raises(TypeError, match="list of texts"):
        detector.predict("one text")


@given(st.lists(st.text(st.characters()), max_size=5))
def test_any_text_gets_an_answer(detector, texts):
    for score, label, _ in detector.predict(texts):
        assert label in ("no_text", "unsupported") if score is None else (label == "hope") == (0.5 <= score <= 1)


@pytest.mark.parametrize("scheme", [None, "hopeedi-ta"])
def test_score_is_the_same_in_any_batch(scheme):
    detector = hopespeech.load(scheme=scheme)
    together = detector.scores([*SUITE, "a long comment " * 500])[: len(SUITE) : 5]
    np.testing.assert_allclose([detector.scores([text])[0] for text in SUITE[::5]], together, atol=1e-4, rtol=0)


def test_threads_and_other_processes_agree(detector):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(detector.predict, [SUITE] * 4))
    assert answers == [pickle.loads(pickle.dumps(detector)).predict(SUITE)] * 4


def test_hopeedi_schemes_never_answer_unsupported():
    foreign = ["Je ne comprends pas pourquoi cette vidéo est si longue", "你好，今天的天气很好"]
    assert {p.label for p in hopespeech.load().predict(foreign)} == {"unsupported"}
    assert all(p.score is not None for p in hopespeech.load(scheme="hopeedi-ml").predict(foreign))
    assert hopespeech.load(scheme="hopeedi-ml").predict(["This is a very good explanation of the subject"])[0][1:] == (
        "not_in_language",
        "en",
    )


def test_unknown_scheme_is_named():
    with pytest.raises(hopespeech.HopeSpeechError, match="choose from hopeedi-en"):
        hopespeech.load(scheme="tamil")


def _newer(folder):
    manifest = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps(manifest | {"format": 2}))


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (_newer, "newer"),
        (lambda folder: (folder / "network.onnx").write_bytes(b"half"), "network.onnx is damaged"),
        (lambda folder: (folder / "ngrams.npz").unlink(), "ngrams.npz"),
        (lambda folder: (folder / "model.json").write_text("{"), "model.json is damaged"),
        (lambda folder: (folder / "model.json").unlink(), "not a model folder"),
    ],
)
def test_bad_model_folder_is_named(run, tmp_path, harm, cause):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    assert run("score", "--model", folder, stdin=b"hi").code == 0
    harm(folder)
    result = run("score", "--model", folder, stdin=b"hi")
    assert (result.code, result.err.count("\n")) == (1, 1)
    assert cause in result.err
