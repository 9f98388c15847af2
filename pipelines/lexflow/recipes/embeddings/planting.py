"""Made-up words with a known history, built from the uses of real ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexflow.recipes.embeddings.arrays import Floats, Integers, Mask, Vectors
from lexflow.recipes.embeddings.comparison import Comparison
from lexflow.recipes.embeddings.corpus import Corpus
from lexflow.recipes.embeddings.periods import OUTSIDE, period_of, tally

PLANTS = 50
# The thesis keeps words with 200 uses, and with 10 in a period.
FEWEST_USES, MOST_USES, FEWEST_IN_A_PERIOD = 200, 20_000, 10
_FEWEST_CASES_IN_A_PERIOD = 20
_FEWEST_USES_OF_A_TWIN = 20
_CHOICE = 20


@dataclass(frozen=True)
class Plant:
    host: int
    positions: Integers
    period: int = 0
    """The first in which it has its second meaning."""


@dataclass(frozen=True)
class _Ground:
    """Where a change can be seen, by cut."""

    words: Mask
    cases: Vectors
    """Their weights in the comparison."""


def with_plants(corpus: Corpus, plants: Sequence[Plant]) -> Corpus:
    # No real word has a space.
    return corpus.renamed({f"made up {n}": plant.positions for n, plant in enumerate(plants)})


def plant_for_gate(
    corpus: Corpus, comparison: Comparison, random: np.random.Generator
) -> list[Plant]:
    """Among comparable cases, and about as hard to find in a corpus of any size.

    A larger one has more periods and more near-copies. Words with a fixed number of uses would have
    ever fewer cases beside their change, and the score would fall although the vectors improve.
    """
    copies = len(corpus.cases) / len(np.unique(corpus.cases))
    sizes = copies * np.geomspace(FEWEST_USES * len(comparison.firsts) / 2, MOST_USES, PLANTS)
    cases = _comparable_cases(corpus, comparison)
    enough = np.minimum(_FEWEST_CASES_IN_A_PERIOD, cases.max(axis=1, keepdims=True) / 4)
    ground = _Ground(cases >= enough, np.abs(comparison.surprises.T))
    return plant_changes(corpus, comparison.firsts, random, sizes, ground)


def _comparable_cases(corpus: Corpus, comparison: Comparison) -> Floats:
    """By cut and word: those that have it, in the poorer of the two periods beside the cut."""
    periods = period_of(corpus.years, comparison.firsts)
    is_first = np.zeros(len(periods), dtype=bool)
    is_first[np.unique(corpus.cases, return_index=True)[1]] = True
    cases = np.zeros((len(comparison.cuts), 2, len(corpus.words)))
    for cut, side in np.ndindex(cases.shape[:2]):
        chosen = is_first & (periods == cut + side)
        weights = np.abs(comparison.surprises[corpus.cases[chosen], cut])
        # What every weight would be if all cases were of one kind.
        usual = ((periods[is_first & (periods != OUTSIDE)] > cut) != side).mean()
        for weight, text in zip(weights / usual, corpus.texts(chosen), strict=True):
            cases[cut, side, text] += min(weight, 1)
    fewest: Floats = cases.min(axis=1)
    return fewest


def plant_changes(
    corpus: Corpus,
    firsts: Sequence[int],
    random: np.random.Generator,
    sizes: Floats,
    ground: _Ground | None = None,
) -> list[Plant]:
    """Each has its host's uses, but from some period on a donor's replace half of them.

    So its frequency gives nothing away. `sizes` are their numbers of uses.
    """
    periods = period_of(corpus.years, firsts)
    counts, _ = tally(corpus, periods)
    totals = counts.sum(axis=0)
    free = corpus.ordinary.copy()
    pairs = []
    for uses in sizes:
        onset = int(random.integers(1, len(firsts)))
        is_used = counts[onset - 1 : onset + 1].min(axis=0) >= FEWEST_IN_A_PERIOD
        suitable = free & ground.words[onset - 1] if ground else free
        if (host := _take(free, is_used & suitable, totals, uses, random)) is None:
            continue
        can_give = (counts[onset:] - counts[onset:, [host]] / 2).min(axis=0) >= 0
        if (
            donor := _take(free, can_give & suitable, totals, 2 * totals[host], random)
        ) is not None:
            pairs.append((host, donor, onset))

    positions = dict(corpus.positions(corpus.ordinary & ~free))
    plants = []
    for host, donor, onset in pairs:
        own, foreign = positions[host], positions[donor]
        own_periods = periods[corpus.documents_at(own)]
        foreign_periods = periods[corpus.documents_at(foreign)]
        odds = ground.cases[onset - 1] if ground else None
        parts = [own[own_periods < onset]]
        for period in range(onset, len(firsts)):
            replaced = counts[period, host] // 2
            kept = counts[period, host] - replaced
            parts.append(_by_case(corpus, own[own_periods == period], kept, random))
            given = foreign[foreign_periods == period]
            parts.append(_by_case(corpus, given, replaced, random, odds))
        plants.append(Plant(host, np.sort(np.concatenate(parts)), onset))
    return plants


def plant_twins(corpus: Corpus, random: np.random.Generator) -> list[Plant]:
    """Each takes half of its host's uses, so the two mean the same."""
    free = corpus.ordinary.copy()
    is_used = corpus.counts >= _FEWEST_USES_OF_A_TWIN
    # In a small vocabulary, most words must stay as they are to serve as context.
    number = min(PLANTS, int((free & is_used).sum()) // 4)
    for uses in np.geomspace(FEWEST_USES, MOST_USES, number):
        _take(free, is_used, corpus.counts, uses, random)
    return [
        Plant(host, np.sort(random.permutation(positions)[::2]))
        for host, positions in corpus.positions(corpus.ordinary & ~free)
    ]


def _take(
    free: Mask, suitable: Mask, totals: Integers, uses: float, random: np.random.Generator
) -> int | None:
    """A word with about so many uses, which is then no longer free."""
    words = np.flatnonzero(free & suitable & (totals > 0))
    if not len(words):
        return None
    distances = np.abs(np.log(totals[words] / uses))
    near = max(_CHOICE, int((distances < 0.1).sum()))
    word = int(random.choice(words[np.argsort(distances, kind="stable")[:near]]))
    free[word] = False
    return word


def _by_case(
    corpus: Corpus,
    positions: Integers,
    number: int,
    random: np.random.Generator,
    odds: Vectors | None = None,
) -> Integers:
    """So many of the positions, case by case: a real meaning also comes in bursts."""
    cases, case_of = np.unique(corpus.cases[corpus.documents_at(positions)], return_inverse=True)
    turns = (
        random.permutation(len(cases))
        if odds is None
        else random.exponential(size=len(cases)) / (odds[cases] + 1e-9)
    )
    return positions[np.argsort(turns[case_of], kind="stable")[:number]]
