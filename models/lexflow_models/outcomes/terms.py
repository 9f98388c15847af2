"""An account of facts as terms, in fields that are weighed apart."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..text.ngrams import in_field, ngram_keys, ngrams_by_length, pair_keys
from ..text.words import Keys, Offsets, Words, keys_of

_STEM_LENGTH = 6
_ENDING_WORDS = 200
LONGEST_NGRAM = 4


class Field(NamedTuple):
    keys: Keys
    starts: Offsets
    """Where each term's first word starts in the account."""
    share: float
    """Of the squared length of a text's vector."""


def word_list(name: str) -> Keys:
    return keys_of(Path(__file__).with_name(name).read_text(encoding="utf-8"))


_STOP_WORDS = word_list("stop_words.txt")


def stem_fields(account: str, words: Words) -> list[Field]:
    """Capitalised words, which name courts and places, would drown among the ordinary ones."""
    cut = np.minimum(words.ends, words.starts + _STEM_LENGTH)
    stems = [
        account[start:end] for start, end in zip(words.starts.tolist(), cut.tolist(), strict=True)
    ]
    keys, starts = keys_of(" ".join(stems)), words.starts
    is_name = np.array([stem[0].isupper() for stem in stems], dtype=bool)
    # An account ends with what the highest domestic court made of the case.
    last_keys, last_starts = keys[-_ENDING_WORDS:], starts[-_ENDING_WORDS:]
    ending = in_field(ngram_keys(last_keys, 2), "ending")
    return [
        Field(keys[~is_name], starts[~is_name], 0.28),
        Field(in_field(keys[is_name], "name"), starts[is_name], 0.28),
        Field(pair_keys(keys[:-1], keys[1:]), starts[:-1], 0.28),
        Field(ending, np.concatenate([last_starts, last_starts[:-1]]), 0.16),
    ]


def content_words(words: Words) -> Words:
    return words[~np.isin(words.keys, _STOP_WORDS)]


def ngram_fields(account: str, words: Words) -> list[Field]:
    """As Aletras et al. (2016) read a text: 1–4-grams, without stop words."""
    content = content_words(words)
    ngrams = ngrams_by_length(content.keys, LONGEST_NGRAM)
    starts = np.concatenate([content.starts[: len(keys)] for keys in ngrams])
    return [Field(np.concatenate(ngrams), starts, 1.0)]


READINGS: Mapping[str, Callable[[str, Words], list[Field]]] = {
    "stems": stem_fields,
    "ngrams": ngram_fields,
}
