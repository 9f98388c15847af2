"""The default method: each use of a word is the sum of its context, in one space for all years.

So nothing needs aligning, and shuffling dates costs a small product instead of a new fit.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from lexflow.training.embeddings.changes import Control, Evidence, Study
from lexflow.training.embeddings.corpus import Corpus
from lexflow.training.embeddings.periods import OUTSIDE, period_of
from lexflow.training.embeddings.planting import Plant
from lexflow.training.embeddings.ppmi import static_vectors
from lexflow_models.embeddings.model import unit

_SHUFFLES = 30
_MOST_USES_IN_A_PERIOD = 1_500


def study(
    corpus: Corpus, firsts: Sequence[int], plants: Sequence[Plant], settings: Mapping[str, Any]
) -> Study:
    static = static_vectors(corpus, settings)
    table = static * np.minimum(1, 1e-3 * len(corpus.tokens) / corpus.counts)[:, None].astype(
        np.float32
    )
    periods = period_of(corpus.years, firsts)
    random = np.random.default_rng(settings["seed"])
    size = len(corpus.words)
    vectors = np.zeros((len(firsts), size + len(plants), static.shape[1]), np.float32)
    rows = np.full((size + len(plants), 3 + _SHUFFLES + 1), np.nan)
    offsets = np.array([o for o in range(-5, 6) if o])
    everything = [
        *corpus.positions(np.ones(size, bool)),
        *enumerate((p.positions for p in plants), size),
    ]
    for word, positions in everything:
        positions = random.permutation(positions)[:5000]
        documents = corpus.documents_at(positions)
        inside = periods[documents] != OUTSIDE
        positions, documents = positions[inside], documents[inside]
        if not len(positions):
            continue
        cases, first, case = np.unique(
            corpus.cases[documents], return_index=True, return_inverse=True
        )
        near = corpus.tokens.take(positions[:, None] + offsets, mode="clip").ravel()
        x = unit(
            sparse.csr_array(
                (np.ones(len(near), np.float32), (np.repeat(case, 10), near)),
                shape=(len(cases), size),
            )
            @ table
        )
        of = periods[documents[first]]
        vectors[:, word] = unit((of == np.arange(len(firsts))[:, None]).astype(np.float32) @ x)
        labels = np.vstack([of, random.permuted(np.tile(of, (_SHUFFLES, 1)), axis=1)])
        cuts = np.unique(of)[1:]
        if not len(cuts):
            continue
        before = (labels[:, None] < cuts[:, None]).astype(np.float32)
        n = before[0].sum(axis=1)
        centred = x - x.mean(axis=0)
        z = (
            ((before @ centred) ** 2).sum(axis=2)
            / (n * (1 - n / len(x)))
            / (x.var(axis=0).sum() + 1e-6)
        )
        best = z[0].argmax()
        change = 1 - unit(before[0, best] @ x) @ unit((1 - before[0, best]) @ x)
        rows[word] = [change, firsts[cuts[best]], len(x), *z.max(axis=1)]
    evidence = Evidence(rows[:, 0], rows[:, 3], np.nan_to_num(rows[:, 1]).astype(int), rows[:, 2])
    control = Control(rows[:size, 4:].ravel(), np.repeat(rows[:size, 2], _SHUFFLES))
    return Study(vectors[:, :size].astype(np.float16), evidence[:size], control, evidence[size:])
