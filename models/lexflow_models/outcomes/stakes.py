"""Which articles are at stake: those that the Court examined in cases on like topics.

An account is a direction in a space of latent topics. Its closeness to landmarks in that space
decides. Only the direction counts, so three sentences are read like thirty pages.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats
from ..logistic import sigmoid
from ..text.words import Keys, Offsets
from ..vectors import unit
from .terms import topic_fields
from .weighting import Weighting

STAKES_FILE = "stakes.npz"
_SHARPNESS = 1.5


@dataclass(frozen=True)
class Stakes:
    articles: NDArray[np.str_]
    """All that the model answers."""
    base_rates: Floats
    """Of violations, where the Court examined the article."""
    weighting: Weighting
    topics: Floats
    """A row a term and a column a topic."""
    landmarks: Floats
    """Directions, each the mean of five cases."""
    weights: Floats
    """A row a landmark and a column an article, in log-odds of being examined."""
    intercepts: Floats

    @cached_property
    def _topics(self) -> Floats:
        """They are stored in half precision, in which numpy is slow."""
        return self.topics.astype(np.float32)

    def weigh(self, words: Keys) -> tuple[Floats, Floats, Offsets]:
        """Each article's probability; how far each word draws the account towards it; its place."""
        columns, values, places = self.weighting.occurrences(topic_fields(words))
        parts = self._topics[columns] * values[:, None]
        weighed = closeness(unit(parts.sum(axis=0)), self.landmarks)[:, None] * self.weights
        slopes = self.landmarks.T @ weighed
        return sigmoid(self.intercepts + weighed.sum(axis=0, dtype=float)), parts @ slopes, places


def closeness(directions: Floats, landmarks: Floats) -> Floats:
    """A Gaussian kernel."""
    return np.asarray(np.exp(_SHARPNESS * (directions @ landmarks.T - 1)))
