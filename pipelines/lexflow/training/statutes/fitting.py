"""Fits a linear model for each label on the terms most associated with it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from lexflow.training.definition import Example
from lexflow.training.statutes.labels import frequent_labels, label_matrix
from lexflow_models.statutes.classifier import Classifier
from lexflow_models.statutes.fields import judgment_terms
from lexflow_models.statutes.masking import mask
from lexflow_models.statutes.terms import joined
from lexflow_models.text.ngrams import Vocabulary, bag


def fit_statutes(train: Sequence[Example], settings: Mapping[str, Any], folder: Path) -> None:
    labels = frequent_labels(train)
    truth = label_matrix((example.label for example in train), labels)
    bags = [bag(joined(judgment_terms(mask(one.text).words.keys).values()).keys) for one in train]
    vocabulary = Vocabulary.fit(bags, 5)
    matrix = sparse.csr_array(vocabulary.rows(bags), (len(bags), len(vocabulary))) > 0
    matrix = matrix.astype(np.float32).tocsc()
    found, total = matrix.sum(axis=0), len(train)
    weights = np.zeros((len(vocabulary), len(labels)), dtype=np.float32)
    biases = np.zeros(len(labels), dtype=np.float32)
    for index, has in enumerate(truth.T):
        cases = int(has.sum())
        biases[index] = np.log((cases + 1) / (total - cases + 1))
        if cases == total or not len(vocabulary):
            continue
        phi = (has.astype(np.float32) @ matrix * total - cases * found) / np.sqrt(
            found * (total - found + 1) * cases * (total - cases)
        )
        best = np.argsort(-phi)[: settings["terms"]]
        model = LogisticRegression(C=3, solver="liblinear", intercept_scaling=10, random_state=0)
        model.fit(matrix[:, best] @ sparse.diags_array(phi[best] ** 2), has)
        weights[best, index] = model.coef_[0] * phi[best] ** 2
        biases[index] = model.intercept_[0]
    used = weights.any(axis=1)
    threshold = np.array(0.3, dtype=np.float32)
    Classifier(np.array(labels), vocabulary.keys[used], weights[used], biases, threshold).save(
        folder
    )
