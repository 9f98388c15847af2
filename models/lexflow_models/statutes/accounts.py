"""Reads an everyday account of events, where few words must say everything."""

import zlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Indices
from ..logistic import sigmoid
from ..text.ngrams import in_field, pair_keys
from ..text.words import Keys, Offsets, scramble
from .concepts import SPELLINGS_CACHED, concepts_in
from .denial import denied_words
from .masking import Masked
from .terms import Terms, terms_in

# Without it, the only known term of a text would count as much as a whole account.
SHORT_TEXT_DAMPING = 1
_FRAGMENT_LETTERS = 5
_CONCEPTS_PAIRED = 12


def account_terms(masked: Masked) -> dict[str, Terms]:
    """A term that is denied is another term."""
    denied = denied_words(masked)
    is_any_denied = denied.any()

    def as_told(terms: Terms) -> Terms:
        if not is_any_denied:
            return terms
        keys, places = terms
        return Terms(np.where(denied[places], in_field(keys, "denied"), keys), places)

    concepts = as_told(concepts_in(masked))
    fragments = [_fragments(word) for word in masked.spellings]
    fragment_keys = np.array([key for keys in fragments for key in keys], dtype=np.uint64)
    fragment_places = np.repeat(np.arange(len(fragments)), [len(keys) for keys in fragments])
    return {
        "words": as_told(terms_in("words", masked.ngrams[:2])),
        "fragments": as_told(Terms(scramble(fragment_keys), fragment_places)),
        "concepts": Terms(in_field(concepts.keys, "concepts"), concepts.places),
        "concept_pairs": _pairs(concepts),
    }


def _pairs(concepts: Terms) -> Terms:
    """In either order, since Dutch moves its verbs about."""
    later, between = (
        np.arange(len(concepts.keys))[:, None] > np.arange(_CONCEPTS_PAIRED)
    ).nonzero()
    earlier = later - between - 1
    first, second = concepts.keys[earlier], concepts.keys[later]
    keys = pair_keys(np.minimum(first, second), np.maximum(first, second))
    return Terms(in_field(keys, "concept pairs"), concepts.places[later])


@lru_cache(SPELLINGS_CACHED)
def _fragments(word: str) -> tuple[int, ...]:
    """Runs of letters, which find a known word inside a compound or an inflection."""
    marked = f"<{word}>".encode()
    starts = range(len(marked) - _FRAGMENT_LETTERS + 1)
    return tuple(zlib.crc32(marked[start : start + _FRAGMENT_LETTERS]) for start in starts)


@dataclass(frozen=True)
class AccountClassifier:
    """The chance that an offence is told at all, and each kind's chance if one is."""

    labels: NDArray[np.str_]
    keys: Keys
    scales: Floats
    weights: Floats
    """Terms by labels."""
    calibration: Floats
    """The weights of a label's score and of the best label's score, and a bias."""
    base_rates: Floats
    """Labels by labels: how often courts list the second, a base article, with the first."""
    told_weights: Floats
    told_calibration: Floats
    """The weights of that sum and of the best label's score, and a bias."""

    def probabilities(self, columns: Indices) -> tuple[float, Floats]:
        columns = np.unique(columns)
        scales = self.scales[columns]
        values = scales / np.sqrt(scales @ scales + SHORT_TEXT_DAMPING)
        scores = values @ self.weights[columns]
        told = self.told_calibration @ [values @ self.told_weights[columns], scores.max(), 1]
        own, rival, bias = self.calibration
        if_told = sigmoid(own * scores + rival * scores.max() + bias)
        implied = (if_told[:, None] * self.base_rates).max(axis=0)
        return float(sigmoid(told)), np.maximum(if_told, implied)

    def term_weights(self, label: int, columns: Offsets) -> Floats:
        return np.asarray(self.weights[columns, label] * self.scales[columns])
