import csv
import json
import sys
from dataclasses import replace

import numpy as np
import pytest
import tiny
from conftest import ROOT

import hopespeech
from hopespeech.papers import translation
from hopespeech.papers.compare import folds
from hopespeech.papers.recipe import find_recipe, recipes
from hopespeech.papers.results import markdown, read_results
from hopespeech.papers.train import train, truth_and_calls
from hopespeech.text.normalise import matching_key

TRAIN, TEST = tiny.task(180, seed=0), tiny.task(45, seed=1)
TEXTS, LABELS, TRANSLATIONS = zip(*TEST, strict=True)


def shrunk(name, checkpoints):
    recipe = recipes()[name]
    encoders = {
        setting: checkpoints[tiny.architecture(getattr(recipe, setting))]
        for setting in ("encoder", "english_encoder")
        if getattr(recipe, setting)
    }
    sizes = {"dimension": 32, "max_tokens": 8, "vocabulary": 200, "batch_size": 16, "dropout": 0.1}
    return replace(recipe, **encoders, **sizes, epochs=12, pretraining_epochs=30, rate=0.005, options={})


@pytest.fixture
def labelled(tmp_path):
    with (tmp_path / "labelled.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label", "translation"), *TRAIN])
    return tmp_path / "labelled.csv"


@pytest.mark.usefixtures("cldr")
@pytest.mark.parametrize("name", recipes())
def test_recipe_learns_saves_reloads_and_predicts(name, checkpoints, tmp_path):
    model = train(shrunk(name, checkpoints), TRAIN, corpus=None, seed=0)
    model.save(tmp_path)
    detector = hopespeech.load(tmp_path)
    *found, _, _ = detector.predict([*TEXTS, "brave " * 300, "🙏 \ud83d"], translations=[*TRANSLATIONS, "a " * 99, "b"])
    assert [prediction.label == "hope" for prediction in found] == list(truth_and_calls(model, TEST)[1] == 1)
    assert np.mean([prediction.label == label for prediction, label in zip(found, LABELS, strict=True)]) > 0.85
    assert detector.predict(TEXTS[:1], translations=TRANSLATIONS)[0].score == pytest.approx(found[0].score, abs=1e-4)
    assert {path.suffix for path in tmp_path.iterdir()} <= {".json", ".npz", ".safetensors", ".txt"}


def test_list(run):
    listed = json.loads(run("papers", "list", "--json").out)
    main = {"sundar/labse", "ghanghor/mbert", "jha/dnn", "hande/dual-roberta-mbert", "ranganayaki/capsule-fasttext"}
    assert {recipe["name"] for recipe in listed if recipe["main"]} == main
    assert all(recipe["paper"] and recipe["departures"] for recipe in listed)
    assert len(run("papers", "list").out.splitlines()) == len(listed) + 1


def test_train_then_score_and_evaluate(run, labelled, tmp_path, checkpoints):
    options = ["--encoder", checkpoints["bert"], "--set", "rate=0.005", "--set", "epochs=12", "--seed", 1, "--seed", 2]
    assert run("papers", "train", "ghanghor/mbert", labelled, "-o", tmp_path / "m", *options).code == 0
    first, second = (run("score", labelled, "--model", tmp_path / "m" / f"seed-{seed}") for seed in (1, 2))
    assert first.column("hope_score") != second.column("hope_score")
    summary = json.loads(run("evaluate", labelled, "--model", tmp_path / "m" / "seed-1", "--json").out)
    assert (summary["answer"], summary["macro_f1"]["value"] > 0.9) == ("recipe ghanghor/mbert", True)
    assert "already exists" in run("papers", "train", "jha/dnn", labelled, "-o", tmp_path / "m").err


@pytest.mark.parametrize("override", ["epoch=2", "epochs=two", "epochs=0", "loss=hinge", "dropout=1"])
def test_bad_override(run, labelled, tmp_path, override):
    result = run("papers", "train", "jha/dnn", labelled, "-o", tmp_path / "m", "--set", override)
    assert (result.code, result.err.count("\n")) == (2, 1)


def test_without_the_extra(run, labelled, tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "hopespeech.papers.train")
    monkeypatch.delattr("hopespeech.papers.train")
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "pip install '.[research]'" in run("papers", "train", "jha/dnn", labelled, "-o", tmp_path / "m").err


