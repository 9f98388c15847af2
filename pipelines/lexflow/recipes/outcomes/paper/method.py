"""A row of the paper as a method for `lexflow compare`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import logit

from lexflow.recipes.outcomes.examples import words_of
from lexflow.recipes.outcomes.labels import base_rates
from lexflow.recipes.outcomes.paper.counts import Counts, read_sections
from lexflow.recipes.outcomes.paper.rows import ROWS, Features, FittedRow
from lexflow.recipes.outcomes.stakes import fit_stakes
from lexflow.recipes.outcomes.svm import balanced_set
from lexflow.training.definition import Example
from lexflow_models.answers import Answer
from lexflow_models.logistic import sigmoid
from lexflow_models.outcomes.model import OutcomeModel, verdict


def fit(train: Sequence[Example], settings: Mapping[str, Any], folder: Path) -> None:
    fit_stakes(train, [words_of(example) for example in train], folder)
    for number, (article, rate) in enumerate(base_rates(train).items()):
        examples = [train[at] for at in balanced_set(train, article)]
        counts = Counts.of([read_sections(example.text) for example in examples])
        violated = np.array([example.label[article] for example in examples])
        fitted = FittedRow.fit(ROWS[settings["row"]], counts, violated)
        np.savez(
            folder / f"row-{number:03}.npz",
            row=settings["row"],
            article=article,
            base_rate=rate,
            keys=counts.keys[fitted.features.columns],
            topics=fitted.features.topics,
            weights=fitted.weights,
            intercept=fitted.intercept,
        )


class RowPredictor:
    def __init__(self, folder: Path) -> None:
        self._stakes = OutcomeModel(folder)
        stored = []
        for path in sorted(folder.glob("row-*.npz")):
            with np.load(path) as arrays:
                stored.append(dict(arrays))
        self._keys = np.unique(np.concatenate([one["keys"] for one in stored]))
        self._articles = {}
        for one in stored:
            columns = self._keys.searchsorted(one["keys"])
            features = Features(ROWS[str(one["row"])], columns, one["topics"])
            fitted = FittedRow(features, one["weights"], float(one["intercept"]))
            self._articles[str(one["article"])] = fitted, float(one["base_rate"])

    def predict(self, text: str) -> Answer:
        counts = Counts.of([read_sections(text)], self._keys)
        articles = self._stakes.predict(text)["articles"]
        for article, (fitted, rate) in self._articles.items():
            articles[article] |= verdict(sigmoid(fitted.margins(counts) + logit(rate))[0], rate)
        return {"articles": articles}
