"""Finds listed phrases among a text's words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path

import numpy as np

from ..arrays import Flags, Indices
from ..text.ngrams import Vocabulary, ngrams_by_length
from ..text.words import Keys, Offsets, keys_of
from .data_files import read_table


class Cues:
    def __init__(self, rows: Iterable[Sequence[str]]) -> None:
        """A row is a kind and its phrases of up to three words, parted by `|`. Kinds may repeat."""
        phrases: dict[str, list[np.uint64]] = {}
        for kind, listed in rows:
            phrases.setdefault(kind, []).extend(map(_key, listed.split("|")))
        self._vocabulary = Vocabulary(np.unique(np.concatenate(list(phrases.values()))))
        self._kinds = np.array(list(phrases))
        self._is_kind = np.array([np.isin(self._vocabulary.keys, one) for one in phrases.values()])

    def find(self, ngrams: list[Keys]) -> dict[str, Offsets]:
        """For each kind, the words at which one of its phrases starts, in order."""
        places, columns = self._phrases_in(ngrams)
        kinds = zip(self._kinds.tolist(), self._is_kind.take(columns, axis=1), strict=True)
        return {kind: places[is_kind] for kind, is_kind in kinds}

    def each(self, ngrams: list[Keys]) -> Iterator[tuple[int, str]]:
        """The same as pairs of a word and a kind, for when most kinds are absent."""
        places, columns = self._phrases_in(ngrams)
        kinds, found = self._is_kind.take(columns, axis=1).nonzero()
        return zip(places[found].tolist(), self._kinds[kinds].tolist(), strict=True)

    def _phrases_in(self, ngrams: list[Keys]) -> tuple[Offsets, Indices]:
        places, columns = self._vocabulary.known(np.concatenate(ngrams))
        firsts = np.array([0, *accumulate(map(len, ngrams[:-1]))])
        places -= firsts[firsts.searchsorted(places, "right") - 1]
        order = places.argsort(kind="stable")
        return places[order], columns[order]


@cache
def field_cues() -> Cues:
    return Cues(read_table(Path(__file__).with_name("field_cues.tsv")))


def stretches(count: int, starts: Offsets, stops: Offsets, longest: int) -> Flags:
    """Which of `count` words lie from a start to the next stop, at most `longest` on. Both rise."""
    stops = np.append(stops, count)
    ends = np.minimum(stops[stops.searchsorted(starts, "right")], starts + longest)
    within = np.zeros(count, dtype=bool)
    # Of stretches with one end, the first covers the others.
    for end, start in dict(zip(ends[::-1].tolist(), starts[::-1].tolist(), strict=True)).items():
        within[start:end] = True
    return within


def _key(phrase: str) -> np.uint64:
    (key,) = ngrams_by_length(words := keys_of(phrase), min(len(words), 3))[-1]
    return np.uint64(key)
