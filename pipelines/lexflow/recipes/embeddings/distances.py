"""Evidence of change for any method that gives aligned vectors for each period."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lexflow.recipes.embeddings.arrays import Integers, Vectors
from lexflow.recipes.embeddings.changes import Control, Evidence, Study
from lexflow.recipes.embeddings.comparison import Comparison
from lexflow.recipes.embeddings.corpus import Corpus
from lexflow.recipes.embeddings.periods import period_of, tally
from lexflow.recipes.embeddings.planting import Plant, with_plants
from lexflow_models.vectors import unit


def study_by_refitting(
    period_vectors: Callable[[Corpus, Sequence[int], Mapping[str, Any]], Sequence[Vectors]],
    corpus: Corpus,
    comparison: Comparison,
    plants: Sequence[Plant],
    settings: Mapping[str, Any],
) -> Study:
    """Three fits: with shuffled dates, with the made-up words, and of the corpus as it is."""
    firsts = comparison.firsts

    def fitted(version: Corpus) -> tuple[Sequence[Vectors], Evidence]:
        vectors = period_vectors(version, firsts, settings)
        counts, _ = tally(version, period_of(version.years, firsts))
        return vectors, compare_periods(vectors, counts, firsts)

    null = fitted(replace(corpus, years=comparison.shuffled_years(corpus)))[1]
    planted = fitted(with_plants(corpus, plants))[1][len(corpus.words) :]
    vectors, evidence = fitted(corpus)
    control = Control(null.statistic, null.frequency)
    halved = np.empty((len(vectors), *vectors[0].shape), dtype=np.float16)
    for period, own in enumerate(vectors):
        halved[period] = own
    return Study(halved, evidence, control, planted)


def compare_periods(
    vectors: Sequence[Vectors], counts: Integers, firsts: Sequence[int]
) -> Evidence:
    """At each boundary, the cosine distance between a word's mean vectors before and after.

    Distances between rarer sides are larger by noise alone, so they are scaled by the sides' sizes.
    """
    is_present = np.array([period.any(axis=1) for period in vectors])
    weights = (np.sqrt(counts) * is_present).astype(np.float32)
    before, total = np.zeros((2, *vectors[0].shape), dtype=np.float32)
    for weight, period in zip(weights, vectors, strict=True):
        total += weight[:, None] * period
    distances = np.full((len(vectors) - 1, len(total)), -np.inf)
    statistics = distances.copy()
    for last in range(len(vectors) - 1):
        before += weights[last, :, None] * vectors[last]
        early, late = weights[: last + 1].sum(axis=0), weights[last + 1 :].sum(axis=0)
        both = (early > 0) & (late > 0)
        cosines = np.einsum("wd,wd->w", unit(before[both]), unit(total[both] - before[both]))
        distances[last, both] = np.maximum(1 - cosines, 0)
        balance = early[both] * late[both] / (early[both] + late[both]) ** 2
        statistics[last, both] = distances[last, both] * balance
    best = statistics.argmax(axis=0)
    words = np.arange(len(best))
    is_tested = np.isfinite(statistics[best, words])
    return Evidence(
        change=np.where(is_tested, distances[best, words], np.nan),
        statistic=np.where(is_tested, statistics[best, words], np.nan),
        year=np.array(firsts)[best + 1],
        frequency=counts.sum(axis=0).astype(float),
    )
