"""Word n-grams as keys, and counting them in many documents.

    documents = [bag(ngram_keys(keys_of(text))) for text in texts]
    vocabulary = Vocabulary.fit(documents, min_documents=5)
    matrix = scipy.sparse.csr_array(vocabulary.rows(documents), (len(texts), len(vocabulary)))

A model stores `vocabulary.keys`, and looks a new text up with `vocabulary.columns`.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .words import Keys, keys_of, scramble

_MOST_COUNTED = np.iinfo(np.uint16).max
# Keys are counted one range at a time, so that sorting never copies more than about this many.
_KEYS_AT_ONCE = 4_000_000


class Bag(NamedTuple):
    """A document's distinct keys in rising order, and how often each occurs."""

    keys: Keys
    counts: NDArray[np.uint16]


def pair_keys(first: Keys, second: Keys) -> Keys:
    """One key for each ordered pair."""
    return scramble(first) + second


def ngrams_by_length(words: Keys, longest: int = 3) -> list[Keys]:
    """Item `i` of each array is the n-gram that starts at word `i`."""
    found = [words]
    for length in range(1, longest):
        found.append(pair_keys(found[-1][:-1], words[length:]))
    return found


def ngram_keys(words: Keys, longest: int = 3) -> Keys:
    return np.concatenate(ngrams_by_length(words, longest))


def in_field(keys: Keys, field: str) -> Keys:
    """Other keys for the same terms, so that one vocabulary can tell parts of a text apart."""
    return keys ^ _salt(field)


def bag(keys: Keys) -> Bag:
    distinct, counts = _runs(np.sort(keys))
    return Bag(distinct, np.minimum(counts, _MOST_COUNTED).astype(np.uint16))


class Vocabulary:
    """Gives each known key a column."""

    def __init__(self, keys: Keys) -> None:
        """`keys` are distinct and rising."""
        self.keys = keys
        # Keys are spread evenly, so their high bits all but give their place.
        bits = len(keys).bit_length() + 1
        self._shift = np.uint64(64 - bits)
        sizes = np.bincount((keys >> self._shift).astype(np.intp), minlength=2**bits)
        self._first_column = (np.cumsum(sizes) - sizes).astype(np.int32)
        self._ended_keys = np.append(keys, np.uint64(2**64 - 1))

    def __len__(self) -> int:
        return len(self.keys)

    @classmethod
    def fit(cls, documents: Sequence[Bag], min_documents: int) -> "Vocabulary":
        if not documents:
            return cls(np.empty(0, dtype=np.uint64))
        ranges = 1 + sum(len(document.keys) for document in documents) // _KEYS_AT_ONCE
        bounds = np.array([2**64 // ranges * part for part in range(ranges)], dtype=np.uint64)
        cuts = [[*keys.searchsorted(bounds).tolist(), len(keys)] for keys, _ in documents]
        kept = []
        for part in range(ranges):
            pieces = zip(documents, cuts, strict=True)
            found = np.concatenate([keys[cut[part] : cut[part + 1]] for (keys, _), cut in pieces])
            found.sort()
            distinct, counts = _runs(found)
            kept.append(distinct[counts >= min_documents])
        return cls(np.concatenate(kept))

    def columns(self, keys: Keys) -> NDArray[np.int32]:
        """-1 for an unknown key."""
        columns = self._first_column.take((keys >> self._shift).view(np.int64))
        found = self._ended_keys.take(columns)
        behind = np.flatnonzero(found < keys)
        while len(behind):
            columns[behind] += 1
            found[behind] = self._ended_keys.take(columns[behind])
            behind = behind[found[behind] < keys[behind]]
        return np.where((found == keys) & (columns < len(self)), columns, np.int32(-1))

    def rows(
        self, documents: Iterable[Bag]
    ) -> tuple[NDArray[np.uint16], NDArray[np.int32], NDArray[np.signedinteger]]:
        """The counts, columns and row offsets of a compressed sparse row matrix."""
        counts, columns = [np.empty(0, np.uint16)], [np.empty(0, np.int32)]
        for document in documents:
            found = self.columns(document.keys)
            known = np.flatnonzero(found >= 0)
            counts.append(document.counts[known])
            columns.append(found[known])
        offsets = np.cumsum([len(row) for row in columns])
        # SciPy widens the columns to match the offsets, which would double their memory.
        narrow = offsets.astype(np.int32) if offsets[-1] < 2**31 else offsets
        return np.concatenate(counts), np.concatenate(columns), narrow


@cache
def _salt(field: str) -> np.uint64:
    return np.uint64(scramble(keys_of(field)).sum())


def _runs(ordered: Keys) -> tuple[Keys, NDArray[np.intp]]:
    is_edge = np.ones(len(ordered) + 1, dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_edge[1:-1])
    edges = np.flatnonzero(is_edge)
    return ordered[edges[:-1]], np.diff(edges)
