"""What the classifier sees in a masked judgment: weighted terms, and yes-or-no facts."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Flags
from ..text.clues import search_rare
from ..text.ngrams import in_field, ngrams_by_length
from ..text.words import Keys
from .formulas import cues, fading, tally
from .masking import masked, model_wording
from .sides import Sides
from .tokens import Tokens, read_tokens
from .wording import wording_of

_LONGEST_TERM = 3
PROCEEDINGS = ("administrative", "body appealed", "civil", "criminal", "unknown")
# Lengths in tokens, and weights, chosen by cross-validation on Dutch training judgments.
_ENDING, _LAST_LINES, _OPENING = 600, 150, 120
_LAST_LINES_WEIGHT, _OPENING_WEIGHT = 0.7, 0.2
_PARTIES_LENGTH, _PROCEDURE_LENGTH = 1200, 6000
_POSITION = np.uint64(2**12 - 1)


class Terms(NamedTuple):
    """Distinct keys in rising order, each with its value, first token and length."""

    keys: Keys
    values: NDArray[np.float32]
    places: NDArray[np.int16]
    """Negative where counted from the end."""
    lengths: NDArray[np.int8]


class Reading(NamedTuple):
    text: str
    tokens: Tokens
    terms: Terms
    facts: Flags
    """The first say which of `PROCEEDINGS` these are."""


def read(text: str, language: str, whole_paragraphs: bool = False) -> Reading:
    text = masked(text, language, whole_paragraphs)
    tokens = read_tokens(text, language)
    ngrams = ngrams_by_length(tokens.keys, _LONGEST_TERM)
    proceedings, procedure = _proceedings(text, language), text[:_PROCEDURE_LENGTH]
    facts = (
        [proceedings == known for known in PROCEEDINGS],
        [bool(search_rare(sign, procedure)) for sign in model_wording(language).each("signs")],
        cues(ngrams, language),
        tally(ngrams, language),
    )
    return Reading(text, tokens, _terms(ngrams, proceedings), np.concatenate(facts))


def _proceedings(text: str, language: str) -> str:
    sides = Sides(text[:_PARTIES_LENGTH], wording_of(language))
    return "body appealed" if sides.body_appealed else sides.kind or "unknown"


def _terms(ngrams: list[Keys], proceedings: str) -> Terms:
    """A term of the ending weighs more the later it last occurs."""
    count = len(ngrams[0])
    ending = [keys[max(0, count - _ENDING) :][::-1] for keys in ngrams]
    last_lines = np.concatenate([keys[max(0, count - _LAST_LINES) :][::-1] for keys in ngrams])
    opening = np.concatenate([keys[:_OPENING] for keys in ngrams])
    # A failed appeal costs a public body money and a citizen nothing, so the last lines also count
    # for each kind of proceedings apart.
    keys = np.concatenate(
        [*ending, in_field(last_lines, proceedings), in_field(opening, "opening")]
    )
    # With its position in its low bits, one plain sort finds each key's first occurrence.
    ordered = np.sort(keys & ~_POSITION | np.arange(len(keys), dtype=np.uint64))
    keys = ordered & ~_POSITION
    is_first = np.ones(len(keys), dtype=bool)
    is_first[1:] = keys[1:] != keys[:-1]
    first = is_first.nonzero()[0]
    positions = (ordered[first] & _POSITION).view(np.int64)
    values, places, lengths = _layout(min(count, _ENDING))
    return Terms(keys[first], values[positions], places[positions], lengths[positions])


@cache
def _layout(count: int) -> tuple[NDArray[np.float32], NDArray[np.int16], NDArray[np.int8]]:
    """The value, place and length of each term, in the order in which `_terms` lines them up."""
    values, places, lengths = [], [], []
    for reach, weight in ((_ENDING, 1), (_LAST_LINES, _LAST_LINES_WEIGHT), (None, _OPENING_WEIGHT)):
        for length in range(1, _LONGEST_TERM + 1):
            if reach:
                place = -np.arange(length, min(count, reach) + 1)
                value = weight * fading(-place)
            else:
                place = np.arange(min(count - length + 1, _OPENING))
                value = np.full(len(place), weight)
            values.append(value)
            places.append(place)
            lengths.append(np.full(len(place), length))
    return (
        np.concatenate(values).astype(np.float32),
        np.concatenate(places).astype(np.int16),
        np.concatenate(lengths).astype(np.int8),
    )
