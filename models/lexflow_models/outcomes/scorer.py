"""A linear score for each of some articles, stored as plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..logistic import sigmoid
from ..text.ngrams import Vocabulary
from ..text.words import Keys
from .terms import Field

Floats = NDArray[np.float64]
Columns = NDArray[np.int32]


@dataclass(frozen=True)
class Weighting:
    """Turns fields into a vector."""

    keys: Keys
    idf: Floats | None
    """With it, log-scaled tf-idf of unit length; without, relative frequencies."""

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.keys)

    def occurrences(self, fields: Sequence[Field]) -> tuple[Columns, Floats, NDArray[np.intp]]:
        """For each occurrence of a known term: its column, its part of the value, its start."""
        columns, values, starts = [], [], []
        for field in fields:
            found = self._vocabulary.columns(field.keys)
            known = found >= 0
            distinct, which, counts = np.unique(
                found[known], return_inverse=True, return_counts=True
            )
            columns.append(found[known])
            values.append((self._values(distinct, counts, field.share) / counts)[which])
            starts.append(field.starts[known])
        return np.concatenate(columns), np.concatenate(values), np.concatenate(starts)

    def _values(self, columns: Columns, counts: NDArray[np.intp], share: float) -> Floats:
        if self.idf is None or not len(columns):
            return np.asarray(counts / max(counts.sum(), 1))
        values = (1 + np.log(counts)) * self.idf[columns]
        return np.asarray(values * np.sqrt(share / (values @ values)))


@dataclass(frozen=True)
class Scorer:
    reading: str
    """A key of `READINGS`."""
    weighting: Weighting
    articles: list[str]
    weights: NDArray[np.float32]
    """A row a term and a column an article, in log-odds of a violation."""
    intercepts: Floats
    base_rates: Floats

    def weigh(self, fields: Sequence[Field]) -> tuple[Floats, Floats, NDArray[np.intp]]:
        """Each article's probability; what each occurrence of a term adds; where it starts."""
        columns, values, starts = self.weighting.occurrences(fields)
        contributions = self.weights[columns] * values[:, None]
        return sigmoid(self.intercepts + contributions.sum(axis=0)), contributions, starts

    def save(self, path: Path) -> None:
        idf = self.weighting.idf
        np.savez_compressed(
            path,
            reading=self.reading,
            keys=self.weighting.keys,
            idf=np.empty(0) if idf is None else idf,
            articles=np.array(self.articles),
            weights=self.weights,
            intercepts=self.intercepts,
            base_rates=self.base_rates,
        )

    @classmethod
    def load(cls, path: Path) -> "Scorer":
        with np.load(path) as arrays:
            idf = arrays["idf"]
            return cls(
                str(arrays["reading"]),
                Weighting(arrays["keys"], idf if len(idf) else None),
                arrays["articles"].tolist(),
                arrays["weights"],
                arrays["intercepts"],
                arrays["base_rates"],
            )


def logit(probability: float) -> float:
    return float(np.log(probability / (1 - probability)))
