"""The paper's Circumstances row, its best without the reasoning, as a model to be served."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import logit

from lexflow.recipes.outcomes.examples import words_of
from lexflow.recipes.outcomes.labels import base_rates
from lexflow.recipes.outcomes.stakes import fit_stakes
from lexflow.recipes.outcomes.svm import balanced_set, fit_svm, most_frequent
from lexflow.recipes.outcomes.vectors import counted_terms, weighed
from lexflow.training.definition import Example
from lexflow_models.arrays import save
from lexflow_models.outcomes.scorer import Scorer
from lexflow_models.outcomes.terms import READINGS
from lexflow_models.outcomes.weighting import Weighting

_READING = "ngrams"


def fit(train: Sequence[Example], settings: Mapping[str, Any], folder: Path) -> None:
    """The margin is read as log-odds around the base rate: the SVM's verdict, uncalibrated."""
    accounts, reading = [words_of(example) for example in train], READINGS[_READING]
    fit_stakes(train, accounts, folder)
    for number, (article, rate) in enumerate(base_rates(train).items()):
        chosen = [at for at, example in enumerate(train) if article in example.label]
        if settings["balanced_set"]:  # Otherwise the scarce outcome's cases weigh more.
            chosen = balanced_set(train, article).tolist()
        examples = [train[at] for at in chosen]
        keys, counts = counted_terms(examples, (reading(accounts[at])[0] for at in chosen))
        top = most_frequent(counts.sum(axis=0, dtype=float), settings["ngrams"])
        weighting = Weighting(keys[top], np.empty(0))
        rows = weighed(counts[:, top], weighting, 1.0).toarray().astype(float)
        weights, intercept = fit_svm(rows, np.array([one.label[article] for one in examples]))
        scorer = Scorer(
            np.array(_READING),
            weighting,
            np.array([article]),
            weights[:, None].astype(np.float32),
            np.array([intercept + logit(rate)]),
        )
        save(scorer, folder / f"scorer-{number:03}.npz")
