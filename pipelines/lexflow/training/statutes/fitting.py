"""The default methods of `nl-statutes` and `nl-charges`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexflow.training.definition import Example
from lexflow.training.statutes.stacking import fit_classifier
from lexflow.training.statutes.term_table import term_table
from lexflow_models.statutes.arrays import save
from lexflow_models.statutes.fields import judgment_terms
from lexflow_models.statutes.masking import mask
from lexflow_models.statutes.model import CLASSIFIER_FILE


def fit_statutes(train: Sequence[Example], settings: Mapping[str, Any], folder: Path) -> None:
    table = term_table(judgment_terms(mask(example.text).words.keys) for example in train)
    save(fit_classifier(train, table, settings), folder / CLASSIFIER_FILE)
