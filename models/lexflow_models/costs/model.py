"""The predictor."""

from pathlib import Path

import numpy as np

from .. import arrays
from ..answers import Answer, CannotJudge
from ..arrays import Floats
from ..text.language import require_language
from ..text.ngrams import Vocabulary
from .classifier import FILE, LANGUAGE_FILE, PAYERS, Classifier
from .features import PROCEEDINGS, Reading, Terms, read
from .tokens import NAME

LANGUAGE_NAMES = {"da": "Danish", "nl": "Dutch"}
# How each question's weights bear on each payer, in the order of PAYERS.
_BEARING = np.array([[1, 1], [1, -1], [-1, 0]])
_FEWEST_TOKENS = 5
_PHRASES = 5
_DIGITS = 4


class CostsModel:
    def __init__(self, folder: Path) -> None:
        self._classifier = arrays.load(Classifier, folder / FILE)
        self._language = (folder / LANGUAGE_FILE).read_text(encoding="utf-8")
        self._vocabulary = Vocabulary(self._classifier.keys)

    def predict(self, text: str) -> Answer:
        reading = read(text, self._language)
        if len(reading.tokens.keys) < _FEWEST_TOKENS:
            raise CannotJudge(
                "too little is left once the operative part and sentences on costs are removed"
            )
        require_language(reading.text, LANGUAGE_NAMES[self._language])
        for area in ("civil", "criminal"):
            fact = PROCEEDINGS.index(area)
            if reading.facts[fact] and not self._classifier.seen[fact]:
                raise CannotJudge(
                    f"it reads as a {area} case, and this version was trained on none"
                )
        columns = self._vocabulary.columns(reading.terms.keys)
        known = (columns >= 0).nonzero()[0]
        terms = Terms._make(field.take(known) for field in reading.terms)
        weights = self._classifier.weights.take(columns.take(known), axis=0)
        parts = (terms.values[:, None] * weights).astype(float)
        scores = parts.sum(axis=0) + self._classifier.intercepts
        probabilities = self._classifier.probabilities(scores, reading.facts)
        likeliest = int(probabilities.argmax())
        return {
            "payer": PAYERS[likeliest],
            "probabilities": dict(zip(PAYERS, probabilities.round(_DIGITS).tolist(), strict=True)),
            "phrases": _weightiest(reading._replace(terms=terms), parts @ _BEARING[likeliest]),
        }


def _weightiest(reading: Reading, weights: Floats) -> list[Answer]:
    """Runs of three words that speak most for the answer, by the terms that cover them."""
    tokens, terms = reading.tokens, reading.terms
    by_token, shares = np.zeros(len(tokens.keys)), weights / terms.lengths
    for step in range(terms.lengths.max(initial=0)):
        covers = (terms.lengths > step).nonzero()[0]
        np.add.at(by_token, terms.places.take(covers) + step, shares.take(covers))
    by_run = np.convolve(by_token, np.ones(3), "valid")
    # A run may not hold a name, nor reach over a line break or a removed sentence.
    is_name = tokens.keys == NAME
    firsts = ((by_run > 0) & ~(is_name[:-2] | is_name[1:-1] | is_name[2:])).nonzero()[0]
    phrases: dict[str, float] = {}
    taken: set[int] = set()
    for first in firsts[np.argsort(-by_run[firsts], kind="stable")].tolist():
        phrase = reading.text[tokens.starts[first] : tokens.ends[first + 2]]
        if first not in taken and "." not in phrase and "\n" not in phrase:
            phrases.setdefault(phrase, round(float(by_run[first]), _DIGITS))
            taken.update(range(first - 2, first + 3))
        if len(phrases) == _PHRASES:
            break
    return [{"phrase": phrase, "weight": weight} for phrase, weight in phrases.items()]
