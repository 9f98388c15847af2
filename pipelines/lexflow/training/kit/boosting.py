"""Gradient boosting of the log loss over yes-or-no features.

With such features all splits of a level are scored by one matrix product. That is as fast as
LightGBM here, and needs no OpenMP library on the machine and no export before serving.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lexflow_models.arrays import Flags, Floats
from lexflow_models.forest import Forest
from lexflow_models.logistic import sigmoid

_FEATURE_SHARE = 0.3
_LARGEST_STEP = 2
# Keeps a leaf of a few sure rows from taking a step on no evidence.
_LEAST_CURVATURE = 1e-3


@dataclass(frozen=True)
class Boosting:
    trees: int
    depth: int
    learning_rate: float
    shrinkage: float

    def fit(self, features: Flags, truth: Flags, logits: Floats, weights: Floats) -> Forest:
        """A forest that improves on `logits`."""
        by_feature = np.ascontiguousarray(features.T, dtype=np.uint8)
        questions = np.zeros((1, self.trees, 2**self.depth - 1), dtype=np.int32)
        leaves = np.zeros((1, self.trees, 2**self.depth), dtype=np.float32)
        offers, targets = _offers(self.trees, len(by_feature)), truth.astype(np.float32)
        offered = np.empty((len(offers[0]), len(truth)), dtype=np.float32)
        for tree, chosen in enumerate(offers):
            expected = sigmoid(logits)
            slopes = weights * (targets - expected)
            curvatures = weights * np.maximum(expected * (1 - expected), _LEAST_CURVATURE)
            offered[:] = by_feature[chosen]
            asked, reached = self._grow(offered, np.array([slopes, curvatures], dtype=np.float32))
            steps = np.bincount(reached, slopes, 2**self.depth) / (
                np.bincount(reached, curvatures, 2**self.depth) + self.shrinkage
            )
            questions[0, tree] = chosen[asked]
            leaves[0, tree] = self.learning_rate * steps.clip(-_LARGEST_STEP, _LARGEST_STEP)
            logits = logits + leaves[0, tree].take(reached)
        return Forest(questions, leaves)

    def _grow(self, by_feature: Floats, derivatives: Floats) -> tuple[np.ndarray, np.ndarray]:
        """Each node's best feature, and the leaf that each row reaches."""
        count, asked = by_feature.shape[1], []
        rows, nodes = np.arange(count), np.zeros(count, dtype=np.intp)
        # Slopes and curvatures, by nodes, by rows. A row has zeros where it is not in the node.
        by_node = derivatives[:, None]
        for level in range(self.depth):
            yes = (by_node.reshape(-1, count) @ by_feature.T).reshape(2, 2**level, -1)
            slopes, curvatures = np.stack([yes, by_node.sum(axis=2, keepdims=True) - yes], axis=1)
            gains = slopes**2 / (curvatures + self.shrinkage)
            asked.append((gains[0] + gains[1]).argmax(axis=1))
            answers = by_feature[asked[-1]]
            nodes = 2 * nodes + (answers.take(nodes * count + rows) > 0)
            if level + 1 < self.depth:
                by_node = _split(by_node, answers)
        return np.concatenate(asked), nodes


@cache
def _offers(trees: int, features: int) -> list[np.ndarray]:
    """The features that each tree may ask about."""
    random, share = np.random.default_rng(0), max(1, round(_FEATURE_SHARE * features))
    return [random.choice(features, share, replace=False) for _ in range(trees)]


def _split(by_node: Floats, answers: Floats) -> Floats:
    children = np.empty((2, 2 * len(answers), answers.shape[1]), dtype=np.float32)
    np.multiply(by_node, answers, out=children[:, 1::2])
    np.subtract(by_node, children[:, 1::2], out=children[:, ::2])
    return children


def side_by_side(forests: list[Forest]) -> Forest:
    return Forest(
        np.concatenate([forest.questions for forest in forests]),
        np.concatenate([forest.leaves for forest in forests]),
    )
