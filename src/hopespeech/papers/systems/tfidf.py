"""TF-IDF classifiers. scikit-learn fits them, and their arrays are stored, so that a folder needs no pickle."""

import io
import json
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from hopespeech.papers.balancing import oversample
from hopespeech.papers.data import Inputs, Lesson
from hopespeech.papers.recipe import Recipe
from hopespeech.papers.systems import Files

Arrays = dict[str, Any]
ESTIMATORS = {
    "svm": LinearSVC,
    "nb": MultinomialNB,
    "logreg": partial(LogisticRegression, max_iter=1000),
    "knn": KNeighborsClassifier,
    "tree": DecisionTreeClassifier,
    "forest": RandomForestClassifier,
}


def estimator_arrays(estimator: Any, features: Any, labels: NDArray[np.intp]) -> Arrays:
    """Give what a fitted estimator predicts from."""
    if isinstance(estimator, KNeighborsClassifier):
        rows = {"data": features.data, "indices": features.indices, "indptr": features.indptr}
        return rows | {"labels": labels, "neighbours": estimator.n_neighbors}
    if isinstance(estimator, MultinomialNB):
        return {"weights": estimator.feature_log_prob_, "bias": estimator.class_log_prior_}
    if hasattr(estimator, "coef_"):
        for_first_class = (int(len(estimator.coef_) == 1), 0)  # two classes share one row of weights
        weights = np.pad(estimator.coef_, (for_first_class, (0, 0)))
        return {"weights": weights, "bias": np.pad(estimator.intercept_, for_first_class)}
    trees = [tree.tree_ for tree in getattr(estimator, "estimators_", [estimator])]
    fields = ("children_left", "children_right", "feature", "threshold", "value")
    arrays = {name: np.concatenate([getattr(tree, name) for tree in trees]) for name in fields}
    return arrays | {"roots": np.cumsum([0, *(tree.node_count for tree in trees[:-1])])}


def _leaf_shares(arrays: Arrays, features: Any, root: int) -> Any:
    nodes = np.full(features.shape[0], root)
    while len(rows := np.flatnonzero(arrays["children_left"][nodes] >= 0)):
        at = nodes[rows]
        left = features[rows, arrays["feature"][at]] <= arrays["threshold"][at]
        nodes[rows] = root + np.where(left, arrays["children_left"][at], arrays["children_right"][at])
    return arrays["value"][nodes, 0]


def array_probabilities(arrays: Arrays, features: Any) -> Any:
    """Predict from `estimator_arrays`."""
    if "weights" in arrays:
        return special.softmax(features @ arrays["weights"].T + arrays["bias"], axis=1)
    if "roots" in arrays:
        return np.mean([_leaf_shares(arrays, sparse.csr_array(features), root) for root in arrays["roots"]], 0)
    rows = sparse.csr_matrix(
        (arrays["data"], arrays["indices"], arrays["indptr"]), (len(arrays["labels"]), features.shape[1])
    )
    return KNeighborsClassifier(int(arrays["neighbours"])).fit(rows, arrays["labels"]).predict_proba(features)


class Tfidf:
    """Whole words or, when the recipe asks for longer n-grams, characters."""

    def __init__(self, recipe: Recipe, classes: int) -> None:
        self.recipe, self.classes = recipe, classes
        unit = {"analyzer": "char"} if recipe.longest_ngram > 1 else {"token_pattern": r"\S+"}  # \w cuts Indic words
        self.vectoriser = TfidfVectorizer(
            ngram_range=(1, recipe.longest_ngram), max_features=recipe.vocabulary, dtype=np.float32, **unit
        )

    def fit(self, lesson: Lesson) -> None:
        """Weigh the n-grams, oversample, and fit the classifier."""
        features = self.vectoriser.fit_transform(lesson.inputs.texts)
        features, labels = oversample(self.recipe.balancing, features, lesson.labels, lesson.seed)
        estimator = ESTIMATORS[self.recipe.network](**self.recipe.options)
        if "random_state" in estimator.get_params():
            estimator.set_params(random_state=lesson.seed)
        features = sparse.csr_matrix(features)
        self.arrays = estimator_arrays(estimator.fit(features, labels), features, labels)
        self.arrays |= {"idf": self.vectoriser.idf_, "seen": estimator.classes_}

    def probabilities(self, inputs: Inputs) -> NDArray[np.float32]:
        """Give a row of class probabilities for each input. An SVM's are a softmax of its margins."""
        shares = np.zeros((len(inputs.texts), self.classes), np.float32)
        shares[:, self.arrays["seen"]] = array_probabilities(self.arrays, self.vectoriser.transform(inputs.texts))
        return shares

    def files(self) -> dict[str, bytes]:
        """Give the n-grams and the arrays."""
        stored = io.BytesIO()
        np.savez_compressed(stored, **self.arrays)
        ngrams = json.dumps(self.vectoriser.get_feature_names_out().tolist())
        return {"ngrams.json": ngrams.encode(), "arrays.npz": stored.getvalue()}

    def restore(self, files: Files) -> None:
        """Take up a trained state."""
        self.arrays = dict(np.load(io.BytesIO(files["arrays.npz"])))
        self.vectoriser.set_params(vocabulary=json.loads(files["ngrams.json"]))
        self.vectoriser.idf_ = self.arrays["idf"]
