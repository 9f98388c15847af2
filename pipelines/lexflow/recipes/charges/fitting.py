"""The default method of `nl-charges`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from lexflow.recipes.charges.account_fitting import fit_accounts
from lexflow.recipes.charges.charge_example import ChargeExample
from lexflow.recipes.statutes.stacking import fit_classifier
from lexflow.recipes.statutes.training_text import TrainingText
from lexflow.training.dataset import MAX_STRATIFIED
from lexflow_models.arrays import save
from lexflow_models.statutes.fields import read_charge
from lexflow_models.statutes.masking import mask
from lexflow_models.statutes.model import ACCOUNTS_FILE, CLASSIFIER_FILE


def fit(train: Sequence[ChargeExample], settings: Mapping[str, Any], folder: Path) -> None:
    summaries = [replace(example, text=example.summary) for example in train if example.summary]
    save(fit_classifier(train, _read, settings, summaries), folder / CLASSIFIER_FILE)
    save(fit_accounts(train), folder / ACCOUNTS_FILE)


# A training fits twice, the first time on the older years. An example has up to two wordings.
@lru_cache(2 * MAX_STRATIFIED)
def _read(charge: str) -> TrainingText:
    return TrainingText.of(read_charge(mask(charge)))
