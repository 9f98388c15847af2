"""The predictors."""

from pathlib import Path

import numpy as np

from ..answers import Answer
from ..text.language import require_language
from ..text.ngrams import Vocabulary
from .arrays import load
from .classifier import Classifier
from .evidence import Passages
from .fields import judgment_terms
from .masking import mask, with_commas
from .offences import describe
from .terms import joined

CLASSIFIER_FILE = "classifier.npz"
_ALWAYS_EXPLAINED = 3


class StatutesModel:
    def __init__(self, folder: Path) -> None:
        self._classifier = load(Classifier, folder / CLASSIFIER_FILE)
        self._vocabulary = Vocabulary(self._classifier.keys)

    def predict(self, text: str) -> Answer:
        masked = mask(text)
        require_language(masked.text, "Dutch")
        terms = joined(judgment_terms(masked.words.keys).values())
        columns = self._vocabulary.columns(terms.keys)
        known = columns >= 0
        probabilities = self._classifier.probabilities(columns[known])
        passages = Passages(masked, columns[known], terms.places[known])
        laws = []
        for rank, index in enumerate(np.argsort(-probabilities, kind="stable")):
            label = str(self._classifier.labels[index])
            applies = bool(probabilities[index] >= self._classifier.threshold)
            spans = []
            if applies or rank < _ALWAYS_EXPLAINED:
                spans = with_commas(text, passages.strongest(self._classifier.term_weights(index)))
            laws.append(
                {
                    "label": label,
                    "probability": round(float(probabilities[index]), 4),
                    "applies": applies,
                    **describe(label),
                    "evidence": [{"start": start, "end": end} for start, end in spans],
                }
            )
        return {"laws": laws}
