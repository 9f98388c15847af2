"""The default method: a word's usage in each case, in one space for all years.

So nothing needs aligning, and a shuffle of dates costs a small product instead of a new fit.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lexflow.progress import track
from lexflow.training.embeddings.changes import Control, Evidence, Study
from lexflow.training.embeddings.corpus import Corpus
from lexflow.training.embeddings.planting import Plant
from lexflow.training.embeddings.ppmi import static_vectors
from lexflow.training.embeddings.shifts import SHUFFLES, Shift, find_shift
from lexflow.training.embeddings.usage import ContextSpace
from lexflow_models.embeddings.model import unit

# A word's static vector counts as so many cases in each period, which steadies the rare ones.
_STATIC_WEIGHT = 3
_UNTESTED = Shift(np.nan, 0, np.nan, np.full(SHUFFLES, np.nan), 0)


def study(
    corpus: Corpus, firsts: Sequence[int], plants: Sequence[Plant], settings: Mapping[str, Any]
) -> Study:
    random = np.random.default_rng(settings["seed"])
    static = static_vectors(corpus, settings)
    space = ContextSpace(corpus, firsts, static, settings["window"], random)
    vectors = np.zeros((len(firsts), *static.shape), dtype=np.float16)
    periods = np.arange(len(firsts))[:, None]
    shifts = []
    every_word = corpus.positions(np.ones(len(static), dtype=bool))
    for word, positions in track(every_word, "Testing words", len(static)):
        usage = space.usage(positions)
        shifts.append(find_shift(usage, firsts, random) or _UNTESTED)
        weights = (usage.periods == periods) * usage.weights
        sums = weights @ usage.vectors + _STATIC_WEIGHT * static[word]
        vectors[:, word] = unit(sums) * weights.any(axis=1, keepdims=True)
    # A made-up word is only a list of positions here, read after all else is done.
    planted = [
        find_shift(space.usage(plant.positions), firsts, random) or _UNTESTED for plant in plants
    ]
    evidence = _evidence(shifts)
    shuffled = np.concatenate([shift.shuffled for shift in shifts])
    control = Control(shuffled, np.repeat(evidence.frequency, SHUFFLES))
    return Study(vectors, evidence, control, _evidence(planted))


def _evidence(shifts: Sequence[Shift]) -> Evidence:
    return Evidence(
        change=np.array([shift.change for shift in shifts], dtype=float),
        statistic=np.array([shift.statistic for shift in shifts], dtype=float),
        year=np.array([shift.year for shift in shifts], dtype=np.int64),
        frequency=np.array([shift.cases for shift in shifts], dtype=float),
    )
