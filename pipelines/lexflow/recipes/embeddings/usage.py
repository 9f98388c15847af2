"""How each case uses a word: the sum of the words around it, mapped into the space of words.

The map is the linear one of "à la carte" embeddings (Khodak et al., 2018).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexflow.recipes.embeddings.arrays import Integers, Tokens, Vectors
from lexflow.recipes.embeddings.corpus import Corpus
from lexflow.recipes.embeddings.near_copies import phrase_keys
from lexflow.recipes.embeddings.periods import OUTSIDE, period_of
from lexflow_models.vectors import unit

_MOST_USES = 5_000
_COMMON_SHARE = 1e-3
_SAME_WORDING = 3
_WORDS_FOR_THE_MAP, _USES_FOR_THE_MAP = 8_000, 100
_RIDGE = 0.01


@dataclass(frozen=True)
class Usage:
    """One row for each case that has the word."""

    vectors: Vectors
    weights: Vectors
    cases: Integers
    years: Integers
    periods: Integers


class ContextSpace:
    def __init__(
        self,
        corpus: Corpus,
        firsts: Sequence[int],
        static: Vectors,
        window: int,
        random: np.random.Generator,
    ) -> None:
        self._corpus, self._random = corpus, random
        self._periods = period_of(corpus.years, firsts)
        self._offsets = np.array([*range(-window, 0), *range(1, window + 1)])
        shares = np.maximum(corpus.counts, 1) / len(corpus.tokens)
        say = np.sqrt(np.minimum(1, _COMMON_SHARE / shares))
        average = np.average(static, axis=0, weights=shares * say)
        self._table = ((static - average) * say[:, None]).astype(np.float32)
        self._table = self._table @ self._map_onto(static)

    def usage(self, positions: Integers) -> Usage:
        positions, documents = self._sample(positions)
        words, vectors = self._contexts(positions, documents)
        # Standard wording counts for more, but far from in proportion, and a case counts once.
        closest = list(words.T[np.abs(self._offsets) <= _SAME_WORDING])
        _, wording, copies = np.unique(
            phrase_keys(closest), return_inverse=True, return_counts=True
        )
        weights = 1 / np.sqrt(copies[wording], dtype=np.float32)
        cases, first, case = np.unique(
            self._corpus.cases[documents], return_index=True, return_inverse=True
        )
        uses = np.arange(len(case) + 1)
        by_case = sparse.csc_array((weights, case, uses), shape=(len(first), len(case)))
        mass = np.bincount(case, weights).astype(np.float32)
        return Usage(
            unit(by_case @ vectors),
            np.minimum(mass, 1),
            cases,
            self._corpus.years[documents[first]],
            self._periods[documents[first]],
        )

    def _sample(self, positions: Integers) -> tuple[Integers, Integers]:
        """At one rate for all periods, or else shuffled cases would not be alike."""
        if len(positions) > _MOST_USES:
            positions = np.sort(self._random.choice(positions, _MOST_USES, replace=False))
        documents = self._corpus.documents_at(positions)
        inside = self._periods[documents] != OUTSIDE
        return positions[inside], documents[inside]

    def _contexts(self, positions: Integers, documents: Integers) -> tuple[Tokens, Vectors]:
        """For each use the words around it, and their vector. Nearer words count for more."""
        places = positions[:, None] + self._offsets
        starts = self._corpus.starts
        inside = (places >= starts[documents, None]) & (places < starts[documents + 1, None])
        words = self._corpus.tokens.take(places, mode="clip")
        weights = inside / np.abs(self._offsets).astype(np.float32)
        rows = np.arange(len(positions) + 1) * len(self._offsets)
        around = sparse.csr_array(
            (weights.ravel(), words.ravel(), rows), shape=(len(positions), len(self._table))
        )
        return words, unit(around @ self._table)

    def _map_onto(self, static: Vectors) -> Vectors:
        """By ridge regression, from common words' mean contexts to their own vectors."""
        common = np.zeros(len(static), dtype=bool)
        common[:_WORDS_FOR_THE_MAP] = self._corpus.counts[:_WORDS_FOR_THE_MAP] > 0
        means = []
        for _, positions in self._corpus.positions(common):
            some = positions[:: len(positions) // _USES_FOR_THE_MAP + 1]
            means.append(self._contexts(some, self._corpus.documents_at(some))[1].mean(axis=0))
        contexts = unit(np.array(means))
        gram = contexts.T @ contexts
        gram += _RIDGE * gram.diagonal().mean() * np.eye(len(gram), dtype=np.float32)
        solved: Vectors = np.linalg.solve(gram, contexts.T @ static[common]).astype(np.float32)
        return solved
