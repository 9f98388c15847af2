"""Word n-grams as keys, and counting them in many documents.

    documents = [bag(ngram_keys(keys_of(text))) for text in texts]
    vocabulary = Vocabulary.fit(documents, min_documents=5)
    matrix = scipy.sparse.csr_array(vocabulary.rows(documents), (len(texts), len(vocabulary)))

A model stores `vocabulary.keys`, and looks a new text up with `vocabulary.columns`.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import accumulate, islice
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from .words import Keys, Offsets, keys_of, scramble

_MOST_COUNTED = np.iinfo(np.uint16).max
# Keys are counted one range at a time, so that sorting never copies more than about this many.
_KEYS_AT_ONCE = 4_000_000
_ROWS_AT_ONCE = 16
_FEWEST_BITS, _SIEVE_BITS = 13, 3
Integer = TypeVar("Integer", np.uint64, np.intp)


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
    found, counts = _runs(np.sort(keys))
    return Bag(found, np.minimum(counts, _MOST_COUNTED).astype(np.uint16))


def distinct(values: NDArray[Integer]) -> NDArray[Integer]:
    """As `np.unique`, which hashes and is several times slower."""
    ordered = np.sort(values)
    return ordered[_is_edge(ordered)[:-1]]


class Vocabulary:
    """Gives each known key a column."""

    def __init__(self, keys: Keys) -> None:
        """`keys` are distinct and rising."""
        self.keys = keys
        # Keys are spread evenly, so their high bits all but give their place.
        bits = max(len(keys).bit_length() + 1, _FEWEST_BITS)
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
            found, counts = _runs(found)
            kept.append(found[counts >= min_documents])
        return cls(np.concatenate(kept))

    def columns(self, keys: Keys) -> NDArray[np.int32]:
        """-1 for an unknown key."""
        columns = self._first_column.take((keys >> self._shift).view(np.int64))
        found = self._ended_keys.take(columns)
        (behind,) = (found < keys).nonzero()
        while len(behind):
            columns[behind] += 1
            found[behind] = self._ended_keys.take(columns[behind])
            behind = behind[found[behind] < keys[behind]]
        return np.where((found == keys) & (columns < len(self)), columns, np.int32(-1))

    def known(self, keys: Keys) -> tuple[Offsets, NDArray[np.int32]]:
        """Where the known keys are, and their columns. Faster than `columns` if they are few."""
        (places,) = self._sieve.take(self._in_sieve(keys)).nonzero()
        columns = self.columns(keys[places])
        is_known = columns >= 0
        return places[is_known], columns[is_known]

    @cached_property
    def _sieve(self) -> NDArray[np.bool_]:
        """By a key's high bits, whether any known key has them."""
        sieve = np.zeros(len(self._first_column) << _SIEVE_BITS, dtype=bool)
        sieve[self._in_sieve(self.keys)] = True
        return sieve

    def _in_sieve(self, keys: Keys) -> NDArray[np.int64]:
        return (keys >> (self._shift - np.uint64(_SIEVE_BITS))).view(np.int64)

    def rows(
        self, documents: Iterable[Bag]
    ) -> tuple[NDArray[np.uint16], NDArray[np.int32], NDArray[np.signedinteger]]:
        """The counts, columns and row offsets of a compressed sparse row matrix."""
        counts, columns = [np.empty(0, np.uint16)], [np.empty(0, np.int32)]
        sizes, left = [np.zeros(1, np.intp)], iter(documents)
        while batch := list(islice(left, _ROWS_AT_ONCE)):
            found = self.columns(np.concatenate([document.keys for document in batch]))
            (known,) = (found >= 0).nonzero()
            counts.append(np.concatenate([document.counts for document in batch])[known])
            columns.append(found[known])
            edges = [0, *accumulate(len(document.keys) for document in batch)]
            sizes.append(np.diff(known.searchsorted(edges)))
        offsets = np.concatenate(sizes).cumsum()
        # SciPy widens the columns to match the offsets, which would double their memory.
        narrow = offsets.astype(np.int32) if offsets[-1] < 2**31 else offsets
        return np.concatenate(counts), np.concatenate(columns), narrow


@cache
def _salt(field: str) -> np.uint64:
    return np.uint64(scramble(keys_of(field)).sum())


def _runs(ordered: Keys) -> tuple[Keys, NDArray[np.intp]]:
    (edges,) = _is_edge(ordered).nonzero()
    return ordered[edges[:-1]], edges[1:] - edges[:-1]


def _is_edge(ordered: NDArray[Integer]) -> NDArray[np.bool_]:
    """Before each value and after the last: whether a run of equal values starts or ends there."""
    is_edge = np.ones(len(ordered) + 1, dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_edge[1:-1])
    return is_edge
