"""The default methods of `nl-statutes` and `nl-charges`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexflow.training.definition import Example
from lexflow.training.statutes.account_fitting import fit_accounts
from lexflow.training.statutes.charge_example import ChargeExample
from lexflow.training.statutes.labels import at_most
from lexflow.training.statutes.stacking import fit_classifier
from lexflow_models.statutes.arrays import save
from lexflow_models.statutes.fields import charge_terms, judgment_terms
from lexflow_models.statutes.model import ACCOUNTS_FILE, CLASSIFIER_FILE

# Bounds memory: whole judgments take about 0.2 GB a thousand to fit on.
_MOST_JUDGMENTS = 10_000


def fit_statutes(train: Sequence[Example], settings: Mapping[str, Any], folder: Path) -> None:
    save(
        fit_classifier(at_most(_MOST_JUDGMENTS, train), judgment_terms, settings),
        folder / CLASSIFIER_FILE,
    )


def fit_charges(train: Sequence[ChargeExample], settings: Mapping[str, Any], folder: Path) -> None:
    summaries = [replace(example, text=example.summary) for example in train if example.summary]
    save(fit_classifier(train, charge_terms, settings, summaries), folder / CLASSIFIER_FILE)
    save(fit_accounts(train), folder / ACCOUNTS_FILE)
