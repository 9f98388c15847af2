"""Boosted decision trees over yes-or-no features, as two arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags, Floats, Indices


@dataclass(frozen=True)
class Forest:
    """Complete trees of one depth. Node `n` leads to `2n + 1` on no and to `2n + 2` on yes."""

    questions: Indices
    """Forests by trees by inner nodes: the feature that each node asks about."""
    leaves: Floats
    """Forests by trees by leaves."""

    def logits(self, features: Flags) -> Floats:
        """One for each row of features. Row `i` goes to forest `i`, or all go to the only one."""
        nodes, questions, on_no = self._steps
        row_starts = np.arange(0, features.size, features.shape[1])[:, None]
        for _ in range(self.questions.shape[2].bit_length()):
            nodes = on_no.take(nodes) + features.take(questions.take(nodes) + row_starts)
        return np.asarray(self.leaves.take(nodes).sum(axis=1))

    @cached_property
    def _steps(self) -> tuple[NDArray[np.intp], ...]:
        """With all trees' nodes in a row: the roots, and each node's question and way on no.

        From a tree's last level, that way leads to a place among all the leaves.
        """
        forests, trees, inner = self.questions.shape
        tree = np.arange(forests * trees).reshape(forests, trees, 1)
        children = 2 * np.arange(inner) + 1
        on_no = np.where(
            children < inner, tree * inner + children, tree * (inner + 1) + children - inner
        )
        return tree[:, :, 0] * inner, self.questions.astype(np.intp), on_no