@pytest.mark.parametrize("header", ["", "2 3\n"], ids=["glove", "word2vec"])
def test_loaded_vectors(saved, header):
    vectors = saved("vectors.txt", f"{header}brave 5 5 5\nphone -5 -5 -5\n")
    system = train(find_recipe("jha/cnn", [f"vectors={vectors}", "epochs=1"]), TRAIN, corpus=None, seed=0).system
    assert system.network[0].weight[system.tokenizer.token_to_id("brave")].tolist() == pytest.approx([5] * 3, abs=0.1)


def test_dual_channel_refuses_without_translations(run, checkpoints, labelled, tmp_path):
    recipe = shrunk("hande/dual-bert-mbert", checkpoints)
    with pytest.raises(hopespeech.HopeSpeechError, match="180 comments have none"):
        train(recipe, [example._replace(translation="") for example in TRAIN], corpus=None, seed=0)
    train(replace(recipe, epochs=1), TRAIN, corpus=None, seed=0).save(tmp_path / "m")
    assert run("score", labelled, "--model", tmp_path / "m").code == 0
    assert "`translation` column" in run("score", "--model", tmp_path / "m", stdin=b"brave").err


def test_translation_model_is_asked_once(checkpoints, monkeypatch):
    first = translation.english(["படம்", "விலை"], ["", "price"], checkpoints["mt5"])
    assert (first[0] != "படம்", first[1]) == (True, "price")
    monkeypatch.delattr(translation, "_machine_translate")
    assert translation.english(["படம்"], [""], checkpoints["mt5"]) == first[:1]


@pytest.mark.usefixtures("corpora")
def test_all_of_kanhope_is_translated():
    from hopespeech.corpora.loaders import load_split

    texts = [example.text for split in ("train", "dev", "test") for example in load_split("kanhope", split)]
    english = translation.english(texts, [""] * len(texts), "")
    in_kannada = [any("\u0c85" <= char <= "\u0cb9" for char in text) for text in english]
    assert np.mean(in_kannada) < 0.005  # names and handles


def test_folds_are_stratified_and_keep_repeats_together():
    examples = TRAIN + [example._replace(text=example.text.upper() + "!") for example in TRAIN[:60]]
    tested = []
    for inside, outside in folds(examples, seed=0):
        assert {matching_key(e.text) for e in inside}.isdisjoint(matching_key(e.text) for e in outside)
        assert np.mean([example.label == "hope" for example in outside]) == pytest.approx(1 / 3, abs=0.06)
        tested += outside
    assert sorted(tested) == sorted(examples)


def test_compare(run, labelled, tmp_path):
    result = run("papers", "compare", "hande/tfidf-nb", "hande/tfidf-knn", "--corpus", labelled, "-o", tmp_path / "c")
    assert "Corrected t" in result.out
    comparison = json.loads((tmp_path / "c" / "comparison.json").read_text())
    assert np.sum(comparison["recipes"]["hande/tfidf-nb"]["confusion"]) == len(TRAIN)
    assert all((tmp_path / "c" / name).read_bytes().startswith(b"\x89PNG") for name in ("folds.png", "confusion.png"))


@pytest.mark.usefixtures("corpora")
def test_reproduce_records_what_ran_and_what_did_not(run, tmp_path):
    output = tmp_path / "papers.json"
    run("papers", "reproduce", "hande/tfidf-nb", "-o", output)
    run("papers", "reproduce", "hande/tfidf-nb", "hande/mbert", "-o", output, "--set", f"encoder={tmp_path}/a/gone")
    rows = {row["recipe"]: row for row in json.loads(output.read_text()) if row["corpus"] == "kanhope"}
    ran = rows["hande/tfidf-nb"]
    assert list(ran) == "recipe corpus split metric published ours interval seed minutes note".split()
    assert (ran["interval"][0] < ran["ours"] < ran["interval"][1], ran["note"]) == (True, "")
    assert rows["hande/mbert"]["note"] == "not run: checkpoint unavailable"
    assert (rows["hande/bert-uncased"]["ours"], rows["hande/bert-uncased"]["note"]) == (None, "not run")


def test_results_page_is_current():
    results = ROOT / "benchmarks" / "papers.json"
    assert results.with_suffix(".md").read_text("utf-8") == markdown(read_results(results))
