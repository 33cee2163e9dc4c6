"""The papers' blocks against values worked out from their formulas."""

import math

import numpy as np
import pytest
import torch
from scipy import sparse, stats

from hopespeech.evaluation.significance import paired_t_test
from hopespeech.papers import losses
from hopespeech.papers.balancing import oversample
from hopespeech.papers.cleaning import cleaner, gather_lexicons
from hopespeech.papers.networks.awd_lstm import AwdLstm, PoolingClassifier
from hopespeech.papers.networks.capsule import route, squash
from hopespeech.papers.networks.elmo import BidirectionalModel
from hopespeech.papers.recipe import recipes
from hopespeech.papers.systems.tfidf import ESTIMATORS, array_probabilities, estimator_arrays
from hopespeech.papers.systems.ulmfit import discriminative_rate

LOGITS = torch.tensor([[0.8, 0.2], [0.5, 0.5]]).log()
LABELS = torch.tensor([0, 1])


def test_weighted_nll():
    criterion = losses.named_loss("weighted-nll", torch.tensor([0, 0, 0, 1]), 2)  # weights 2/3 and 2
    assert criterion(LOGITS, LABELS) == pytest.approx(-(2 / 3 * math.log(0.8) + 2 * math.log(0.5)) / (8 / 3))


def test_self_adjusting_dice():
    assert losses.self_adjusting_dice(LOGITS, LABELS) == pytest.approx((1 - 1.32 / 2.16 + 1 - 1.5 / 2.25) / 2)


def test_margin():
    lengths = torch.tensor([[0.7, 0.4], [0.05, 0.95]])
    assert losses.margin(lengths, LABELS) == pytest.approx((0.2**2 + 0.5 * 0.3**2 + 0) / 2)


def test_squash():
    assert squash(torch.tensor([3.0, 4.0])).tolist() == pytest.approx([25 / 26 * 0.6, 25 / 26 * 0.8])
    assert squash(torch.zeros(2)).tolist() == [0, 0]


def test_routing_favours_the_class_that_the_votes_agree_on():
    votes = torch.tensor([[[[1.0], [1.0]], [[1.0], [-1.0]]]])  # two capsules agree on class 0 and cancel on class 1
    assert route(votes, 1).flatten().tolist() == pytest.approx([0.5, 0])
    total = 2 / (1 + math.exp(-0.5))  # each coupling to class 0 is softmax(0.5, 0)
    assert route(votes, 2).flatten().tolist() == pytest.approx([total**2 / (1 + total**2), 0], abs=1e-6)


def test_discriminative_rates():
    network = PoolingClassifier(AwdLstm(vocabulary=5, width=4, dropout=0.5), 2)
    rates = {name: discriminative_rate(name) for name, _ in network.named_parameters()}
    names = ["head.2.weight", "body.layers.2.bias_hh_l0", "body.layers.1.bias_hh_l0", "body.embedding.weight"]
    assert [rates[name] for name in names] == pytest.approx([1, 1 / 2.6, 1 / 2.6**2, 1 / 2.6**3])


def test_weight_drop_cuts_recurrent_weights_only_while_training():
    torch.manual_seed(0)
    body, ids = AwdLstm(vocabulary=5, width=8, dropout=0.9), torch.randint(1, 5, (64, 9))
    body(ids).sum().backward()
    assert 0.35 < (body.layers[1].weight_hh_l0.grad == 0).float().mean() < 0.55
    assert torch.equal(body.eval()(ids), body(ids))


def test_each_direction_of_the_language_model_sees_only_its_side():
    torch.manual_seed(0)
    model, letters = BidirectionalModel(vocabulary=5, width=4), torch.randint(1, 99, (2, 4, 16))
    letters[1], letters[:, 3] = letters[0], 0
    letters[1, 1] += 1
    changed = (model(letters).diff(dim=0)[0].abs() > 1e-6).unflatten(1, (2, 4)).any(2)
    assert changed.T.tolist() == [[False, True, True, False], [True, True, False, False]]


@pytest.mark.parametrize("method", ["smote", "adasyn"])
def test_oversampling_evens_the_classes(method):
    features, labels = np.random.default_rng(0).normal(size=(200, 3, 2)), (np.arange(200) < 40).astype(int)
    more, more_labels = oversample(method, features, labels, seed=0)
    assert more_labels.mean() == pytest.approx(0.5, abs=0.04)
    np.testing.assert_array_equal(more[:200], features)
    assert features[:40].min() <= more[200:].min() < more[200:].max() <= features[:40].max()


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", ESTIMATORS)
def test_stored_arrays_predict_as_scikit_learn_does(name, classes):
    features = sparse.random(90, 12, density=0.5, format="csr", dtype=np.float32, random_state=0)
    labels, new = np.arange(60) % classes, features[60:]
    estimator = ESTIMATORS[name]().fit(features[:60], labels)
    shares = array_probabilities(estimator_arrays(estimator, features[:60], labels), new)
    if name == "svm":
        np.testing.assert_array_equal(shares.argmax(1), estimator.predict(new))
    else:
        np.testing.assert_allclose(shares, estimator.predict_proba(new), atol=1e-5)


def test_t_tests():
    first, second = [0.62, 0.6, 0.65, 0.61, 0.63], [0.6, 0.6, 0.61, 0.58, 0.62]
    plain = stats.ttest_rel(first, second, alternative="greater")
    assert paired_t_test(first, second) == pytest.approx({"t": plain.statistic, "p": plain.pvalue})
    assert paired_t_test(first, second, corrected=True)["t"] == pytest.approx(plain.statistic / 1.5)  # √(0.45 / 0.2)
    assert paired_t_test(first, first)["p"] == 0.5


@pytest.mark.usefixtures("cldr")
@pytest.mark.parametrize(
    ("recipe", "language", "text", "cleaned"),
    [
        ("sundar/labse", "ta", "I DIDN’T go!! 🔥", "i did not go fire"),
        ("sundar/labse", "ta", "ஒரு நம்பிக்கை 🔥", "நம்பிக்கை தீ"),
        ("sundar/labse", "ml", "നല്ലത് 🔥", "നല്ലത് തീ"),
        ("sundar/labse-combined", "en", "thx ppl", "thanks people"),
        ("jha/dnn", "en", "The 2 girls 🙂 won, see https://a.b/c", "girls won"),
        ("hande/mbert", "kn", "Nodi www.a.com 👍 #ಹಾಡು", "Nodi URL thumbs up ಹಾಡು"),
        ("ranganayaki/capsule-fasttext", "en", "@Ann Stay stronng, himmatt", "stay strong, himmatt"),
        ("ranganayaki/capsule-fasttext", "hi", "himmatt rakho", "himmat rakho"),
    ],
)
def test_cleaning(recipe, language, text, cleaned):
    steps = recipes()[recipe].cleaning
    assert cleaner(steps, gather_lexicons(steps, ["Himmat rakho!"], language))(text) == cleaned
