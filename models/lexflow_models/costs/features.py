"""What the classifier sees in a masked judgment: weighted terms, and yes-or-no facts."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..statutes.arrays import Flags
from ..text.ngrams import Vocabulary, in_field, ngrams_by_length
from ..text.words import Keys
from .masking import masked, model_wording
from .sides import Sides
from .tokens import Tokens, read_tokens
from .wording import wording_of

_LONGEST_TERM = 3
_PROCEEDINGS = ("administrative", "body appealed", "civil", "criminal", "unknown")
# Lengths in tokens, and weights, chosen by cross-validation on Dutch training judgments.
_ENDING, _LAST_LINES, _OPENING = 600, 150, 120
_FADING_LENGTH, _FADING_POWER = 30, 0.75
_LAST_LINES_WEIGHT, _OPENING_WEIGHT = 0.7, 0.2
_REACHES = np.array([20, 60, 200, 800, 2**40])
_HEAD = 6000


class Terms(NamedTuple):
    """Distinct keys in rising order, each with its value, first token and length."""

    keys: Keys
    values: NDArray[np.float32]
    places: NDArray[np.intp]
    lengths: NDArray[np.intp]


class Reading(NamedTuple):
    text: str
    tokens: Tokens
    terms: Terms
    facts: Flags


def read(text: str, language: str) -> Reading:
    text = masked(text, language)
    tokens = read_tokens(text, language)
    ngrams = ngrams_by_length(tokens.keys, _LONGEST_TERM)
    proceedings = _proceedings(text, language)
    facts = (
        [proceedings == known for known in _PROCEEDINGS],
        [bool(sign.search(text, 0, _HEAD)) for sign in model_wording(language).each("signs")],
        _cues(ngrams, language),
    )
    return Reading(text, tokens, _terms(ngrams, proceedings), np.concatenate(facts))


def _proceedings(text: str, language: str) -> str:
    sides = Sides(text, wording_of(language))
    return "body appealed" if sides.body_appealed else sides.kind or "unknown"


def _terms(ngrams: list[Keys], proceedings: str) -> Terms:
    """A court sums up at the end, so a term there weighs more the later it last occurs."""
    count = len(ngrams[0])
    parts = []
    for length, keys in enumerate(ngrams, start=1):
        late = np.arange(len(keys) - 1, max(count - _ENDING, 0) - 1, -1)
        nearness = (1 + (count - late) / _FADING_LENGTH) ** -_FADING_POWER
        last = late >= count - _LAST_LINES
        early = np.arange(min(len(keys), _OPENING))
        for found, values, places in (
            (keys[late], nearness, late),
            # A failed appeal costs a public body money, and a citizen nothing.
            (
                in_field(keys[late[last]], proceedings),
                _LAST_LINES_WEIGHT * nearness[last],
                late[last],
            ),
            (in_field(keys[early], "opening"), np.full(len(early), _OPENING_WEIGHT), early),
        ):
            parts.append((found, values, places, np.full(len(found), length)))
    keys, values, places, lengths = map(np.concatenate, zip(*parts, strict=True))
    distinct, first = np.unique(keys, return_index=True)
    return Terms(distinct, values[first].astype(np.float32), places[first], lengths[first])


def _cues(ngrams: list[Keys], language: str) -> Flags:
    """For each kind of formula, whether it last occurs within each reach of the end."""
    vocabulary, kinds, count = _formulas(language)
    distances = np.full(count, _REACHES[-1])
    for keys in ngrams:
        columns = vocabulary.columns(keys)
        places = np.flatnonzero(columns >= 0)
        np.minimum.at(distances, kinds[columns[places]], len(ngrams[0]) - places)
    return (distances[:, None] < _REACHES).ravel()


@cache
def _formulas(language: str) -> tuple[Vocabulary, NDArray[np.intp], int]:
    lines = model_wording(language).words("cues")
    kinds = {}
    for kind, line in enumerate(lines):
        for phrase in line.split(","):
            words = read_tokens(phrase, language).keys
            kinds[ngrams_by_length(words, _LONGEST_TERM)[len(words) - 1][0]] = kind
    keys = np.array(sorted(kinds), dtype=np.uint64)
    return Vocabulary(keys), np.array([kinds[key] for key in keys]), len(lines)
