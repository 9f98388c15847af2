"""The predictor."""

from pathlib import Path

import numpy as np

from ..answers import Answer
from ..echr.breaks import with_breaks_restored
from ..echr.lines import Line, read_lines
from .account import read_account
from .scorer import Floats, Scorer
from .terms import READINGS

_PASSAGES = 3
_DIGITS = 4


class OutcomeModel:
    def __init__(self, folder: Path) -> None:
        self._scorers = [Scorer.load(path) for path in sorted(folder.glob("*.npz"))]

    def predict(self, text: str) -> Answer:
        account = read_account(text)
        paragraphs = read_lines(account.text, with_breaks_restored(account.text))
        bounds = np.array([paragraph.start for paragraph in paragraphs[1:]], dtype=np.intp)
        articles = {}
        for scorer in self._scorers:
            fields = READINGS[scorer.reading](account.text, account.words)
            probabilities, contributions, starts = scorer.weigh(fields)
            places = bounds.searchsorted(starts, side="right")
            for column, article in enumerate(scorer.articles):
                weights = np.bincount(places, contributions[:, column], len(paragraphs))
                articles[article] = {
                    **verdict(probabilities[column], scorer.base_rates[column]),
                    "passages": _weightiest(paragraphs, weights.astype(float), account.start),
                }
        return {"articles": articles}


def verdict(probability: float, base_rate: float) -> Answer:
    """Most complaints succeed, so the question is whether this one is likelier than most."""
    probability, base_rate = round(float(probability), _DIGITS), round(float(base_rate), _DIGITS)
    return {
        "probability": probability,
        "violation": probability >= base_rate,
        "base_rate": base_rate,
    }


def _weightiest(paragraphs: list[Line], weights: Floats, offset: int) -> list[Answer]:
    return [
        {
            "start": offset + paragraphs[at].start,
            "end": offset + paragraphs[at].end,
            "weight": round(float(weights[at]), _DIGITS),
        }
        for at in np.argsort(-np.abs(weights), kind="stable")[:_PASSAGES]
        if weights[at]
    ]
