"""How likely a violation is, supposing that the Court examines an article: a linear score."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats
from ..logistic import sigmoid
from ..text.words import Keys, Offsets
from .terms import READINGS
from .weighting import Weighting


@dataclass(frozen=True)
class Scorer:
    reading: NDArray[np.str_]
    """A key of `READINGS`."""
    weighting: Weighting
    articles: NDArray[np.str_]
    weights: Floats
    """A row a term and a column an article, in log-odds of a violation."""
    intercepts: Floats

    def weigh(self, words: Keys) -> tuple[Floats, Floats, Offsets]:
        """Each article's probability; what each occurrence of a term adds; its place."""
        columns, values, places = self.weighting.occurrences(READINGS[str(self.reading)](words))
        contributions = self.weights.take(columns, axis=0) * values[:, None]
        logits = self.intercepts + np.einsum("ij->j", contributions, dtype=float)
        return sigmoid(logits), contributions, places
