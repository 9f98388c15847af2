"""Compares like with like, by overlap weights (Li, Morgan and Zaslavsky, 2018).

A case counts by the chance that one of its kind lies on the other side of a date. So both sides
have the same mix of kinds, and a kind that is found on one side only counts for nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from lexflow.recipes.embeddings.arrays import Integers, Mask, Vectors
from lexflow.recipes.embeddings.corpus import Corpus
from lexflow.recipes.embeddings.periods import OUTSIDE, period_of
from lexflow.recipes.embeddings.topics import topics_of

SHUFFLES = 40
FEWEST_CASES = 2.0
"""On each side of a date, with every case counted by its weight in the comparison."""
_SWEEPS, _RIDGE, _LONGEST_STEP = 12, 0.3, 2.0


@dataclass(frozen=True)
class Comparison:
    """The tables are by case, and those outside the periods have only zeros."""

    firsts: Sequence[int]
    """The first year of each period."""
    static: Vectors
    """The word vectors that the topics were found with."""
    years: Integers
    """Each year in which a change may set in."""
    cuts: Integers
    """Which of them open a period."""
    surprises: Vectors
    """By cut: 1 if the case is earlier and 0 if not, less the chance of that for its kind."""
    chances: Vectors
    """That chance, by cut."""
    draws: Vectors
    """By shuffle: the case is dealt a date before each cut whose chance is above this."""

    @property
    def has_overlap(self) -> bool:
        return bool((self.surprises.clip(0).sum(axis=0) >= FEWEST_CASES).any())

    def sides(self, cases: Integers) -> tuple[Vectors, Vectors]:
        """By cut and case: its weight before the cut, and after. One of the two is zero."""
        surprises = self.surprises[cases].T
        return np.maximum(surprises, 0), np.maximum(-surprises, 0)

    def shuffled_sides(self, cases: Integers) -> tuple[Vectors, Vectors]:
        """The same by shuffle, cut and case."""
        chances = np.ascontiguousarray(self.chances[cases].T)
        is_earlier = np.ascontiguousarray(self.draws[cases].T)[:, None] < chances
        return is_earlier * (1 - chances), ~is_earlier * chances

    def shuffled_years(self, corpus: Corpus) -> Integers:
        """For each document, the first year of the period that the first shuffle deals it."""
        periods = (self.draws[:, :1] >= self.chances).sum(axis=1)[corpus.cases]
        is_inside = period_of(corpus.years, self.firsts) != OUTSIDE
        return np.where(is_inside, np.array(self.firsts)[periods], corpus.years)


def compare(corpus: Corpus, firsts: Sequence[int], static: Vectors, seed: int) -> Comparison:
    """The kinds are areas, courts and the like where they are known, and topics."""
    inside = np.flatnonzero(period_of(corpus.years, firsts) != OUTSIDE)
    cases, first = np.unique(corpus.cases[inside], return_index=True)
    documents = inside[first]
    kinds = [*corpus.kinds[documents].T, *topics_of(corpus, static, documents, seed)]
    years = np.unique(corpus.years[documents])[1:]
    cuts = np.searchsorted(years, firsts[1:])
    is_earlier = corpus.years[documents, None] < years[cuts]
    size = corpus.cases.max() + 1
    surprises, chances = np.zeros((2, size, len(cuts)), dtype=np.float32)
    chances[cases] = _chances(is_earlier, kinds)
    surprises[cases] = is_earlier - chances[cases]
    draws = np.random.default_rng(seed).random((size, SHUFFLES), dtype=np.float32)
    return Comparison(firsts, static, years, cuts, surprises, chances, draws)


def _chances(is_earlier: Mask, kinds: Sequence[Integers]) -> Vectors:
    """A logistic regression for each cut, with a term for each kind, by Newton's steps."""
    cases = np.arange(len(is_earlier))
    members = [sparse.csr_array((np.ones(len(cases), np.float32), (k, cases))) for k in kinds]
    terms = [np.zeros((each.shape[0], is_earlier.shape[1]), np.float32) for each in members]
    odds = np.tile(logit(is_earlier.mean(axis=0, dtype=np.float32)), (len(cases), 1))
    for _ in range(_SWEEPS):
        for kind, member, term in zip(kinds, members, terms, strict=True):
            chances = expit(odds)
            slope = member @ (is_earlier - chances) - _RIDGE * term
            step = slope / (member @ (chances * (1 - chances)) + _RIDGE)
            step = step.clip(-_LONGEST_STEP, _LONGEST_STEP)
            term += step
            odds += step[kind]
    found: Vectors = expit(odds)
    return found
