"""From the terms of a text to a probability for each label."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..text.words import Keys

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Classifier:
    labels: NDArray[np.str_]
    keys: Keys
    weights: Floats
    """Terms by labels."""
    biases: Floats
    threshold: Floats

    def probabilities(self, columns: NDArray[np.int32]) -> Floats:
        return sigmoid(self.weights[np.unique(columns)].sum(axis=0) + self.biases)

    def save(self, folder: Path) -> None:
        np.savez_compressed(folder / "classifier.npz", **asdict(self))

    @classmethod
    def load(cls, folder: Path) -> "Classifier":
        with np.load(folder / "classifier.npz") as arrays:
            return cls(**arrays)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))
