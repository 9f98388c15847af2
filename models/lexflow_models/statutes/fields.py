"""The parts of a judgment whose words count separately, found by the phrases that open them."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..text.ngrams import Vocabulary, ngrams_by_length
from ..text.words import Keys, Offsets, keys_of
from .data_files import read_table
from .terms import Terms, terms_in

_OPENING_WORDS = 12
_QUALIFICATION_WORDS = 250
_PROVEN_WORDS = 400


def judgment_terms(words: Keys) -> dict[str, Terms]:
    ngrams = ngrams_by_length(words)
    fields = {"text": None, **field_masks(ngrams)}
    return {field: terms_in(field, ngrams, where) for field, where in fields.items()}


def field_masks(ngrams: list[Keys]) -> dict[str, NDArray[np.bool_]]:
    """For each field, which words lie in it."""
    count = len(ngrams[0])
    cues = _cues().find(ngrams)
    return {
        "opening": np.arange(count) < _OPENING_WORDS,
        "qualification": _from_cues(
            count, cues["qualification"], cues["qualification_end"], _QUALIFICATION_WORDS
        ),
        "proven": _from_cues(count, cues["proven"], cues["proven_end"], _PROVEN_WORDS),
    }


def _from_cues(count: int, starts: Offsets, stops: Offsets, longest: int) -> NDArray[np.bool_]:
    stops = np.append(stops, count)
    ends = np.minimum(stops[stops.searchsorted(starts, "right")], starts + longest)
    steps = np.bincount(starts, minlength=count + 1) - np.bincount(ends, minlength=count + 1)
    return steps.cumsum()[:-1] > 0


class _Cues:
    def __init__(self, rows: list[list[str]]) -> None:
        phrases = {
            kind: [
                ngrams_by_length(words, len(words))[-1][0]
                for words in map(keys_of, listed.split("|"))
            ]
            for kind, listed in rows
        }
        self._vocabulary = Vocabulary(np.unique(np.concatenate(list(phrases.values()))))
        self._is_kind = {
            kind: np.isin(self._vocabulary.keys, keys) for kind, keys in phrases.items()
        }

    def find(self, ngrams: list[Keys]) -> dict[str, Offsets]:
        found = [self._vocabulary.columns(keys) for keys in ngrams]
        places = np.concatenate([np.flatnonzero(columns >= 0) for columns in found])
        columns = np.concatenate([columns[columns >= 0] for columns in found])
        return {kind: np.sort(places[is_kind[columns]]) for kind, is_kind in self._is_kind.items()}


@cache
def _cues() -> _Cues:
    return _Cues(read_table(Path(__file__).with_name("field_cues.tsv")))
