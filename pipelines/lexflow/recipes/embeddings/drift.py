"""How far a word moved beyond the drift that all words share.

When the style of writing shifts, every word's contexts shift with it.
"""

import numpy as np
from numpy.typing import NDArray

from lexflow.recipes.embeddings.arrays import Floats, Integers, Vectors
from lexflow.recipes.embeddings.spool import Spool

_ANCHOR_SIZE = 4
# With fewer anchors than this for each dimension, the map stays close to changing nothing.
_ANCHORS_A_DIMENSION = 10
_DAMPING = 0.1
_WORDS_IN_MEMORY = 1_024


class Means:
    """By cut and word: its mean usage on either side, and how much there is to compare."""

    def __init__(self, cuts: int, words: int, dimensions: int) -> None:
        self.sizes = np.zeros((cuts, words), dtype=np.float32)
        self._added = 0
        self._latest = np.zeros((cuts, 2, _WORDS_IN_MEMORY, dimensions), dtype=np.float16)
        self._earlier = [Spool[NDArray[np.float16]]() for _ in range(cuts)]

    def add(self, early: Vectors, late: Vectors, sizes: Vectors) -> None:
        """Those of the next word."""
        place = self._added % _WORDS_IN_MEMORY
        self._latest[:, 0, place], self._latest[:, 1, place] = early, late
        self.sizes[:, self._added] = sizes
        self._added += 1
        if place == _WORDS_IN_MEMORY - 1:
            for spool, block in zip(self._earlier, self._latest, strict=True):
                spool.append(block)

    def at(self, cut: int) -> Vectors:
        """By side and word."""
        blocks = [*self._earlier[cut], self._latest[cut]]
        return np.concatenate(blocks, axis=1, dtype=np.float32)[:, : self._added]


def distances(early: Vectors, late: Vectors) -> Vectors:
    """Cosine distances, but damped for a word like `the`, whose mean context points nowhere."""
    lengths = np.linalg.norm(early, axis=1) * np.linalg.norm(late, axis=1)
    damped: Vectors = (lengths - np.einsum("rd,rd->r", early, late)) / (lengths + _DAMPING)
    return np.maximum(damped, 0)


def own_distances(means: Means, cuts: Integers, real_words: int) -> Floats:
    """For each word at its own cut. A cut of 0 gives NaN. Only real words shape the drift."""
    found = np.full(len(cuts), np.nan)
    for cut in np.unique(cuts[cuts > 0]):
        early, late = means.at(cut - 1)
        anchors = np.flatnonzero(means.sizes[cut - 1, :real_words] >= _ANCHOR_SIZE)
        if len(anchors) > _ANCHORS_A_DIMENSION:
            early, late = early - early[anchors].mean(axis=0), late - late[anchors].mean(axis=0)
            early += early @ _drift(early[anchors], late[anchors])
        found[cuts == cut] = distances(early[cuts == cut], late[cuts == cut])
    return found


def _drift(early: Vectors, late: Vectors) -> Vectors:
    """The linear map from where words were to how they moved, by ridge regression."""
    gram = early.T @ early
    ridge = gram.trace() * _ANCHORS_A_DIMENSION / len(early) + 1e-6
    gram += ridge * np.eye(len(gram), dtype=np.float32)
    return np.linalg.solve(gram, early.T @ (late - early)).astype(np.float32)
