"""The methods and their settings. Their libraries load only once one is used."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lexflow.recipes.embeddings.limits import MOST_WORDS

FLOOR = 0.5
"""The share of made-up words that a version must recover to become the champion."""


@dataclass(frozen=True)
class EmbeddingMethod:
    description: str
    settings: Mapping[str, Any]
    static: str
    """Inside this package, as `module:name`. Gives one vector a word."""
    by_period: str | None
    """The same for the function that gives vectors by period, and evidence of change."""


_SHARED = {"periods": None, "seed": 0, "vocabulary": MOST_WORDS, "dimensions": 100, "window": 5}
_SKIP_GRAM = {**_SHARED, "negative": 5, "epochs": 5, "workers": None}

METHODS = {
    "contexts": EmbeddingMethod(
        "The contexts of a word in each case, in one space, with a permutation test",
        {**_SHARED, "least_change": 0.025},
        "ppmi:static_vectors",
        "contexts:study",
    ),
    "procrustes": EmbeddingMethod(
        "Skip-gram for each period, aligned by orthogonal Procrustes (Hamilton et al., 2016)",
        _SKIP_GRAM,
        "skipgram:static_vectors",
        "skipgram:study",
    ),
    "dynamic": EmbeddingMethod(
        "Dynamic embeddings on sparse PPMI (Yao et al., 2018)",
        {**_SHARED, "lambda": 10.0, "tau": 50.0, "gamma": 100.0, "sweeps": 5},
        "ppmi:static_vectors",
        "dynamic:study",
    ),
    "static": EmbeddingMethod(
        "One skip-gram vector a word, for all years", _SKIP_GRAM, "skipgram:static_vectors", None
    ),
}
