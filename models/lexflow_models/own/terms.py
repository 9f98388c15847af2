"""A text's words, stems and phrases, counted in the whole, its opening and its close."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Flags, Floats
from ..text.ngrams import Vocabulary, pair_keys
from ..text.words import Keys, Offsets, keys_of, read_words
from ..vectors import unit
from .parts import Span

# A judgment opens with its subject and closes with its order. These are counted in words.
_OPENING, _LONG_OPENING, _CLOSE = 200, 600, 250
# Cutting words short joins their inflections in any language.
_STEM = 6
_LONGEST_ACRONYM = 4
CUES_A_TERM = 4


class Counts(NamedTuple):
    keys: Keys
    counts: NDArray[np.uint8]
    """A row for each zone: the whole, the opening, the long opening and the close."""
    is_no_name: Flags
    """Written at least once without a capital, or as an acronym."""


@dataclass(frozen=True)
class Terms:
    """Each occurrence of a term. Whole words come first."""

    keys: Keys
    words: Offsets
    """Which word it belongs to."""
    is_no_name: Flags
    starts: Offsets
    ends: Offsets
    """These two are of the words."""

    def zones(self) -> Flags:
        at = self.words
        return np.stack([at >= 0, at < _OPENING, at < _LONG_OPENING, at >= len(self.ends) - _CLOSE])

    def counted(self) -> Counts:
        keys, which = np.unique(self.keys, return_inverse=True)
        *counts, plain = (
            np.bincount(which[among], minlength=len(keys))
            for among in (*self.zones(), self.is_no_name)
        )
        return Counts(keys, np.minimum(counts, 255).astype(np.uint8), plain > 0)


class Vector(NamedTuple):
    columns: NDArray[np.int32]
    weights: Floats
    """Tf-idf of length one, in which the opening weighs most."""
    cues: Floats
    """A row each for whether a term occurs, how often, whether it opens and whether it closes."""


def read_terms(text: str, spans: Sequence[Span]) -> Terms:
    words = read_words(text)
    is_inside = np.searchsorted(np.ravel(spans), words.starts, side="right") % 2 == 1
    words = words[is_inside]
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
    lengths = words.ends - words.starts
    opens, closes = (
        _capitals().take(points[at], mode="clip") for at in (words.starts, words.ends - 1)
    )
    is_no_name = ~opens | (closes & (lengths > 1) & (lengths <= _LONGEST_ACRONYM))

    long = np.flatnonzero(lengths > _STEM)
    stems = points[words.starts[long, None] + np.arange(_STEM + 1)]
    stems[:, -1] = ord(" ")
    # The opening names the subject in phrases, and a law's number comes in two parts.
    pairs = np.flatnonzero(words.has_digit[1:] | (np.arange(1, len(words)) < _OPENING))
    keys = (
        words.keys,
        keys_of(stems.tobytes().decode("utf-32-le")),
        pair_keys(words.keys[pairs], words.keys[pairs + 1]),
    )
    at = np.concatenate([np.arange(len(words)), long, pairs])
    flags = np.concatenate(
        [is_no_name, is_no_name[long], is_no_name[pairs] & is_no_name[pairs + 1]]
    )
    return Terms(np.concatenate(keys), at, flags, words.starts, words.ends)


def vectorise(counted: Counts, vocabulary: Vocabulary, idf: Floats) -> Vector:
    columns = vocabulary.columns(counted.keys)
    known = np.flatnonzero(columns >= 0)
    columns, counts = columns[known], counted.counts[:, known].astype(np.float32)
    present = np.minimum(counts, 1)
    tfidf = (present[:3] + np.log(np.maximum(counts[:3], 1))) * idf[columns]
    often = 1.3 * counts[0] / (counts[0] + 1)
    cues = np.stack([present[0], often, present[1], present[3]])
    return Vector(columns, unit(unit(tfidf).sum(axis=0)), cues)


@cache
def _capitals() -> Flags:
    return np.array([chr(point).isupper() for point in range(0x2000)] + [False])
