"""Dynamic word embeddings (Yao et al., 2018), on matrices that stay sparse.

With Y the PPMI of a period, it minimises over all periods
    ½|Y − UWᵀ|² + γ/2 |U − W|² + λ/2 (|U|² + |W|²) + τ/2 (|U − U before|² + |W − W before|²).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from lexflow.recipes.embeddings.arrays import Vectors
from lexflow.recipes.embeddings.corpus import Corpus
from lexflow.recipes.embeddings.distances import study_by_refitting
from lexflow.recipes.embeddings.periods import period_of
from lexflow.recipes.embeddings.ppmi import cooccurrences, ppmi, static_vectors
from lexflow.recipes.embeddings.spool import Spool
from lexflow_models.vectors import unit


@dataclass(frozen=True)
class Penalties:
    size: float
    """λ"""
    drift: float
    """τ"""
    asymmetry: float
    """γ"""


class Factors:
    def __init__(self, targets: Sequence[sparse.csr_array], start: Vectors, penalties: Penalties):
        self.targets, self.penalties = targets, penalties
        starts = [np.ascontiguousarray(start)] * len(targets)
        self.words, self.contexts = Spool(starts), Spool(starts)

    def sweep(self) -> None:
        """Solves each factor exactly with the others fixed, so the loss cannot rise."""
        for period, target in enumerate(self.targets):
            self._solve(self.words, self.contexts[period], period, target)
            self._solve(self.contexts, self.words[period], period, target)

    def _solve(
        self, factor: Spool[Vectors], other: Vectors, period: int, target: sparse.csr_array
    ) -> None:
        penalties = self.penalties
        adjacent = [near for near in (period - 1, period + 1) if 0 <= near < len(factor)]
        # τ counts once for each adjacent period: once at either end, and twice between.
        ridge = penalties.size + penalties.asymmetry + penalties.drift * len(adjacent)
        gram = (other.T @ other).astype(np.float64) + ridge * np.eye(other.shape[1])
        pull = target @ other + penalties.asymmetry * other
        for near in adjacent:
            pull += penalties.drift * factor[near]
        factor[period] = pull @ np.linalg.inv(gram).astype(np.float32)


def period_vectors(
    corpus: Corpus, firsts: Sequence[int], settings: Mapping[str, Any]
) -> Spool[Vectors]:
    start = static_vectors(corpus, settings)
    periods = period_of(corpus.years, firsts)
    random, every_use = np.random.default_rng(settings["seed"]), np.ones(len(corpus.words))
    targets = (
        ppmi(cooccurrences(corpus, periods == period, settings["window"], every_use, random))
        for period in range(len(firsts))
    )
    penalties = Penalties(*(settings[name] for name in ("lambda", "tau", "gamma")))
    factors = Factors(Spool(targets), start, penalties)
    for _ in range(settings["sweeps"]):
        factors.sweep()
    is_used = [np.diff(target.indptr) > 0 for target in factors.targets]
    return Spool(
        unit(words + contexts) * used[:, None]
        for words, contexts, used in zip(factors.words, factors.contexts, is_used, strict=True)
    )


study = partial(study_by_refitting, period_vectors)
