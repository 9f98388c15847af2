"""The default method of `nl-statutes`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexflow.recipes.statutes.stacking import fit_classifier
from lexflow.recipes.statutes.training_text import TrainingText
from lexflow.training.definition import Example
from lexflow_models.arrays import save
from lexflow_models.rulings.convictions import criminal_outcome
from lexflow_models.statutes.fields import read_judgment
from lexflow_models.statutes.masking import mask
from lexflow_models.statutes.model import CLASSIFIER_FILE


def fit(train: Sequence[Example], settings: Mapping[str, Any], folder: Path) -> None:
    save(fit_classifier(train, _read, settings), folder / CLASSIFIER_FILE)


def _read(text: str) -> TrainingText:
    masked = mask(text)
    return TrainingText.of(read_judgment(masked, criminal_outcome(masked.text)))
