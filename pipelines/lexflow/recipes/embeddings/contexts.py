"""The default method: a word's usage in each case, in one space for all years.

So nothing needs aligning, and a shuffle of dates costs a small product instead of a new fit.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from lexflow.progress import track
from lexflow.recipes.embeddings.changes import Control, Evidence, Study
from lexflow.recipes.embeddings.comparison import SHUFFLES, Comparison
from lexflow.recipes.embeddings.corpus import Corpus
from lexflow.recipes.embeddings.drift import Means, own_distances
from lexflow.recipes.embeddings.planting import Plant
from lexflow.recipes.embeddings.shifts import Sides, find_shift, untested
from lexflow.recipes.embeddings.usage import ContextSpace
from lexflow_models.vectors import unit

# A word's static vector counts as so many cases in each period, which steadies the rare ones.
_STATIC_WEIGHT = 3


def study(
    corpus: Corpus, comparison: Comparison, plants: Sequence[Plant], settings: Mapping[str, Any]
) -> Study:
    firsts, static = comparison.firsts, comparison.static
    random = np.random.default_rng(settings["seed"])
    space = ContextSpace(corpus, firsts, static, settings["window"], random)
    real, size = len(static), len(static) + len(plants)
    vectors = np.zeros((len(firsts), *static.shape), dtype=np.float16)
    means = Means(len(firsts) - 1, size, static.shape[1])
    # A made-up word is only a list of positions here, read after all the real ones.
    every_word = chain(
        corpus.positions(np.ones(real, dtype=bool)),
        enumerate((plant.positions for plant in plants), start=real),
    )
    periods = np.arange(len(firsts))[:, None]
    shifts, no_shift = [], untested(len(firsts))
    for word, positions in track(every_word, "Testing words", size):
        usage = space.usage(positions)
        sides = Sides.of(*comparison.sides(usage.cases), usage.weights)
        shifts.append(find_shift(usage, sides, comparison) or no_shift)
        means.add(sides.early @ usage.vectors, sides.late @ usage.vectors, sides.size)
        if word < real:
            weights = (usage.periods == periods) * usage.weights
            steadied = unit(weights @ usage.vectors + _STATIC_WEIGHT * static[word])
            vectors[:, word] = steadied * weights.any(axis=1, keepdims=True)

    distances = own_distances(means, np.array([shift.cut for shift in shifts]), real)
    evidence = Evidence(
        change=distances * [shift.beyond_noise for shift in shifts],
        statistic=np.array([shift.statistic for shift in shifts]),
        year=np.array([shift.year for shift in shifts]),
        frequency=np.array([shift.cases for shift in shifts], dtype=float),
    )
    shuffled = np.concatenate([shift.shuffled for shift in shifts[:real]])
    control = Control(shuffled, np.repeat(evidence.frequency[:real], SHUFFLES))
    paths = np.transpose([shift.path for shift in shifts[:real]]).astype(np.float32)
    return Study(vectors, evidence[:real], control, evidence[real:], paths)
